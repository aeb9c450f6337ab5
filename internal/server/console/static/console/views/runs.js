// The runs, newest first, beside the live log or the run that is open.

import { ruleName } from "../lib/codes.js";
import { fill, h } from "../lib/dom.js";
import { shortcuts } from "../lib/keys.js";
import { keepFresh, listen } from "../lib/live.js";
import { action, alerts, badge, empty, failure, field, theirs } from "../lib/parts.js";
import { href, pageHead } from "../lib/route.js";
import { serverStatus } from "../lib/server-status.js";
import { split } from "../lib/split.js";
import { get } from "../lib/staff.js";
import { runBadge, telling } from "../lib/status.js";
import { SteadyList } from "../lib/steady.js";
import { time } from "../lib/time.js";
import { logView } from "./log.js";
import { runView } from "./run.js";

/** On a narrow screen the log does not fit beside the list, and is opened like a run. */
const LOG = "live";
const OUTCOMES = [["done", "Carried out"], ["refused", "Refused"], ["rejected", "Rejected"], ["expired", "Expired"]];
const VERDICTS = [["allow", "Allow"], ["ask", "Ask"], ["deny", "Deny"]];
const STATUSES = [["reason:approval", "Waits for a person"], ["reason:in_doubt", "In doubt"], ["reason:unavailable", "To be tried again"],
  ["reason:restored", "Held after a restore"],
  ["state:running", "Working"], ["state:done", "Ended"],
  ["state:blocked", "Blocked"], ["state:failed", "Failed"], ["state:cancelled", "Cancelled"]];
const PERIODS = [["1", "Last hour"], ["24", "Last day"], ["168", "Last week"], ["720", "Last 30 days"], ["8760", "Last year"]];

/** How many older pages of each list have been asked for, by its address. @type {Map<string, number>} */
const olderPages = new Map();

/** @param {URLSearchParams} query */
export const filterOf = (query) =>
  Object.fromEntries(["outcome", "verdict", "rule", "status", "agent", "tool", "hours", "principal", "conversation"].map((name) => [name, query.get(name) ?? ""]));

/** @param {AgentLine[]} agents */
function filterForm(agents) {
  /** @type {(name: string, choices: string[][]) => HTMLElement} */
  const select = (name, choices) => h("select", { name }, h("option", { value: "" }, "Any"), choices.map(([value, label = value]) => h("option", { value }, label)));
  const tools = new Set(agents.flatMap((agent) => agent.tools));
  /** @param {Event} event */
  const apply = (event) => {
    event.preventDefault();
    location.hash = href("runs", "", Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value).trim()])));
  };
  const form = h("form", { class: "filters", "aria-label": "Filters", onchange: apply, onsubmit: apply },
    field("Customer", h("input", { name: "principal", type: "search", placeholder: "Their id" })), field("Outcome", select("outcome", OUTCOMES)),
    field("Verdict", select("verdict", VERDICTS)), field("Rule", h("input", { name: "rule", type: "search", placeholder: "Its id" })),
    field("Tool", select("tool", [...tools].map((name) => [name]))), field("Status", select("status", STATUSES)), field("Time", select("hours", PERIODS)),
    field("Agent", select("agent", agents.map(({ name }) => [name]))));
  return form;
}

/** What the run's last write or refusal was. @type {(line: RunLine) => Child} */
function gist({ calls, agent }) {
  const call = telling(calls).at(-1);
  const ruling = call?.preview ?? call;
  if (ruling?.verdict !== "deny") return theirs(call?.says ?? agent);
  return [ruling.rule && [ruleName(ruling.rule), ": "], theirs(ruling.reason ?? "")];
}

/** @type {View} */
export async function runsView(page) {
  const list = new SteadyList(empty("runs", "No run matches", "Every run in the store was searched."));
  const [form, problems, scope] = [filterForm((await serverStatus()).agents), alerts(), h("span")];
  const logLink = h("a", "button small narrow-only", "Live log");
  let [filter, shown, cursor, newest] = [filterOf(page.route.query), "", "", ""];
  let filtering = new AbortController();
  /** The conversation of each run that can still change. @type {Map<string, string>} */
  const unfinished = new Map();

  /** @type {(line: RunLine) => import("../lib/steady.js").Row} */
  const row = (line) => {
    if (line.state === "done") unfinished.delete(line.run);
    else unfinished.set(line.run, line.conversation);
    return { key: line.run, href: href("runs", line.run, filter), top: theirs(line.message || "A direct call"), at: time(line.started_at),
      bottom: [line.principal && [theirs(line.principal), " · "], gist(line)],
      status: line.damaged ? badge("bad", "warning", "Damaged") : [line.flagged && badge("bad", "warning", "Flagged"), runBadge(line, line.asks)] };
  };
  /** @type {(query: Record<string, string>) => Promise<Listed<RunLine>>} */
  const find = (query) => get(`/console/api/runs?${new URLSearchParams(query)}`);
  /** @param {string} cursor */
  const load = (cursor) => {
    const { status, ...rest } = filter;
    const [kind, value = ""] = status.split(":");
    return find({ ...rest, [kind === "reason" ? "reason" : "state"]: value, cursor });
  };
  /** @param {string | null} next */
  const goOnFrom = (next) => (older.hidden = !(cursor = next ?? ""));
  /** @param {AbortSignal} signal */
  const appendOlder = async (signal) => {
    const { items, next } = await load(cursor);
    if (signal.aborted) return;
    list.append(items.map(row));
    goOnFrom(next);
  };
  const older = action("Show older runs", "more", problems, () => {
    olderPages.set(shown, (olderPages.get(shown) ?? 0) + 1);
    return appendOlder(filtering.signal);
  });
  list.button.addEventListener("click", () => (goOnFrom(newest), olderPages.delete(shown)));
  const pane = split(page, pageHead("Runs", scope, list.button, logLink), form, list.element, problems, older);
  shortcuts(page.signal, { j: () => list.step(1), k: () => list.step(-1) });

  // A row may be older than the first page, or no longer match the filters, and must still be true.
  /** @type {Set<string>} */
  const moved = new Set();
  listen(page.signal, (notice) => unfinished.forEach((conversation, run) => list.has(run) && (!notice || (notice.state && notice.run === run)) && moved.add(conversation)));

  const refilter = async () => {
    filtering.abort();
    const signal = AbortSignal.any([page.signal, (filtering = new AbortController()).signal]);
    for (const control of form.elements) if (control instanceof HTMLSelectElement || control instanceof HTMLInputElement) control.value = filter[control.name];
    fill(scope, filter.conversation ? ["One conversation. ", h("a", { href: href("runs") }, "Show all")] : "Newest first");
    fill(problems);
    logLink.href = href("runs", LOG, filter);
    list.element.hidden = older.hidden = true; // Its rows answer the filters before.
    let first = true;
    await keepFresh(signal, (notice) => Boolean(notice.state), async () => {
      const conversations = [...moved];
      moved.clear();
      const [{ items, next }, ...others] = await Promise.all([load(""), ...conversations.map((conversation) => find({ conversation }))]);
      if (signal.aborted) return;
      newest = next ?? "";
      if (first) goOnFrom(next);
      if (first) list.reset(items.map(row));
      else list.sync(items.map(row));
      others.flatMap((other) => other.items).forEach((line) => list.update(row(line)));
      first = list.element.hidden = false;
    }, { rest: 1000 });
    for (let pages = olderPages.get(shown) ?? 0; pages > 0 && cursor && !signal.aborted; pages--) await appendOlder(signal);
    if (!signal.aborted) pane.returnTo(shown);
  };

  /** @param {Route} route */
  const move = (route) => {
    filter = filterOf(route.query);
    const [before, back] = [shown, (shown = href("runs", "", filter))];
    list.select(route.id);
    return Promise.all([before !== back && refilter().catch((error) => fill(problems, failure(error))),
      pane.open(route, back, route.id && route.id !== LOG ? runView : (item) => logView(item, filter))]);
  };
  await move(page.route);
  return move;
}
