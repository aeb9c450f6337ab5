// Each state has its own words and icon, as well as a colour. Only work spins: a person is asked, not awaited.

import { h } from "./dom.js";
import { badge, theirs } from "./parts.js";
import { words } from "./text.js";
import { time } from "./time.js";

/** @typedef {Record<string, Parameters<typeof badge> | undefined>} Looks */

/** @type {Looks} */
const RUNS = {
  approval: ["wait", "person", "Waits for a person"],
  in_doubt: ["bad", "doubt", "In doubt"],
  unavailable: ["wait", "clock", "Approved, to be tried again"],
  caller: ["wait", "clock", "Waits for its caller"],
  restored: ["bad", "pause", "Held after a restore"],
  running: ["work", "spinner", "Working"],
  pending: ["work", "clock", "Queued"],
  done: ["good", "check", "Done"],
  failed: ["bad", "warning", "Failed"],
  cancelled: ["plain", "cross", "Cancelled"],
};

/** @type {Looks} */
const CALLS = {
  executed: ["good", "check", "Executed"],
  running: RUNS.running,
  waiting: ["work", "clock", "Not started"],
  in_doubt: RUNS.in_doubt,
  cancelled: RUNS.cancelled,
  tool_error: ["bad", "warning", "Tool failed"],
  accepted: ["work", "clock", "Accepted, not yet finished"],
  may_have_acted: ["bad", "doubt", "Failed, and may have acted"],
  expired: ["plain", "clock", "Expired"],
  approved: ["good", "check", "Approved"],
  confirmed: ["good", "check", "Confirmed by the user"],
  declined: ["plain", "cross", "Declined by the user"],
  withdrawn: ["plain", "cross", "Withdrawn"],
};

/** @param {string} text */
const capital = (text) => text.charAt(0).toUpperCase() + words(text.slice(1));

/** @param {Who} who */
export const requestBadge = (who) => badge("wait", "person", who === "user" ? "Waits for the user" : "Needs approval");

/**
 * @param {{state?: string, reason?: string}} run
 * @param {Who[]} asks who may answer each of its open requests, where that is known
 */
export function runBadge({ state = "", reason = "" }, asks = []) {
  if (reason === "approval" && asks.length > 0) return requestBadge(asks.find((who) => who !== "user") ?? "user");
  return badge(...(RUNS[state === "blocked" ? reason : state] ?? ["wait", "pause", `Stopped: ${words(reason)}`]));
}

/** @param {string} status */
export const callBadge = (status) => badge(...(CALLS[status] ?? ["bad", "stop", capital(status)]));

/** @type {Record<string, string | undefined>} */
const USER_ANSWERS = { approved: "confirmed", rejected: "declined" };

/** A user's answer has other words than an approver's. @param {{answer: string, as_user?: boolean}} review */
export const answerOf = ({ answer, as_user }) => (as_user && USER_ANSWERS[answer]) || answer;

/** How a call stands, more finely than its status says. @param {Call} call */
export function ending({ status, accepted, may_have_acted, reviews }) {
  if (accepted) return "accepted";
  if (may_have_acted) return "may_have_acted";
  const last = reviews?.at(-1);
  return last?.as_user && last.answer !== "approved" ? answerOf(last) : status;
}

/** @type {Record<string, Tone>} */
export const VERDICT_TONES = { allow: "good", ask: "wait", deny: "bad" };

/** @param {{verdict?: string, rule?: string, reason?: string}} ruling */
export const verdict = ({ verdict = "", rule, reason }) =>
  [h("span", `verdict ${VERDICT_TONES[verdict]}`, verdict), rule && [" by rule ", h("code", {}, rule)], reason && [": ", theirs(reason)]];

/** @type {Record<string, string | undefined>} */
const DEEDS = { endorsed: "gave one of the approvals", withdrawn: "did not confirm this, and wrote something else",
  happened: "found that it happened", not_happened: "found that it did not happen" };

/** @param {Review} review */
export function reviewLine(review) {
  const { answer, at, by, verified, note, as_user } = review;
  if (answer === "expired") return h("p", "review", "Nobody answered before it expired, at ", time(at), ".");
  const name = h("strong", {}, theirs(by || "Somebody"));
  const who = as_user ? ["The user", by && [" ", name, !verified && " (name only claimed)"]] : [name, !verified && " (name not verified)"];
  return h("p", "review", who, ` ${DEEDS[answer] ?? `${answerOf(review)} this`} at `, time(at), note ? [": “", theirs(note), "”"] : ".");
}
