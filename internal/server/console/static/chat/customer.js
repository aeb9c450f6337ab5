// Requests under the customer's token. No cookie goes with them.

import { hasStatus, messageOf, Problem, request } from "../console/lib/api.js";
import { say } from "./phrases.js";

const KEPT = "bridle.token";

/** Moves the token out of the address, to where it lasts as long as the tab. */
function takeToken() {
  const given = new URLSearchParams(location.hash.slice(1)).get("token");
  history.replaceState(null, "", location.pathname);
  try {
    if (given !== null) sessionStorage.setItem(KEPT, given);
    return sessionStorage.getItem(KEPT) ?? "";
  } catch {
    return given ?? ""; // Storage is blocked, so a reload will need the link again.
  }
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

/** @param {unknown} error */
export function plainly(error) {
  if (hasStatus(error, 0)) return say("unreachable");
  if (hasStatus(error, 401)) return say("expired");
  if (hasStatus(error, 413)) return say("tooLong");
  if (hasStatus(error, 503)) return say("unavailable");
  if (error instanceof Problem && error.status === 429) return say("tooMany", error.retryAfter || 1);
  return messageOf(error);
}
