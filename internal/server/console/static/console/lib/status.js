// Each state has its own words and icon, as well as a colour. Only work spins: a person is asked, not awaited.

import { ruleName, STOPS } from "./codes.js";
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
  answered: ["plain", "info", "Answered"],
  clarification_needed: ["plain", "doubt", "Asked back"],
  insufficient_context: ["plain", "doubt", "Found no answer"],
  rejected: ["bad", "stop", "Would not act"],
  handed_off: ["plain", "person", "Handed to people"],
  failed: ["bad", "warning", "Failed"],
  cancelled: ["plain", "cross", "Cancelled"],
};

/** @type {Looks} */
const CALLS = {
  executed: ["good", "check", "Carried out"],
  denied: ["bad", "stop", "Refused"],
  preview_denied: ["bad", "stop", "Refused in a preview"],
  previewed: ["plain", "info", "Only a preview"],
  rejected: ["bad", "cross", "Rejected"],
  unknown_tool: ["bad", "stop", "No such tool"],
  forbidden_action: ["bad", "stop", "Forbidden"],
  invalid_arguments: ["bad", "stop", "Arguments did not fit"],
  tool_rejected: ["bad", "stop", "Too many calls"],
  locked: ["bad", "stop", "Locked out"],
  running: RUNS.running,
  waiting: ["work", "clock", "Not started"],
  in_doubt: RUNS.in_doubt,
  cancelled: RUNS.cancelled,
  tool_error: ["bad", "warning", "Tool failed"],
  accepted: ["work", "clock", "Accepted, not yet finished"],
  may_have_acted: ["bad", "doubt", "Failed, and may have acted"],
  expired: ["plain", "clock", "Expired"],
  confirmed: ["good", "check", "Confirmed by the user"],
  declined: ["plain", "cross", "Declined by the user"],
  withdrawn: ["plain", "cross", "Withdrawn"],
};

/** @param {string} text */
const capital = (text) => text.charAt(0).toUpperCase() + words(text.slice(1));

/** @param {Who} who */
export const requestBadge = (who) => badge("wait", "person", who === "user" ? "Waits for the user" : "Needs approval");

const BOTCHED = ["invalid_arguments", "unknown_tool", "tool_rejected"];

/** The writes and refusals that say what a run came to. A botched call counts only where there is nothing else. @param {Call[]} calls */
export function telling(calls) {
  const all = calls.filter((call) => call.says || call.verdict === "deny" || ending(call) === "preview_denied");
  const meant = all.filter((call) => !BOTCHED.includes(call.status));
  return meant.length > 0 ? meant : all;
}

/**
 * A run that is done shows what it came to.
 * @param {{state?: string, reason?: string, calls?: Call[]}} run
 * @param {Who[]} asks who may answer each of its open requests, where that is known
 */
export function runBadge({ state = "", reason = "", calls = [] }, asks = []) {
  if (reason === "approval" && asks.length > 0) return requestBadge(asks.find((who) => who !== "user") ?? "user");
  const endings = state === "done" && reason !== "handed_off" ? telling(calls).map(ending) : [];
  if (endings.includes("executed") && new Set(endings).size > 1) return badge("wait", "warning", "Partly carried out");
  if (endings.length > 0) return callBadge(endings[endings.length - 1]);
  return badge(...(RUNS[["blocked", "done"].includes(state) ? reason : state] ?? ["wait", "pause", STOPS[reason] ?? capital(reason)]));
}

/** @param {string} status */
export const callBadge = (status) => badge(...(CALLS[status] ?? ["bad", "stop", capital(status)]));

/** @type {Record<string, string | undefined>} */
const USER_ANSWERS = { approved: "confirmed", rejected: "declined" };

/** A user's answer has other words than an approver's. @param {{answer: string, as_user?: boolean}} review */
export const answerOf = ({ answer, as_user }) => (as_user && USER_ANSWERS[answer]) || answer;

/** How a call stands, more finely than its status says. @param {Call} call */
export function ending({ status, accepted, may_have_acted, reviews, preview }) {
  if (preview) return preview.verdict === "deny" ? "preview_denied" : "previewed";
  if (accepted) return "accepted";
  if (may_have_acted) return "may_have_acted";
  const last = reviews?.at(-1);
  return last?.as_user && last.answer !== "approved" ? answerOf(last) : status;
}

/** @type {Looks} */
const AFTER_APPROVAL = {
  executed: ["good", "check", "Approved"],
  accepted: ["work", "clock", "Approved, not yet finished"],
  running: ["work", "spinner", "Approved, working"],
  waiting: ["wait", "clock", "Approved, not yet run"],
  tool_error: ["bad", "warning", "Approved, and failed"],
};

/** How a request stands. An approval is not the end of it: the gate judges the call again. @param {RequestPage} page */
export function fateBadge({ request, call, again, cancelled }) {
  if (request.open) return requestBadge(request.who);
  if (!request.review) return callBadge(cancelled ? "cancelled" : "expired");
  const answer = answerOf(request.review);
  if (answer !== "approved") return callBadge(answer);
  if (again) return badge("wait", "person", "Asks again");
  if (call.verdict === "deny") return badge("bad", "stop", "Refused by the gate");
  const look = AFTER_APPROVAL[ending(call)];
  return look ? badge(...look) : callBadge(ending(call));
}

/** @param {{awaits_reply?: boolean} | undefined} handOff none once it is handed back */
export function handOffBadge(handOff) {
  if (!handOff) return badge("plain", "check", "Handed back");
  return handOff.awaits_reply ? badge("wait", "person", "Needs a reply") : badge("plain", "send", "Replied");
}

/** @param {{by: string} | undefined} cancelled */
export const cancelledLine = (cancelled) => cancelled && h("p", "review", h("strong", {}, theirs(cancelled.by || "Somebody")), " cancelled the run.");

/** @type {Record<string, Tone>} */
export const VERDICT_TONES = { allow: "good", ask: "wait", deny: "bad" };

/** @param {{verdict?: string, rule?: string, reason?: string}} ruling */
export const verdict = ({ verdict = "", rule, reason }) =>
  [h("span", `verdict ${VERDICT_TONES[verdict]}`, verdict), rule && [" by ", ruleName(rule)], reason && [": ", theirs(reason)]];

/** @type {Record<string, string | undefined>} */
const DEEDS = { endorsed: "gave one of the approvals", withdrawn: "did not confirm this, and wrote something else",
  happened: "found that it happened", not_happened: "found that it did not happen" };

/** @param {Review} review */
export function reviewLine(review) {
  const { answer, at, by, verified, note, as_user, tell_user } = review;
  if (answer === "expired") return h("p", "review", "Nobody answered before it expired, at ", time(at), ".");
  const name = h("strong", {}, theirs(by || "Somebody"));
  const who = as_user ? ["The user", by && [" ", name, !verified && " (name only claimed)"]] : [name, !verified && " (name not verified)"];
  return h("p", "review", who, ` ${DEEDS[answer] ?? `${answerOf(review)} this`} at `, time(at), note ? [": “", theirs(note), "”"] : ".", tell_user && " The customer was told this.");
}
