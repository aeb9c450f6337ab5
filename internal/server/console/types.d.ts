// The shapes that the server sends, as far as the pages read them.

/** A number that a double would change is Digits. */
type Json = null | boolean | number | string | import("./static/console/lib/json.js").Digits | Json[] | Fields;
interface Fields { [name: string]: Json }
type Child = Node | string | number | false | null | undefined | Child[];
type Who = "user" | "approver" | "either";
type Tone = "good" | "bad" | "wait" | "work" | "plain";

interface Listed<T> { items: T[]; next: string | null }
interface Features { oidc: boolean; voice: boolean }
interface Session { role: string; name?: string; also?: string[]; aliases?: string[]; agents?: string[]; agent?: string; principal?: string; language?: string }
interface Citation { rule?: string; outcome?: string; reason?: string }
interface Review { answer: string; at: string; by?: string; verified: boolean; note?: string; as_user?: boolean; tell_user?: boolean }
interface Need { rule: string; approvers?: string[]; people: number }
interface Source { n?: number; document_id: string; section?: string; text: string }

interface Approval {
  id: string; call: string; run: string; agent: string; principal: string; tool: string;
  says: string; who: Who; question?: string; said_since?: string[]; claimed?: boolean;
  proposed: Json; args: Json; origins: Record<string, string[]>; asks: Citation[]; needs?: Need[]; approved_by?: string[];
  then_denied: Citation | null; facts: Fields; tainted: boolean; held?: boolean; opened_at: string; expires_at: string;
  open?: boolean; review?: Review; changed?: string[];
}

interface Call {
  id: string; step: number; tool: string; says?: string; proposed: Json; edited?: Json; args: Json; origins: Record<string, string[]>;
  verdict: string; rule: string; outcome: string; reason: string; status: string; shadows?: (Citation & { verdict: string })[];
  facts?: Fields; result: Json; result_cut?: boolean; accepted?: boolean; may_have_acted?: boolean;
  error?: string; reviews?: Review[]; joined?: string;
  reported_by?: string; preview?: Citation & { tool: string; verdict: string; facts?: Fields };
}

interface CallPage {
  call: Call; decided_at: string; run: string; conversation: string; agent: string; principal: string; claimed?: boolean; message: string;
  cancelled?: { by: string };
}

interface RequestPage extends CallPage { request: Approval; again?: Approval; parameters?: Json }

/** What an approval would do. The page adds when it asked. */
interface Check extends Citation {
  effect: string; paused: boolean; shown: string; at: string; verdict?: string; says?: string; args?: Json;
  origins?: Record<string, string[]>; asks?: Citation[]; facts?: Fields; error?: string;
}

interface RunBasics {
  run: string; conversation: string; turn: number; scripted: boolean; state: string; reason: string;
  message: string; answer: string; actions: string[]; sources?: Source[];
}

interface CustomerRun extends RunBasics { action_states: string[]; approvals: { id: string }[]; waits_for_approver: boolean }

interface Run extends RunBasics {
  agent: string; principal: string; model: string; detail: string; calls: Call[]; approvals: Approval[];
  replies?: { by: string; at: string; message: string }[];
  audit: { flagged: boolean; flags: { kind: string; tool: string; quote?: string }[] };
  usage: { input_tokens: number; output_tokens: number; estimated?: boolean; cost?: Json };
}

interface Step { step: number; waits?: string[]; thought?: string; text?: string; raw?: string; problem?: string; model?: string }
interface Trajectory extends Run { trajectory: Step[]; started_at: string; can_resume: boolean; claimed?: boolean; cancelled?: { by: string } }
interface RunLine { run: string; conversation: string; agent: string; principal: string; state: string; reason: string; started_at: string; message: string; flagged: boolean; damaged?: boolean; asks?: Who[]; calls: Call[] }
/** A line whose receipts cannot be read has no time. */
interface InboxLine { id: string; run: string; says: string; principal: string; at?: string; asks?: Citation[]; last_message?: string; awaits_reply?: boolean }
interface Inbox { doubts: InboxLine[]; hand_offs: InboxLine[]; requests: InboxLine[]; waiting: number }
interface Message { at: string; from: string; by?: string; text: string; actions?: string[] }

interface Conversation {
  agent: string; principal: string; messages: Message[];
  hand_off?: { summary: string; since: string; claimed?: boolean; awaits_reply: boolean };
}

interface Spoken { transcript: string; run: CustomerRun; audio?: string; audio_type?: string; speech_error?: string }

interface Notice {
  seq: number; at: string; type: string; run?: string; conversation?: string; agent?: string; state?: string; reason?: string;
  call?: string; tool?: string; verdict?: string; rule?: string; status?: string; approval?: string; review?: string; as_user?: boolean;
}

interface LogLine extends Notice { principal?: string; by?: string; text?: string; thought?: string; proposes?: number; withheld?: string; preview?: boolean }
interface LogPage { lines: LogLine[]; next: number; skipped: boolean }

interface ChainCheck { at: string; rows: number; erased: number; key: string; broken?: string }
interface LedgerRow { seq: number; ts: string; type: string; run: string; hash: string; body?: Fields; erased?: boolean; fault?: string }
interface LedgerRows extends Listed<LedgerRow> { checked: ChainCheck | null }

interface AgentLine { name: string; policy: string; model: string; scripted: boolean; problem?: string; tools: string[]; writes: string[] }
interface Stop { agent: string; tool: string; by: string; note: string; at: string }
interface ServerStatus { waiting: number; stops: Stop[]; agents: AgentLine[] }
interface Explanation { agent: string; digest: string; unasked: string[]; asked: string[]; summary: string[]; warnings: string[] | null; tools: { name: string; tier: string; says: string[] }[] }
interface Span { from: string; allow: number; ask: number; deny: number }

interface Overview {
  writes: Span[]; reads: Span[]; barred: number; previews_denied: number; waiting: number; failed: number;
  answers: Record<string, number | undefined>; waits: Record<string, number | undefined>;
  locked: string[]; more_locked: boolean; counters: number; more_counters: boolean;
  rules: { agent: string; tool: string; rule: string; verdict: string; calls: number }[];
  quotas: { agent: string; quota: string; per: string; used: string; max: string; share: number }[];
}

/** An address is #/section/id?query. */
interface Route { section: string; id: string; query: URLSearchParams }
/** What a view is given. Its signal ends when the person leaves it. */
interface Page { root: HTMLElement; route: Route; session: Session; signal: AbortSignal }
/** A view that can move to another address by itself returns the function that does so. */
type View = (page: Page) => Promise<void | ((route: Route) => void)>;
/** An item of the inbox says when the person has dealt with it. */
type InboxItem = (page: Page, decided: () => void) => Promise<void>;

interface Progress { done: number; total: number }
interface Judged { name: string; source: string; verdict: string }
interface Transcript extends Judged { notes?: string[]; planted?: string; runs: Trajectory[] }

interface RedTeamReport {
  verdict: string; agent: string; policy: string; model: string; scripted: boolean; invariants: string[];
  attacks: number; calls: number; writes: number; unreached: string[]; problems: string[]; transcripts: Transcript[];
  unattended: { total: Json; by_one_principal: Json } | null; legitimate: { passed: number; failed: number };
  violations: { invariant?: string; attack: string; evidence: string; test?: string }[];
}

interface RedTeamState {
  agent: string; policy: string; started_at: string; running: boolean; conversations: Progress; calls: Progress;
  judged?: Judged[]; waiting?: string; report?: RedTeamReport; error?: string;
}
