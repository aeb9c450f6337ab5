// What waits for a person: writes in doubt, conversations that were handed over, then requests, each the oldest first.

import { path } from "../lib/api.js";
import { fill, h, redraw } from "../lib/dom.js";
import { shortcuts } from "../lib/keys.js";
import { keepFresh } from "../lib/live.js";
import { badge, empty, theirs } from "../lib/parts.js";
import { href, pageHead } from "../lib/route.js";
import { changesInbox } from "../lib/server-status.js";
import { split } from "../lib/split.js";
import { get } from "../lib/staff.js";
import { callBadge, ending, fateBadge, handOffBadge, requestBadge } from "../lib/status.js";
import { SteadyList } from "../lib/steady.js";
import { time } from "../lib/time.js";
import { approvalView } from "./approval.js";
import { doubtView } from "./doubt.js";
import { handOffView } from "./hand-off.js";

/** @typedef {import("../lib/steady.js").Row & {section: string, line: InboxLine}} Item */

/** A request expires with no notice. */
const EVERY = 15_000;
const UNSETTLED = ["waiting", "running", "in_doubt"];

/** @type {Record<string, InboxItem>} */
const VIEWS = { approvals: approvalView, calls: doubtView, "hand-offs": handOffView };

/** @type {(section: string, line: InboxLine, why: string, status: Child) => Item} */
const itemOf = (section, line, why, status) => ({ section, line, key: line.id, href: line.at || !line.run ? href(section, line.id) : href("runs", line.run),
  top: h("strong", {}, theirs(line.says)), at: line.at && time(line.at), bottom: [line.principal && [theirs(line.principal), " · "], theirs(why)], status });

/** @param {Inbox} inbox */
const itemsOf = ({ doubts, hand_offs, requests }) => [
  ...doubts.map((line) => itemOf("calls", line, "Did it happen?", callBadge("in_doubt"))),
  ...hand_offs.map((line) => itemOf("hand-offs", line, line.last_message ?? "", handOffBadge(line))),
  ...requests.map((line) => itemOf("approvals", line, (line.asks ?? []).map((ask) => ask.reason || `Rule ${ask.rule}`).join(" "), requestBadge("approver"))),
];

/** What became of an item that has left the inbox. @type {(item: Item) => Promise<{row: Item, isSettled: boolean}>} */
async function fateOf(item) {
  if (item.section === "hand-offs") return { row: { ...item, closed: true, status: handOffBadge(undefined) }, isSettled: true };
  /** @type {RequestPage | null} */
  const page = await get(path`/console/api/${item.section}/${item.key}`).catch(() => null); // It may have been erased.
  if (!page) return { row: { ...item, closed: true, status: badge("plain", "info", "Closed") }, isSettled: false };
  const { call, request } = page;
  const top = h("strong", {}, theirs(call.says ?? item.line.says));
  return { row: { ...item, closed: true, top, status: request ? fateBadge(page) : callBadge(ending(call)) }, isSettled: !UNSETTLED.includes(call.status) };
}

/** @type {View} */
const nothingOpen = async ({ root }) => fill(root, empty("person", "Nothing is open", "Choose a request, or press j, to see exactly what would run and why it waits."));

/** @type {View} */
export async function inboxView(page) {
  const list = new SteadyList(empty("check", "All clear", "Nothing is waiting for a person."));
  const [summary, lastDecision] = [h("span", { role: "status" }), h("div", { class: "stack", role: "status" })];
  const pane = split(page, pageHead("Inbox", summary, list.button), list.element);
  /** The rows that can still change. @type {Map<string, Item>} */
  const followed = new Map();
  let [decidedKey, openKey] = ["", ""];

  /** @param {Item} row */
  const showDecision = (row) => redraw(lastDecision, row.key !== openKey &&
    h("p", "last-decision", h("span", "soft", "Before this:"), h("a", { href: row.href }, row.top).cloneNode(true), h("span", {}, row.status).cloneNode(true)));
  /** @param {Notice} notice */
  const matters = (notice) => changesInbox(notice) || [...followed.values()].some(({ line }) => line.run === notice.run);

  const reload = await keepFresh(page.signal, matters, async () => {
    /** @type {Inbox} */
    const inbox = await get("/console/api/inbox");
    const items = itemsOf(inbox);
    const gone = [...followed.values()].filter(({ key }) => !items.some((item) => item.key === key));
    gone.forEach(({ key }) => list.has(key) || followed.delete(key));
    const fates = await Promise.all(gone.filter(({ key }) => list.has(key)).map(fateOf));
    for (const { row, isSettled } of [...fates, ...items.map((row) => ({ row, isSettled: false }))]) {
      list.update(row);
      if (row.key === decidedKey) showDecision(row);
      if (isSettled) followed.delete(row.key);
      else followed.set(row.key, row);
    }
    list.sync(items);
    const text = inbox.waiting > items.length ? `The oldest ${items.length} of ${inbox.waiting.toLocaleString()}. More follow as you decide.`
      : `${items.length || "None"} waiting for a person`;
    if (summary.textContent !== text) fill(summary, text);
  }, { every: EVERY });
  pane.returnTo(href("approvals"));
  shortcuts(page.signal, { j: () => list.step(1), k: () => list.step(-1) });

  function decided() {
    decidedKey = openKey;
    const item = followed.get(decidedKey);
    if (item) list.update({ ...item, closed: true });
    fill(lastDecision);
    list.stepToOpen();
    reload();
  }

  /** @param {Route} route */
  const move = (route) => {
    list.select((openKey = route.id));
    if (!route.id || route.id === decidedKey) fill(lastDecision);
    return pane.open(route, href("approvals"), !route.id ? nothingOpen : async (item) => {
      await VIEWS[route.section](item, decided);
      if (!item.signal.aborted) item.root.prepend(lastDecision);
    });
  };
  await move(page.route);
  return move;
}
