// One request: why it waits, what would run, and what came of it.

import { path } from "../lib/api.js";
import { fill, h, redraw } from "../lib/dom.js";
import { keepFresh } from "../lib/live.js";
import { callout, card, forWhom, theirs } from "../lib/parts.js";
import { href } from "../lib/route.js";
import { detailHead } from "../lib/split.js";
import { get } from "../lib/staff.js";
import { answerOf, callBadge, ending, requestBadge, reviewLine, verdict } from "../lib/status.js";
import { duration, time } from "../lib/time.js";
import { argumentTable, difference, factList } from "../lib/values.js";
import { decisionForm } from "./decision.js";

const SENT = ["running", "executed", "tool_error", "in_doubt"];

/** @type {View} */
export async function approvalView({ root, route, session, signal }) {
  const [evidence, outcome] = [h("div", "stack"), h("div", { class: "stack", role: "status" })];
  /** @type {ReturnType<typeof decisionForm> | undefined} */
  let form;
  let conversation = "";
  const reload = await keepFresh(signal, (notice) => !conversation || notice.conversation === conversation, async () => {
    /** @type {Approval} */
    const request = await get(path`/v1/approvals/${route.id}`);
    /** @type {Run} */
    const run = await get(path`/v1/runs/${request.run}`);
    conversation = run.conversation;
    redraw(evidence, head(request, run), saidSince(request), why(request),
      card(request.open ? "What will run" : "What was asked", argumentTable(request.args, request.origins)),
      Object.keys(request.facts).length > 0 && card("Facts that the gate fetched itself", factList(request.facts)));
    redraw(outcome, whatFollowed(request, run));
    form ??= decisionForm(request, session, () => reload());
    form.update(request);
  });
  fill(root, evidence, outcome, form?.element);
}

/** @type {(request: Approval, run: Run) => HTMLElement} */
function head(request, run) {
  const answer = request.review ? answerOf(request.review) : run.state === "cancelled" ? "cancelled" : "expired";
  return h("div", "stack",
    detailHead(theirs(request.says), request.open ? requestBadge(request.who) : callBadge(answer), [request.tool, forWhom(request.principal, request.claimed)],
      `Agent ${request.agent}`, ["Asked at ", time(request.opened_at)], h("a", { href: href("runs", request.run) }, "See the whole run")),
    run.message && h("blockquote", {}, theirs(run.message)));
}

/** It is announced, since it may come while the approver reads. @param {Approval} request */
const saidSince = ({ said_since }) => h("div", { class: "stack", role: "status" }, said_since && callout("wait", "warning",
  h("p", "strong", "The user has written since"), said_since.map((message) => h("blockquote", {}, theirs(message)))));

/** @type {Record<Who, string>} */
const WHO = { user: "Only the user may answer. ", approver: "Any approver may decide. ", either: "The user has been asked too, and either of you may answer. " };

/** @param {Need} need */
const whoMay = ({ rule, people, approvers }) =>
  `Rule ${rule} needs ${people > 1 ? `${people} people` : "one person"}${approvers?.length ? `, from: ${approvers.join(", ")}` : ", signed in"}. `;

/** @param {Approval} request */
function why({ open, who, asks, needs, expires_at, then_denied, tainted, held }) {
  const left = (Date.parse(expires_at) - Date.now()) / 1000;
  return h("div", "stack tight",
    callout(open ? "wait" : "plain", "person",
      asks.map((ask) => h("p", {}, h("strong", {}, theirs(ask.reason || (who === "user" ? "The user must confirm this." : "A person must approve this."))), " ", h("span", "chip plain", `Rule ${ask.rule}`))),
      open && h("p", "hint", (who === "approver" && needs?.map(whoMay)) || WHO[who], "Expires ", time(expires_at), left > 3600 && `, in ${duration(left)}`, ".")),
    then_denied && callout("bad", "stop", h("strong", {}, "Approving will not make it run. "), verdict({ ...then_denied, verdict: "deny" })),
    held && callout("bad", "warning", "The store was restored, and this may already have been done. Its run must be released or cancelled."),
    tainted && callout("wait", "warning", "The model had read text that an outsider may have written. Check that the arguments are what the user wanted."));
}

/** @type {(request: Approval, run: Run) => Child} */
function whatFollowed(request, run) {
  const call = run.calls.find(({ id }) => id === request.call);
  if (!call || (request.open && !call.reviews)) return null;
  const again = run.approvals.find((other) => other.call === call.id && other.id !== request.id);
  const regated = request.review?.answer === "approved" && (call.status !== "waiting" || again !== undefined);
  const [edit, final] = [call.edited === undefined ? null : difference(call.proposed, call.edited), regated && difference(request.args, call.args)];
  return card(request.open ? "So far" : "What came of it", h("div", "stack tight", call.reviews?.map(reviewLine),
    edit && [h("h3", "caption", "The edit"), edit],
    final && final.textContent !== edit?.textContent && [h("h3", "caption", "The final arguments"), final],
    regated && h("p", {}, "The gate checked it again", call.verdict === "ask" && SENT.includes(call.status) ? ", and let it go ahead." : [": ", verdict(call)]),
    !request.open && h("p", "line", again ? requestBadge(again.who) : callBadge(ending(call)), call.error && theirs(call.error),
      again && h("a", { href: href("approvals", again.id) }, "Open the new request"),
      call.status === "in_doubt" && h("a", { href: href("calls", call.id) }, "Say what happened"))));
}
