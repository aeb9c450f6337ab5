import { setTimeout as sleep } from "node:timers/promises";
import { BridleError, hasStatus } from "./errors.js";

/** @typedef {{body?: string, headers?: Record<string, string>, patience?: number}} Request */
/** An answer, as parsed and as it came, and when the request that got it was sent. @typedef {{value: any, text: string, sent: number}} Answer */

const PASSING_STATUSES = [429, 502, 503, 504];

/** The requests to one server. */
export class Server {
  #url; #key; #fetch; #retryMs;

  /** @param {import("../index.js").Options} options */
  constructor({ url, key, retryMs = 5000, fetch = globalThis.fetch }) {
    this.#url = (url || process.env.BRIDLE_URL || "http://127.0.0.1:8420").replace(/\/+$/, "");
    this.#key = (key || process.env.BRIDLE_KEY || "").trim();
    this.#fetch = fetch;
    this.#retryMs = retryMs;
  }

  /** Posts if there is a body, and tries again while the server is away. @type {(path: string, request?: Request) => Promise<Answer>} */
  async exchange(path, request = {}) {
    const giveUp = performance.now() + (request.patience ?? this.#retryMs);
    for (let pause = 100; ; pause = Math.min(2 * pause, 2000)) {
      const sent = performance.now();
      try {
        return { ...await read(await this.#send(path, request)), sent };
      } catch (error) {
        const mayPass = hasStatus(error, ...PASSING_STATUSES) || error instanceof Unreachable;
        if (!mayPass || performance.now() + pause > giveUp) throw error;
      }
      await sleep(pause);
    }
  }

  /** The server writes each event's data on one line. @param {string} path @param {Record<string, string>} headers */
  async *events(path, headers) {
    const response = await this.#send(path, { headers });
    if (response.status !== 200) await read(response);
    let rest = "";
    try {
      for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
        const lines = (rest + text).split("\n");
        rest = lines.pop() ?? "";
        for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice("data:".length));
      }
    } catch (cause) {
      unreachable(cause);
    }
  }

  /** @type {(path: string, request: Request) => Promise<Response>} */
  async #send(path, { body, headers }) {
    if (!/^[!-~]+$/.test(this.#key)) throw new BridleError("set BRIDLE_KEY to a key; `bridle keys create --role app --name NAME` makes one");
    const fetch = this.#fetch;
    return fetch(this.#url + path, {
      method: body === undefined ? "GET" : "POST", body, redirect: "manual", cache: "no-store",
      headers: { Authorization: `Bearer ${this.#key}`, "Content-Type": "application/json", ...headers },
    }).catch(unreachable);
  }
}

class Unreachable extends BridleError {}

/** @type {(cause: unknown) => never} */
function unreachable(cause) {
  throw new Unreachable("bridle did not answer; see that `bridle serve` is running, and BRIDLE_URL", { cause });
}

/** @type {(response: Response) => Promise<{value: any, text: string}>} */
async function read(response) {
  const { status } = response;
  const text = await response.text().catch(unreachable);
  const value = parseObject(text);
  if (!value) throw new BridleError(`the answer, a ${status}, is not bridle's; check BRIDLE_URL`, { status });
  if (status === 200 || status === 202) return { value, text };
  /** @type {{location?: string, message?: string}[]} */
  const parts = value.errors ?? [];
  const message = [value.detail, ...parts.map((part) => `${part.location}: ${part.message}`)].join("; ");
  throw new BridleError(message, { status, call: value.instance?.replace("/v1/calls/", "") });
}

/** @type {(text: string) => any} */
function parseObject(text) {
  try {
    const value = JSON.parse(text);
    return typeof value === "object" ? value : null;
  } catch {
    return null;
  }
}

/** @type {(text: string) => string} */
export function segment(text) {
  if (/^\.*$/.test(text)) throw new BridleError(`"${text}" is not a name or an id`);
  return encodeURIComponent(text);
}
