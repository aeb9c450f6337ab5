// Requests under the customer's token. No cookie goes with them.

import { hasStatus, messageOf, path, Problem, request } from "../console/lib/api.js";
import { keep, kept } from "./kept.js";
import { say } from "./phrases.js";

/** Moves the token out of the address, to where it lasts as long as the tab. */
function takeToken() {
  const given = new URLSearchParams(location.hash.slice(1)).get("token");
  if (given === null) return kept("token");
  history.replaceState(null, "", location.pathname);
  if (given !== kept("token")) keep("outcomes", ""); // They may be somebody else's.
  keep("token", given);
  return given;
}

const token = takeToken();
export const hasToken = /^bt_[!-~]+$/.test(token);

/**
 * @template T
 * @param {string} url
 * @param {{body?: BodyInit, headers?: Record<string, string>}} post
 * @returns {Promise<T>}
 */
export const ask = (url, { body, headers } = {}) =>
  request(url, { method: body ? "POST" : "GET", body, credentials: "omit", headers: { ...headers, Authorization: `Bearer ${token}` } });

/**
 * @template T
 * @param {string} url
 * @param {object} body
 * @param {Record<string, string>} [headers]
 * @returns {Promise<T>}
 */
export const post = (url, body, headers) => ask(url, { body: JSON.stringify(body), headers: { ...headers, "Content-Type": "application/json" } });

/**
 * Passes on a run's events, as many at a time as have come, until it ends or blocks.
 * @type {(run: string, hear: (events: {type: string, text?: string, stage?: string}[]) => void) => Promise<void>}
 */
export async function followRun(run, hear) {
  const { ok, body } = await fetch(path`/v1/runs/${run}/events`, { credentials: "omit", headers: { Authorization: `Bearer ${token}` } });
  if (!ok || !body) return;
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (rest + read.value).split("\n");
    rest = lines.pop() ?? "";
    hear(lines.filter((line) => line.startsWith("data:")).map((line) => JSON.parse(line.slice("data:".length))));
  }
}

/** Whether a failure may pass by itself. @param {unknown} error */
export const isPassing = (error) => [0, 502, 503, 504].some((status) => hasStatus(error, status));

/** @param {unknown} error */
export function plainly(error) {
  if (hasStatus(error, 0)) return say("unreachable");
  if (hasStatus(error, 401)) return say("expired");
  if (hasStatus(error, 413)) return say("tooLong");
  if (isPassing(error)) return say("unavailable");
  if (error instanceof Problem && error.status === 429) return say("tooMany", error.retryAfter || 1);
  return messageOf(error);
}
