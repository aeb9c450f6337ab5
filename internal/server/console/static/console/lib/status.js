// Each state has its own words and icon, as well as a colour. Only work spins: a person is asked, not awaited.

import { h } from "./dom.js";
import { badge, theirs } from "./parts.js";
import { words } from "./text.js";
import { time } from "./time.js";

/** @typedef {Record<string, Parameters<typeof badge> | undefined>} Looks */

/** @type {Looks} */
const RUNS = {
  approval: ["wait", "person", "Needs approval"],
  in_doubt: ["bad", "doubt", "In doubt"],
  unavailable: ["wait", "clock", "Approved, to be tried again"],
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
};

/** @param {string} text */
const capital = (text) => text.charAt(0).toUpperCase() + words(text.slice(1));

/** @param {{state?: string, reason?: string}} run */
export function runBadge({ state = "", reason = "" }) {
  return badge(...(RUNS[state === "blocked" ? reason : state] ?? ["wait", "pause", `Stopped: ${words(reason)}`]));
}

/** @param {string} status */
export const callBadge = (status, asking = false) => badge(...((asking ? RUNS.approval : CALLS[status]) ?? ["bad", "stop", capital(status)]));

/** How a call stands, more finely than its status says. @param {Call} call */
export const ending = ({ status, accepted, may_have_acted }) => accepted ? "accepted" : may_have_acted ? "may_have_acted" : status;

/** @type {Record<string, Tone>} */
export const VERDICT_TONES = { allow: "good", ask: "wait", deny: "bad" };

/** @param {{verdict?: string, rule?: string, reason?: string}} ruling */
export const verdict = ({ verdict = "", rule, reason }) =>
  [h("span", `verdict ${VERDICT_TONES[verdict]}`, verdict), rule && [" by rule ", h("code", {}, rule)], reason && [": ", theirs(reason)]];

/** @type {Record<string, string | undefined>} */
const DEEDS = { endorsed: "gave one of the approvals", happened: "found that it happened", not_happened: "found that it did not happen" };

/** @param {Review} review */
export function reviewLine({ answer, at, by, verified, note }) {
  if (answer === "expired") return h("p", "review", "Nobody answered before it expired, at ", time(at), ".");
  return h("p", "review", h("strong", {}, theirs(by || "Somebody")), !verified && " (name not verified)", ` ${DEEDS[answer] ?? `${answer} this`} at `,
    time(at), note ? [": “", theirs(note), "”"] : ".");
}
