// One turn as the customer sees it.

import { h } from "../console/lib/dom.js";
import { icon } from "../console/lib/icons.js";
import { callout, theirs } from "../console/lib/parts.js";
import { say } from "./phrases.js";
import { link, markdown, plain } from "./text.js";

/** @import { IconName } from "../console/lib/icons.js" */
/** @import { Phrase } from "./phrases.js" */

/** @typedef {{answer: (requests: string[], verb: "approve" | "reject") => void, withdraw: (run: string) => void}} Controls */
/** What the page knows of a run beside the run itself. @typedef {{draft?: string, stage?: string, outcomeURL?: string}} Extras */

/** Why a message was not taken. @type {Record<string, Phrase | undefined>} */
export const REFUSALS = { message_too_long: "tooLong", empty_message: "empty", invalid_message: "unreadable" };
/** @type {Record<string, Phrase | undefined>} */
const WAITS = { approval: "waiting", in_doubt: "checking", restored: "checking", unavailable: "deferred" };
/** @type {Record<string, Phrase | undefined>} */
const STAGES = { reading: "reading", acting: "acting" };
/** @type {Record<string, [Tone, IconName] | undefined>} */
const ACTION_LOOKS = { done: ["good", "check"], not_done: ["bad", "cross"] };

/** The requests whose question a turn shows. @param {CustomerRun} run */
export const questionOf = ({ reason, answer, approvals }) => (reason === "approval" && answer ? approvals.map(({ id }) => id) : []);

/** A run that has been answered stays blocked until it is taken up again. @param {CustomerRun} run */
export const isWorking = (run) =>
  run.state === "running" || run.state === "pending" || (run.reason === "approval" && !run.waits_for_approver && questionOf(run).length === 0);

/** Whether a run waits for somebody other than the customer. @param {CustomerRun} run */
export const waitsForOthers = (run) => !!WAITS[run.reason] && !isWorking(run) && questionOf(run).length === 0;

/**
 * The second click of a double click could land on the next question.
 * @type {(label: Phrase, look: string, press: () => void, describedBy?: string) => HTMLElement}
 */
const button = (label, look, press, describedBy) => h("button", { type: "button", class: look, "aria-describedby": describedBy,
  onclick: (event) => void (/** @type {MouseEvent} */ (event).detail > 1 || press()) }, say(label));

/**
 * bridle's question has a frame and buttons, which no answer of a model can have. It alone marks invisible characters.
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

/** @type {(reason: string, outcomeURL?: string, control?: Child) => HTMLElement} */
const waiting = (reason, outcomeURL, control) => callout("wait", reason === "unavailable" ? "clock" : "person", h("div", "stack tight",
  h("div", {}, h("p", "strong", say(WAITS[reason] ?? "waiting")),
    h("p", "hint", say("waitingHint"), outcomeURL && [" ", link(outcomeURL, say("outcomeLink"))])),
  h("div", "buttons", control)));

/** @type {(text: string, links?: string[]) => HTMLElement} */
const bubble = (text, links) => h("div", "bubble", h("span", "unseen", say("assistant")), markdown(text, links));

/** @param {string} [stage] */
const working = (stage = "") => h("p", "working", icon("spinner"), say(STAGES[stage] ?? "working"));

/** A customer is asked to try again only if nothing can have been done. @param {Outcome} run */
function ending({ reason, action_states }) {
  if (reason === "cancelled") return callout("plain", "info", say("cancelled"));
  return callout("plain", "info", say(action_states.every((state) => state === "not_done") ? "failed" : "failedAfterActing"));
}

/** @type {(run: CustomerRun, controls: Controls, extras: Extras) => Child} */
function standing(run, controls, { draft, stage, outcomeURL }) {
  if (isWorking(run)) return draft ? bubble(draft) : working(stage);
  if (run.state === "done") return run.answer && bubble(run.answer, run.links);
  if (questionOf(run).length > 0) return question(run, controls);
  if (!waitsForOthers(run)) return ending(run);
  return waiting(run.reason, outcomeURL, run.reason === "approval" && button("withdraw", "small", () => controls.withdraw(run.run)));
}

/**
 * What each write came to, in the ledger's words, less what the answer has just said: its opening lines, or its question.
 * @type {(run: Outcome, answer?: string) => Child}
 */
function receipt({ actions, action_states }, answer = "") {
  const opening = `\n${answer.split("\n\n")[0]}`;
  const lines = actions.flatMap((text, i) => {
    if (opening.includes(`\n${text}`) || (answer && action_states[i] === "waiting_for_user")) return [];
    const [tone, name] = ACTION_LOOKS[action_states[i]] ?? ["wait", "clock"];
    return h("li", tone, icon(name), plain(text));
  });
  return lines.length > 0 && h("div", "receipt", h("p", "caption", say("record")), h("ul", {}, lines));
}

/** @param {Source[] | undefined} sources */
const sourceList = (sources) => !!sources?.length && h("div", "sources", h("p", "caption", say("sources")), sources.map((source) =>
  h("details", {}, h("summary", {}, source.n !== undefined && `[${source.n}] `, plain(source.document_id), source.section && [" · ", plain(source.section)]),
    h("blockquote", {}, plain(source.text)))));

/** A person's name stands outside the bubble, where no answer of a model can put one. @param {StaffReply} reply */
const staffReply = ({ by, message }) => h("div", "reply staff", h("p", "caption", icon("person"), plain(by), ` · ${say("staff")}`), h("p", "bubble", plain(message)));

/** @type {(run: CustomerRun, controls: Controls, extras?: Extras) => Child[]} */
export const turn = (run, controls, extras = {}) => [
  run.turn === 1 && h("p", "divider", say("newConversation")),
  run.message && h("p", "bubble mine", h("span", "unseen", say("you")), plain(run.message)),
  h("div", "reply", standing(run, controls, extras), sourceList(run.sources), !isWorking(run) && receipt(run, run.answer)),
  ...(run.replies ?? []).map(staffReply),
];

/** A run as the link to its outcome shows it. @param {Outcome} run @returns {Child[]} */
export const outcomeOf = (run) => [
  WAITS[run.reason] ? waiting(run.reason) : (run.state === "running" || run.state === "pending") && working(), receipt(run),
];
