// The shapes that only the chat reads.

interface StaffReply { by: string; message: string }
interface CustomerRun { started_at?: string; links?: string[]; handed_off?: boolean; replies?: StaffReply[] }
interface Changes { seq: number; runs: CustomerRun[] }
interface Outcome { run: string; state: string; reason: string; actions: string[]; action_states: string[]; language?: string }
interface OutcomeLink { token: string; url: string }
