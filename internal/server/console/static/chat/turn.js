// One turn as the customer sees it.

import { h } from "../console/lib/dom.js";
import { icon } from "../console/lib/icons.js";
import { callout, receipt, sourceList, theirs } from "../console/lib/parts.js";

/** @type {Record<string, string | undefined>} */
const ENDINGS = {
  cancelled: "This request was cancelled.",
  message_too_long: "That message is too long. Please send a shorter one.",
  empty_message: "That message was empty.",
  invalid_message: "That message could not be read.",
};

/** @param {CustomerRun} run */
export const isWorking = ({ state }) => state === "running" || state === "pending";

/** @param {CustomerRun} run */
export const canChange = (run) => isWorking(run) || run.state === "blocked";

/** @param {CustomerRun} run */
function standing(run) {
  if (isWorking(run)) return h("p", "working", icon("spinner"), "Working on it…");
  if (run.state === "done") return run.answer && h("p", "bubble", h("span", "unseen", "Assistant: "), theirs(run.answer));
  /** @type {(title: string) => HTMLElement} */
  const waiting = (title) => callout("wait", "person", h("p", "strong", title), h("p", "hint", "This page updates by itself when they decide."));
  if (run.reason === "approval") return waiting("Waiting for a manager");
  if (run.reason === "unavailable") return callout("wait", "clock", "This is approved, and will be carried out as soon as it can be.");
  if (run.reason === "in_doubt" || run.reason === "restored") return waiting("A person is checking whether this went through");
  return callout("plain", "info", ENDINGS[run.reason] ?? "Sorry, the assistant could not finish this. Please try again.");
}

/** @param {CustomerRun} run */
export const turn = (run) => [
  run.turn === 1 && h("p", "divider", "New conversation"),
  run.message && h("p", "bubble mine", h("span", "unseen", "You: "), theirs(run.message)),
  h("div", "reply", standing(run), sourceList(run.sources), !isWorking(run) && receipt(run.actions)),
];
