// One request: why it waits, what would run, and what came of it.

import { path } from "../lib/api.js";
import { fill, h, redraw } from "../lib/dom.js";
import { keepFresh } from "../lib/live.js";
import { callout, card, forWhom, theirs } from "../lib/parts.js";
import { href } from "../lib/route.js";
import { onStatus, serverStatus } from "../lib/server-status.js";
import { detailHead } from "../lib/split.js";
import { get } from "../lib/staff.js";
import { callBadge, cancelledLine, ending, fateBadge, requestBadge, reviewLine, verdict } from "../lib/status.js";
import { duration, time } from "../lib/time.js";
import { difference, quotation } from "../lib/values.js";
import { askLine } from "./check.js";
import { decisionForm } from "./decision.js";

const SENT = ["running", "executed", "tool_error", "in_doubt"];
/** A request expires with no notice. */
const EVERY = 15_000;

/** @type {InboxItem} */
export async function approvalView({ root, route, session, signal }, decided) {
  const [story, outcome] = [h("div", "stack"), h("div", { class: "stack", role: "status" })];
  /** @type {ReturnType<typeof decisionForm> | undefined} */
  let form;
  /** @type {RequestPage | undefined} */
  let page;
  let [status, checkedUnder] = [await serverStatus(), ""];

  const checkIfChanged = () => {
    const { agent, request } = page ?? {};
    const under = JSON.stringify([status.stops.filter((stop) => stop.agent === agent), status.agents.find(({ name }) => name === agent)?.policy, request?.approved_by]);
    if (under !== checkedUnder) form?.checkAfresh();
    checkedUnder = under;
  };
  const reload = await keepFresh(signal, (notice) => !page || notice.conversation === page.conversation, async () => {
    page = /** @type {RequestPage} */ (await get(path`/console/api/approvals/${route.id}`));
    if (signal.aborted) return;
    redraw(story, head(page), saidSince(page.request), why(page.request));
    redraw(outcome, whatFollowed(page));
    form ??= decisionForm(page, { session, signal, reload: () => reload(), decided });
    form.update(page.request);
    checkIfChanged();
  }, { every: EVERY });
  onStatus(signal, (latest) => ((status = latest), checkIfChanged()));
  fill(root, story, outcome, form?.shown, form?.dock);
}

/** @param {RequestPage} page */
function head(page) {
  const { request, message } = page;
  return h("div", "stack",
    detailHead(theirs(request.says), fateBadge(page), [request.tool, forWhom(request.principal, request.claimed)],
      `Agent ${request.agent}`, ["Asked at ", time(request.opened_at)], h("a", { href: href("runs", request.run) }, "See the whole run")),
    message && quotation(message));
}

/** It is announced, since it may come while the approver reads. @param {Approval} request */
const saidSince = ({ said_since }) => h("div", { class: "stack", role: "status" }, said_since && callout("wait", "warning",
  h("p", "strong", "The user has written since"), said_since.map(quotation)));

/** @type {Record<Who, string>} */
const WHO = { user: "Only the user may answer. ", approver: "Any approver may decide. ", either: "The user has been asked too, and either of you may answer. " };

/** @param {Need} need */
const whoMay = ({ rule, people, approvers }) =>
  `Rule ${rule} needs ${people > 1 ? `${people} people` : "one person"}${approvers?.length ? `, from: ${approvers.join(", ")}` : ", signed in"}. `;

/** @param {Approval} request */
function why({ open, who, asks, needs, expires_at, tainted, held, changed }) {
  const left = (Date.parse(expires_at) - Date.now()) / 1000;
  return h("div", "stack tight",
    callout(open ? "wait" : "plain", "person", asks.map((ask) => askLine(ask, who === "user" ? "The user must confirm this." : undefined)),
      open && h("p", "hint", (who === "approver" && needs?.map(whoMay)) || WHO[who], "Expires ", time(expires_at), left > 3600 && `, in ${duration(left)}`, ".")),
    !!changed?.length && callout("wait", "warning", h("p", "strong", "This was approved before, and has changed since"), changed.map((line) => h("p", {}, theirs(line)))),
    held && callout("bad", "warning", "The store was restored, and this may already have been done. Its run must be released or cancelled."),
    tainted && callout("wait", "warning", "The model had read text that an outsider may have written. Check that the arguments are what the user wanted."));
}

/** @param {RequestPage} page */
function whatFollowed({ request, call, again, cancelled }) {
  if (request.open && !call.reviews) return null;
  const regated = request.review?.answer === "approved" && (call.status !== "waiting" || again !== undefined) && call.status !== "cancelled";
  const [edit, final] = [call.edited === undefined ? null : difference(call.proposed, call.edited), regated && call.verdict !== "deny" && difference(request.args, call.args)];
  return card(request.open ? "So far" : "What came of it", h("div", "stack tight", call.reviews?.map(reviewLine), cancelledLine(cancelled),
    edit && [h("h3", "caption", "The edit"), edit],
    final && final.textContent !== edit?.textContent && [h("h3", "caption", "The final arguments"), final],
    regated && h("p", {}, "The gate checked it again", call.verdict === "ask" && SENT.includes(call.status) ? ", and let it go ahead." : [": ", verdict(call)]),
    !request.open && h("p", "line", again ? requestBadge(again.who) : callBadge(ending(call)), call.error && theirs(call.error),
      again && h("a", { href: href("approvals", again.id) }, "Open the new request"),
      call.status === "in_doubt" && h("a", { href: href("calls", call.id) }, "Say what happened"))));
}
