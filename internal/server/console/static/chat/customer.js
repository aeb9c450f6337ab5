// Requests under the customer's token. No cookie goes with them.

import { hasStatus, messageOf, Problem, request } from "../console/lib/api.js";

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

/** @param {unknown} error */
export function plainly(error) {
  if (hasStatus(error, 401)) return "This chat link has expired. Open the chat again from the site that sent you here; your conversation is kept.";
  if (hasStatus(error, 413)) return "That is too long to send. Try something shorter.";
  if (hasStatus(error, 503)) return "The service is unavailable just now. Try again in a moment.";
  if (error instanceof Problem && error.status === 429) return `There are too many messages at the moment. Wait ${error.retryAfter || 1} s, and send yours again.`;
  return messageOf(error);
}
