// One turn as the customer sees it.

import { h } from "../console/lib/dom.js";
import { icon } from "../console/lib/icons.js";
import { callout, receipt, sourceList, theirs } from "../console/lib/parts.js";
import { say } from "./phrases.js";

/** @import { Phrase } from "./phrases.js" */

/** @typedef {{answer: (requests: string[], verb: "approve" | "reject") => void, withdraw: (run: string) => void}} Controls */

/** @type {Record<string, Phrase | undefined>} */
const ENDINGS = { cancelled: "cancelled", message_too_long: "tooLong", empty_message: "empty", invalid_message: "unreadable" };

/** The requests whose question a turn shows. @param {CustomerRun} run */
export const questionOf = ({ reason, answer, approvals }) => (reason === "approval" && answer ? approvals.map(({ id }) => id) : []);

/** A run that has been answered stays blocked until it is taken up again. @param {CustomerRun} run */
export const isWorking = (run) =>
  run.state === "running" || run.state === "pending" || (run.reason === "approval" && !run.waits_for_approver && questionOf(run).length === 0);

/** @param {CustomerRun} run */
export const canChange = (run) => isWorking(run) || run.state === "blocked";

/**
 * The second click of a double click could land on the next question.
 * @type {(label: Phrase, look: string, press: () => void, describedBy?: string) => HTMLElement}
 */
const button = (label, look, press, describedBy) => h("button", { type: "button", class: look, "aria-describedby": describedBy,
  onclick: (event) => void (/** @type {MouseEvent} */ (event).detail > 1 || press()) }, say(label));

/**
 * bridle's question has a frame and buttons, which no answer of a model can have.
 * Its id names the requests, so that redraw never keeps the buttons of an earlier question that read the same.
 * @type {(run: CustomerRun, controls: Controls) => HTMLElement}
 */
function question(run, { answer }) {
  const requests = questionOf(run);
  const id = [run.run, ...requests].join("-");
  return callout("wait", "person", h("div", { class: "question stack tight", role: "group", "aria-label": say("question") },
    h("p", { id }, theirs(run.answer)),
    h("div", "buttons", button("yes", "primary", () => answer(requests, "approve"), id), button("no", "", () => answer(requests, "reject"), id))));
}

/** @type {(title: Phrase, control?: Child) => HTMLElement} */
const waiting = (title, control) => callout("wait", "person", h("div", "stack tight",
  h("div", {}, h("p", "strong", say(title)), h("p", "hint", say("waitingHint"))), h("div", "buttons", control)));

/** @type {(run: CustomerRun, controls: Controls) => Child} */
function standing(run, controls) {
  if (isWorking(run)) return h("p", "working", icon("spinner"), say("working"));
  if (run.state === "done") return run.answer && h("p", "bubble", h("span", "unseen", say("assistant")), theirs(run.answer));
  if (questionOf(run).length > 0) return question(run, controls);
  if (run.reason === "approval") return waiting("waiting", button("withdraw", "small", () => controls.withdraw(run.run)));
  if (run.reason === "unavailable") return callout("wait", "clock", say("deferred"));
  if (run.reason === "in_doubt" || run.reason === "restored") return waiting("checking");
  return callout("plain", "info", say(ENDINGS[run.reason] ?? "failed"));
}

/** @type {(run: CustomerRun, controls: Controls) => Child[]} */
export const turn = (run, controls) => [
  run.turn === 1 && h("p", "divider", say("newConversation")),
  run.message && h("p", "bubble mine", h("span", "unseen", say("you")), theirs(run.message)),
  h("div", "reply", standing(run, controls), sourceList(run.sources, say("sources")), !isWorking(run) && receipt(run, run.action_states, say("record"))),
];
