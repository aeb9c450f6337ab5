// What waits for a person: writes in doubt, then requests, the oldest first.

import { fill, h } from "../lib/dom.js";
import { keepFresh } from "../lib/live.js";
import { badge, empty, forWhom, theirs } from "../lib/parts.js";
import { href, pageHead } from "../lib/route.js";
import { split } from "../lib/split.js";
import { get } from "../lib/staff.js";
import { callBadge, requestBadge } from "../lib/status.js";
import { SteadyList } from "../lib/steady.js";
import { time } from "../lib/time.js";
import { approvalView } from "./approval.js";
import { doubtView } from "./doubt.js";

/** @import { Row } from "../lib/steady.js" */

/** @param {Notice} notice */
export const changesInbox = ({ approval, status, type, state }) =>
  Boolean(approval) || status === "in_doubt" || state === "cancelled" || ["resolved", "retried", "erased"].includes(type);

export async function loadInbox() {
  /** @type {[Listed<Approval>, Doubt[]]} */
  const [page, doubts] = await Promise.all([get("/v1/approvals?limit=200"), get("/console/api/doubts")]);
  return { requests: page.items, doubts, more: page.next !== null };
}

/** @type {(doubt: Doubt) => Row} */
const doubtRow = (doubt) => ({ key: doubt.call, href: href("calls", doubt.call), top: [h("strong", {}, doubt.tool), forWhom(doubt.principal)],
  at: time(doubt.sent_at), bottom: "Did it happen?", status: callBadge("in_doubt") });

/** @type {(request: Approval) => Row} */
const requestRow = (request) => ({ key: request.id, href: href("approvals", request.id), top: h("strong", {}, theirs(request.says)),
  at: time(request.opened_at), status: requestBadge(request.who),
  bottom: [request.principal && [theirs(request.principal), " · "], theirs(request.asks.map((ask) => ask.reason || `Rule ${ask.rule}`).join(" "))] });

/** @type {View} */
const nothingOpen = async ({ root }) => fill(root, empty("person", "Nothing is open", "Choose a request to see exactly what would run, and why it waits."));

/** @type {View} */
export async function inboxView(page) {
  const list = new SteadyList(empty("check", "All clear", "Nothing is waiting for a person."));
  const summary = h("span", { role: "status" });
  const open = split(page, pageHead("Inbox", summary, list.button), list.element);
  /** @type {Row[]} */
  let before = [];
  await keepFresh(page.signal, changesInbox, async () => {
    const { requests, doubts, more } = await loadInbox();
    const rows = [...doubts.map(doubtRow), ...requests.map(requestRow)];
    for (const row of before.filter(({ key }) => !rows.some((kept) => kept.key === key))) list.update({ ...row, status: badge("plain", "check", "Closed") });
    list.sync((before = rows));
    const text = more ? `The oldest ${rows.length}. More follow as you decide.` : `${rows.length || "None"} waiting for a person`;
    if (summary.textContent !== text) fill(summary, text);
  });
  /** @param {Route} route */
  const move = (route) => {
    list.select(route.id);
    return open(route, href("approvals"), !route.id ? nothingOpen : route.section === "calls" ? doubtView : approvalView);
  };
  await move(page.route);
  return move;
}
