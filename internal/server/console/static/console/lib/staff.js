// Requests under the console's cookie.

import { hasStatus, request } from "./api.js";

/**
 * @template T
 * @param {string} url
 * @param {RequestInit} [init]
 * @returns {Promise<T>}
 */
export async function get(url, init) {
  try {
    return await request(url, init);
  } catch (error) {
    if (hasStatus(error, 401)) dispatchEvent(new Event("signedout"));
    throw error;
  }
}

/**
 * @template T
 * @param {string} url
 * @param {object | string} body a string is sent as it is
 * @returns {Promise<T>}
 */
export const send = (url, body = {}, method = "POST") =>
  get(url, { method, headers: { "Content-Type": "application/json", "X-Bridle-Console": "1" }, body: typeof body === "string" ? body : JSON.stringify(body) });

/** @returns {Promise<AgentStatus[]>} */
export const getAgents = async () => /** @type {Listed<AgentStatus>} */ (await get("/v1/agents")).items;

/** @param {Session} session */
export const isAdmin = (session) => session.role === "admin";
