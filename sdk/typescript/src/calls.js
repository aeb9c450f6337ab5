// A call, from its proposal to its report. The function runs in one place, on the one answer that has the permit.

import { createHash, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "node:util";
import { BridleError, Harmless, Unreported, hasStatus } from "./errors.js";
import { hasExactArgs, stringify, stringifyReport } from "./json.js";
import { segment } from "./server.js";

/** @import { Call, Context, ConversationOptions, ResumeOptions } from "../index.js" */
/** @typedef {{name: string, body: (args: any, context: any) => unknown}} Gated */
/** `deadline` is the time after which the function must not begin. @typedef {{deadline: number, isExact: boolean}} Permit */
/** @typedef {{call: Call, permit?: Permit}} Decision */
/** @typedef {{result: unknown} | {error: string, harmless?: boolean, nonce?: string}} Outcome */

const MAX_ERROR_CHARS = 2000;

export class Calls {
  #server; #agent; #reportMs;

  /** @param {import("./server.js").Server} server @param {string} agent its path @param {number} reportMs */
  constructor(server, agent, reportMs) {
    this.#server = server;
    this.#agent = agent;
    this.#reportMs = reportMs;
  }

  /** @type {(chat: ConversationOptions, tool: string, args: object, frameworkId: string | undefined) => Promise<Decision>} */
  async propose({ thread, principal, message, credentials }, tool, args, frameworkId) {
    // With the framework's id for the call, a step that is run again in any process finds the same call.
    const key = createHash("sha256").update(stringify([this.#agent, thread, tool, args, frameworkId || randomUUID()])).digest("hex");
    return this.#ask(`${this.#agent}/calls`, { tool, args, thread, principal, message, credentials }, { "Idempotency-Key": key });
  }

  /** @type {(decision: Decision, gated: Gated, options: ResumeOptions) => Promise<Call>} */
  async seeThrough({ call, permit }, gated, { waitMs = 0, context, credentials }) {
    const giveUp = performance.now() + waitMs;
    for (let pause = 100; ; pause = Math.min(1.5 * pause, 5000)) {
      if (call.status === "waiting" && !call.approval) {
        ({ call, permit } = await this.#ask(`/v1/calls/${segment(call.id)}/start`, { credentials }, {}, call.id));
      }
      if (permit) return this.#run(call, permit, gated, context);
      const left = giveUp - performance.now();
      if (call.status !== "waiting" || left <= 0) return call;
      await sleep(Math.min(pause, left), undefined, { signal: context?.abortSignal });
      call = await this.get(call.id);
    }
  }

  /** @type {(id: string) => Promise<Call>} */
  async get(id) {
    return asCall((await this.#server.exchange(`/v1/calls/${segment(id)}`)).value);
  }

  /**
   * Makes a request whose answer may be the permit. Its nonce tells that answer from one that a proxy repeats.
   * @param {string} path @param {object} body @param {Record<string, string>} headers @param {string} [callId]
   * @returns {Promise<Decision>}
   */
  async #ask(path, body, headers, callId) {
    const nonce = randomUUID();
    let answer;
    try {
      answer = await this.#server.exchange(path, { body: stringify({ ...body, nonce }), headers });
    } catch (error) {
      const id = hasStatus(error, 409) && (error.call ?? callId);
      if (!id) throw error;
      const call = await this.get(id);
      if (!["running", "in_doubt"].includes(call.status) || call.reported_by) return { call };
      // The server takes this only if the permit was in an answer that we lost.
      return { call: await this.#decline(id, "the permit was lost on its way", nonce) };
    }
    const { value, text, sent } = answer;
    const call = asCall(value);
    if (call.status !== "running" || typeof value.permit?.seconds !== "number" || typeof call.args !== "object" || !call.args) return { call };
    if (value.permit.nonce !== nonce) throw new BridleError("the permit is another request's; see that no proxy repeats bridle's answers");
    return { call, permit: { deadline: sent + 1000 * value.permit.seconds, isExact: hasExactArgs(text) } };
  }

  /** @type {(call: Call, permit: Permit, gated: Gated, context: Context | undefined) => Promise<Call>} */
  async #run({ id, tool, args }, permit, { name, body }, context) {
    if (tool !== name) throw new BridleError(`the permit is for ${tool}, so ${name} was not run`, { call: id });
    if (!permit.isExact) return this.#decline(id, "JavaScript would round a number in its arguments, which must be given as text");
    if (context?.abortSignal?.aborted) return this.#decline(id, "it was aborted");
    if (performance.now() >= permit.deadline) return this.#decline(id, "the permit came after its timeout");
    /** @type {Outcome} */
    let outcome;
    try {
      outcome = { result: (await body(args, context)) ?? null };
    } catch (error) {
      const harmless = error instanceof Harmless;
      outcome = { error: (harmless ? error.message : error instanceof Error ? String(error) : inspect(error)).slice(0, MAX_ERROR_CHARS).toWellFormed(), harmless };
    }
    try {
      return await this.#report(id, outcome);
    } catch (cause) {
      throw new Unreported(`${name} has run, and must not be run again, but ${id} could not be reported: ${cause}`, { call: id, cause });
    }
  }

  /** @param {string} id @param {string} why @param {string} [nonce] */
  #decline(id, why, nonce) {
    return this.#report(id, { error: `the function was not called, because ${why}`, harmless: true, nonce });
  }

  /** @type {(id: string, outcome: Outcome) => Promise<Call>} */
  async #report(id, outcome) {
    try {
      const answer = await this.#server.exchange(`/v1/calls/${segment(id)}/result`, { body: stringifyReport(outcome), patience: this.#reportMs });
      return asCall(answer.value);
    } catch (error) {
      if (hasStatus(error, 409)) { // An earlier try got through, or the call has been settled in another way.
        const call = await this.get(id);
        if (call.reported_by || (call.status === "executed") === ("result" in outcome)) return call;
      }
      const isUnfit = !(error instanceof BridleError) || hasStatus(error, 400, 413, 422);
      if (!isUnfit || !("result" in outcome)) throw error;
      const why = hasStatus(error, 413) ? "it is too large" : "it is not JSON that bridle can read";
      return this.#report(id, { error: `the function returned, and its result is lost: ${why}` });
    }
  }
}

/** @type {(answer: any) => Call} */
function asCall(answer) {
  if (["id", "tool", "status", "verdict", "for_model"].every((field) => typeof answer[field] === "string")) return answer;
  throw new BridleError("the answer is not a call; check that BRIDLE_URL is a bridle server");
}
