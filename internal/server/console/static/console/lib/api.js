import { parse } from "./json.js";
import { sentence } from "./text.js";

/** A request that failed, in words fit to show. Its status is 0 if the server was not reached. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message, retryAfter = 0) {
    super(message);
    this.status = status;
    this.retryAfter = retryAfter;
  }
}

/** @type {(error: unknown, status: number) => boolean} */
export const hasStatus = (error, status) => error instanceof Problem && error.status === status;

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Builds a path in which each value stays one segment.
 * @type {(parts: TemplateStringsArray, ...values: (string | number)[]) => string}
 */
export const path = (parts, ...values) => String.raw(parts, ...values.map(encodeURIComponent));

/**
 * @template T
 * @param {string} url
 * @param {RequestInit} init
 * @returns {Promise<T>}
 */
export async function request(url, init = {}) {
  let response, text;
  try {
    response = await fetch(url, init);
    text = await response.text();
  } catch {
    throw new Problem(0, "The server cannot be reached. Check your connection, and try again.");
  }
  if (response.ok) return /** @type {T} */ (text ? parse(text) : null);
  const detail = response.headers.get("Content-Type")?.includes("json") ? detailOf(JSON.parse(text)) : "";
  throw new Problem(response.status, sentence(detail || `the server answered ${response.status}`), Number(response.headers.get("Retry-After")));
}

/** @param {{detail?: string, errors?: {message: string}[]}} problem */
const detailOf = ({ detail, errors }) => [detail, ...(errors ?? []).map((error) => error.message)].filter(Boolean).join(": ");
