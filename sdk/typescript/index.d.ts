// The server's /openapi.json has every field.

/** An id, or an object with an id, attributes for the rules, and `verified: false` if the name is only claimed. */
export type Principal = string | { id: string; verified?: boolean; [attribute: string]: any }; // With unknown, no interface would fit.
/** The user's own tokens, by the name of the API that has `auth: caller`. */
export type Credentials = Record<string, string>;
export type Who = "user" | "approver" | "either";

export interface RunCall {
  id: string; tool: string; status: string; args: unknown; verdict: string; rule: string; reason: string; result: unknown;
  says?: string; error?: string; reported_by?: string;
}

/** A call and what came of it. Only `for_model` is for the model: the other fields hold what it must not see. */
export interface Call extends RunCall {
  agent: string; run: string; conversation: string; for_model: string;
  approval?: string; who?: Who; question?: string;
}

export interface Approval {
  id: string; call: string; run: string; agent: string; principal: string; tool: string; says: string; who: Who;
  question?: string; args: unknown; rules: string[]; expires_at: string;
}

export interface Run {
  run: string; conversation: string; state: "pending" | "running" | "done" | "failed" | "blocked" | "cancelled"; reason: string;
  answer: string; actions: string[]; calls: RunCall[]; approvals: Approval[];
}

export interface RunEvent {
  type: string; seq?: number; state?: string; reason?: string; call?: string; status?: string; approval?: string;
  answer?: string; text?: string;
}

export interface Options {
  /** By default BRIDLE_URL, or http://127.0.0.1:8420. */
  url?: string;
  /** By default BRIDLE_KEY. */
  key?: string;
  /** For how long a server that is away is tried: 5 s by default, and with a report 60 s. */
  retryMs?: number;
  reportMs?: number;
  fetch?: typeof fetch;
}

export interface ConversationOptions {
  /** Your id for the chat. Give the same one in each turn. */
  thread: string;
  principal?: Principal;
  /** The user's latest words. */
  message?: string;
  credentials?: Credentials;
}

export interface Conversation {
  readonly calls: Call[];
  /** The calls that were left waiting. Show a `question` to the user, and `resume` each once it is answered. */
  readonly waiting: Call[];
}

/** What a framework passes after the arguments. Its `toolCallId` lets bridle know a repeated step. */
export interface Context { toolCallId?: string; abortSignal?: AbortSignal }

export interface ResumeOptions { waitMs?: number; context?: Context; credentials?: Credentials }
/** `principal` is the user whose answer an app passes on. With `wait`, which is the default, the run has gone on as far as it can. */
export interface RejectOptions { principal?: Principal; note?: string; wait?: boolean }
export interface ApproveOptions extends RejectOptions { args?: object; credentials?: Credentials }
export interface RunOptions { principal?: Principal; conversation?: string; credentials?: Credentials; idempotencyKey?: string; wait?: boolean }

/** A client of one agent on a bridle server. */
export class Bridle {
  constructor(agent: string, options?: Options);
  /** Says for whom the gated functions are called while `work` runs. */
  conversation<T>(options: ConversationOptions, work: (conversation: Conversation) => T): T;
  /**
   * Gates a function, which gets the gate's final arguments. What this returns takes the model's, and gives the text
   * for the model, whether the function was run or not. `waitMs` is how long to wait for a person.
   */
  tool<Args extends object, C extends Context = Context>(
    name: string, body: (args: Args, context: C | undefined) => unknown, options?: { waitMs?: number },
  ): (proposed: Partial<Args>, context?: C) => Promise<string>;
  /** Runs a call that waited, if it has been approved and no other process has started it. */
  resume(callId: string, options?: ResumeOptions): Promise<Call>;
  getCall(callId: string): Promise<Call>;
  /** Lists the requests that wait for an approver. It needs an approver's key. */
  approvals(): Promise<Approval[]>;
  approve(approvalId: string, options?: ApproveOptions): Promise<Run>;
  reject(approvalId: string, options?: RejectOptions): Promise<Run>;
  /** Gives a message to the agent's own model. */
  startRun(message: string, options?: RunOptions): Promise<Run>;
  getRun(runId: string): Promise<Run>;
  cancelRun(runId: string): Promise<Run>;
  /** Yields a run's events until it ends or blocks, or the server stops. `after` is the last `seq` that came. */
  follow(runId: string, options?: { after?: number }): AsyncGenerator<RunEvent>;
}

/** The server refused, could not be reached, or answered unclearly. Unless this is `Unreported`, nothing was run. */
export class BridleError extends Error {
  constructor(message: string, details?: { status?: number; call?: string; cause?: unknown });
  status: number | undefined;
  call: string | undefined;
}

/** The function has run, and bridle has not recorded what came of it. Do not run it again. */
export class Unreported extends BridleError {}

/** Throw this from a gated function that certainly changed nothing. Any other error leaves a write in doubt. */
export class Harmless extends Error {}
