// A run as a story: the message, each reply of the model with its calls, and the ending.

import { explain } from "../lib/codes.js";
import { h } from "../lib/dom.js";
import { isObject } from "../lib/json.js";
import { callout, fold, receipt, sourceList, theirs } from "../lib/parts.js";
import { href } from "../lib/route.js";
import { callBadge, ending, requestBadge, reviewLine, verdict } from "../lib/status.js";
import { time } from "../lib/time.js";
import { argumentTable, difference, exactBlock, factList, quotation } from "../lib/values.js";

/** @type {(label: string, ...children: Child[]) => HTMLElement} */
const stage = (label, ...children) => h("section", "stage", h("h3", "caption", label), h("div", "stack tight", children));

/**
 * A run of a throwaway world has no rows, and nothing in it can be answered.
 * @type {(run: Trajectory, rows: LedgerRow[] | null) => Child}
 */
export const steps = (run, rows) => [
  run.message && stage("Message", quotation(run.message)),
  run.trajectory.map((step) => {
    const parts = [
      step.waits?.map((wait) => callout("plain", "clock", "The model was asked again: ", theirs(wait))),
      step.model && h("p", "hint", `Answered by the fallback, ${step.model}.`),
      step.thought && h("p", "thought", theirs(step.thought)),
      step.text && !run.answer.includes(step.text) && h("p", {}, h("span", "caption", "Not sent to the user: "), theirs(step.text)),
      step.problem && callout("bad", "warning", "The reply could not be used: ", theirs(step.problem)),
      step.raw && fold("The reply as it came", h("pre", {}, theirs(step.raw))),
      ...run.calls.filter((call) => call.step === step.step).map((call) => callCard(call, run, rows)),
    ];
    return parts.some(Boolean) && stage(`Step ${step.step}`, parts);
  }),
  run.state !== "running" && stage(!run.answer ? "Where it stands" : run.reason === "approval" ? "Question to the user" : "Answer",
    run.audit.flags.map((flag) => callout("bad", "warning", h("strong", {}, "The audit withheld the model's answer: "),
      `${explain(flag.kind)} (${flag.tool})`, flag.quote && [" “", theirs(flag.quote), "”"])),
    run.answer && h("blockquote", "answer", theirs(run.answer)), run.detail && h("p", "soft", theirs(explain(run.detail))), sourceList(run.sources),
    receipt(run, run.calls.filter((call) => call.says).map((call) => actionState(call, run)))),
  run.replies?.map(({ by, at, message }) => stage("Staff", h("p", "caption", theirs(by), " at ", time(at)), quotation(message))),
];

/** @type {(call: Call, run: Run) => Approval | undefined} */
const requestOf = (call, run) => run.approvals.find((open) => open.call === (call.joined ?? call.id));

/** @type {(write: Call, run: Run) => string} */
function actionState(write, run) {
  if (requestOf(write, run)?.question) return "waiting_for_user";
  if (ending(write) === "executed") return "done";
  return ["waiting", "running", "in_doubt", "accepted", "may_have_acted"].includes(ending(write)) ? "open" : "not_done";
}

/** The rows at which the user was given a question about a call. @type {(call: string, rows: LedgerRow[]) => LedgerRow[]} */
function askings(call, rows) {
  const requests = rows.filter(({ type, body }) => type === "decided" && body?.call === call).map(({ body }) => body?.opens);
  return rows.filter(({ type, body }) => type === "asked" && Array.isArray(body?.approvals) && body.approvals.some((id) => requests.includes(id)));
}

/** The facts behind a refusal are shown unasked. @param {{verdict: string, facts?: Fields}} ruling */
function facts({ verdict, facts }) {
  if (!isObject(facts) || Object.keys(facts).length === 0) return null;
  const folded = fold("Facts", factList(facts));
  folded.toggleAttribute("open", verdict === "deny");
  return folded;
}

/** @type {(call: Call, run: Run, rows: LedgerRow[] | null) => HTMLElement} */
function callCard(call, run, rows) {
  const id = call.joined ?? call.id;
  const request = requestOf(call, run);
  const retries = rows?.filter((row) => row.type === "retried" && row.body?.call === id);
  return h("div", "card stack tight",
    h("div", "line spread", h("h4", {}, h("code", {}, theirs(call.tool))), request ? requestBadge(request.who) : callBadge(ending(call))),
    call.says && h("p", "strong", theirs(call.says)),
    call.preview ? h("p", {}, "For ", h("code", {}, call.preview.tool), " the gate would ", verdict(call.preview)) : call.verdict && h("p", {}, verdict(call)),
    call.shadows?.map((shadow) => h("p", "hint", "In shadow mode: ", verdict(shadow))),
    call.joined && h("p", "hint", "The same request as an earlier call's, so the two share one approval and one execution."),
    argumentTable(call.args ?? call.proposed, call.origins),
    call.edited !== undefined && [h("h5", "caption", "Edited by a reviewer"), difference(call.proposed, call.edited)],
    askings(id, rows ?? []).map((row) => h("p", "hint", "The question was given out at ", time(row.ts), ".")),
    call.reviews?.map(reviewLine),
    retries?.map((row) => callout("plain", "clock", "Sent again with the same key, after: ", theirs(String(row.body?.cause)))),
    call.reported_by && h("p", "hint", "Run by the caller, ", theirs(call.reported_by), ", who reported the result. bridle did not see it run."),
    call.error && callout("bad", "warning", theirs(call.error)),
    h("div", "folds", fold("What the model proposed", exactBlock(call.proposed)),
      facts(call.preview ?? call),
      call.result !== null && fold(call.result_cut ? "Result (cut short, being too large)" : "Result", exactBlock(call.result))),
    rows && request && request.who !== "user" && h("p", {}, h("a", { class: "button primary", href: href("approvals", request.id) }, "Review the request")),
    rows && call.status === "in_doubt" && h("p", {}, h("a", { class: "button primary", href: href("calls", id) }, "Say what happened")));
}
