// ../index.d.ts has the public types and their comments.

import { AsyncLocalStorage } from "node:async_hooks";
import { randomUUID } from "node:crypto";
import { Calls } from "./calls.js";
import { BridleError } from "./errors.js";
import { stringify } from "./json.js";
import { Server, segment } from "./server.js";

export { BridleError, Harmless, Unreported } from "./errors.js";

/** @import { Approval, Bridle as Declared, Call, ConversationOptions, Options, Run } from "../index.js" */

/** @type {AsyncLocalStorage<{options: ConversationOptions, calls: Call[]}>} */
const conversations = new AsyncLocalStorage();

/** @implements {Declared} */
export class Bridle {
  #name; #agent; #server; #calls;
  /** @type {Map<string, import("./calls.js").Gated>} */
  #functions = new Map();

  /** @param {string} agent @param {Options} options */
  constructor(agent, options = {}) {
    this.#name = agent;
    this.#agent = `/v1/agents/${segment(agent)}`;
    this.#server = new Server(options);
    this.#calls = new Calls(this.#server, this.#agent, options.reportMs ?? 60_000);
  }

  /** @type {Declared["conversation"]} */
  conversation(options, work) {
    if (!options.thread) throw new TypeError("thread is empty; give your own id for the chat");
    /** @type {Call[]} */
    const calls = [];
    return conversations.run({ options, calls }, work, { calls, get waiting() { return calls.filter((call) => call.status === "waiting"); } });
  }

  /** @type {Declared["tool"]} */
  tool(name, body, { waitMs } = {}) {
    if (/Generator/.test(body.constructor.name)) throw new TypeError(`${name} yields, so it would act after its report; have it return its result`);
    const gated = { name, body };
    this.#functions.set(name, gated);
    return async (proposed, context) => {
      const chat = conversations.getStore();
      if (!chat) throw new BridleError(`${name} was not run; call it inside client.conversation({thread}, …)`);
      const decision = await this.#calls.propose(chat.options, name, proposed, context?.toolCallId);
      const call = await this.#calls.seeThrough(decision, gated, { waitMs, context, credentials: chat.options.credentials });
      chat.calls.push(call);
      return call.for_model;
    };
  }

  /** @type {Declared["resume"]} */
  async resume(callId, options = {}) {
    const call = await this.getCall(callId);
    if (call.agent !== this.#name) throw new BridleError(`${callId} belongs to the agent ${call.agent}; use that one's client`, { call: callId });
    const gated = this.#functions.get(call.tool);
    if (!gated) throw new BridleError(`this client gates no function named ${call.tool}; import it first`, { call: callId });
    return this.#calls.seeThrough({ call }, gated, options);
  }

  /** @type {Declared["getCall"]} */
  getCall(callId) {
    return this.#calls.get(callId);
  }

  /** @type {Declared["approvals"]} */
  async approvals() {
    /** @type {Approval[]} */
    const approvals = [];
    for (let cursor = "0"; cursor; ) {
      const { value } = await this.#server.exchange(`/v1/approvals?limit=200&cursor=${segment(cursor)}`);
      approvals.push(...value.items);
      cursor = value.next;
    }
    return approvals;
  }

  /** @type {Declared["approve"]} */
  approve(approvalId, options) {
    return this.#act(`/v1/approvals/${segment(approvalId)}/approve`, { wait: true, ...options });
  }

  /** @type {Declared["reject"]} */
  reject(approvalId, options) {
    return this.#act(`/v1/approvals/${segment(approvalId)}/reject`, { wait: true, ...options });
  }

  /** @type {Declared["startRun"]} */
  async startRun(message, { idempotencyKey = randomUUID(), ...options } = {}) {
    const request = { body: stringify({ message, wait: true, ...options }), headers: { "Idempotency-Key": idempotencyKey } };
    return (await this.#server.exchange(`${this.#agent}/runs`, request)).value;
  }

  /** @type {Declared["getRun"]} */
  async getRun(runId) {
    return (await this.#server.exchange(`/v1/runs/${segment(runId)}`)).value;
  }

  /** @type {Declared["cancelRun"]} */
  cancelRun(runId) {
    return this.#act(`/v1/runs/${segment(runId)}/cancel`, {});
  }

  /** @type {Declared["follow"]} */
  follow(runId, { after } = {}) {
    return this.#server.events(`/v1/runs/${segment(runId)}/events`, after === undefined ? {} : { "Last-Event-ID": String(after) });
  }

  /** Sends a person's word once, since a second try would be told that it came too late. @type {(path: string, body: object) => Promise<Run>} */
  async #act(path, body) {
    return (await this.#server.exchange(path, { body: stringify(body), patience: 0 })).value;
  }
}
