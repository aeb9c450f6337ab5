// Requests under the console's cookie.

import { hasStatus, request } from "./api.js";

/** A read that hangs must not keep a page from trying again. */
const READ_MILLISECONDS = 30_000;

/** @type {Record<string, string>} */
const headers = { "X-Bridle-Console": "1" };

/** Tabs share the cookie. The server refuses this one's requests once that is somebody else's. @param {Session} session */
export const speakAs = (session) => void (headers["X-Bridle-As"] = encodeURIComponent(session.name ?? ""));

/**
 * @template T
 * @param {string} url
 * @param {RequestInit} init
 * @returns {Promise<T>}
 */
async function ask(url, init) {
  try {
    return await request(url, init);
  } catch (error) {
    if (hasStatus(error, 401)) dispatchEvent(new Event("signedout"));
    throw error;
  }
}

/** @type {<T>(url: string) => Promise<T>} */
export const get = (url) => ask(url, { headers, signal: AbortSignal.timeout(READ_MILLISECONDS) });

/**
 * @template T
 * @param {string} url
 * @param {object | string} body a string is sent as it is
 * @returns {Promise<T>}
 */
export const send = (url, body = {}, method = "POST") =>
  ask(url, { method, headers: { ...headers, "Content-Type": "application/json" }, body: typeof body === "string" ? body : JSON.stringify(body) });

/** @param {Session} session */
export const isAdmin = (session) => session.role === "admin";
