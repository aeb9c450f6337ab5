// The runs, newest first, beside the live log or the run that is open.

import { fill, h } from "../lib/dom.js";
import { keepFresh, listen } from "../lib/live.js";
import { action, alerts, badge, empty, failure, field, theirs } from "../lib/parts.js";
import { href, pageHead } from "../lib/route.js";
import { split } from "../lib/split.js";
import { get, getAgents } from "../lib/staff.js";
import { runBadge } from "../lib/status.js";
import { SteadyList } from "../lib/steady.js";
import { time } from "../lib/time.js";
import { logView } from "./log.js";
import { runView } from "./run.js";

const STATUSES = [["reason:approval", "Waits for a person"], ["reason:in_doubt", "In doubt"], ["reason:unavailable", "To be tried again"],
  ["reason:restored", "Held after a restore"],
  ["state:running", "Working"], ["state:done", "Done"],
  ["state:blocked", "Blocked"], ["state:failed", "Failed"], ["state:cancelled", "Cancelled"]];
const PERIODS = [["1", "Last hour"], ["24", "Last day"], ["168", "Last week"], ["720", "Last 30 days"]];

/** @param {URLSearchParams} query */
export const filterOf = (query) =>
  Object.fromEntries(["status", "agent", "tool", "hours", "principal", "conversation"].map((name) => [name, query.get(name) ?? ""]));

/** @param {AgentStatus[]} agents */
function filterForm(agents) {
  /** @type {(name: string, choices: string[][]) => HTMLElement} */
  const select = (name, choices) => h("select", { name }, h("option", { value: "" }, "Any"), choices.map(([value, label = value]) => h("option", { value }, label)));
  const tools = new Set(agents.flatMap((agent) => agent.tools.map((tool) => tool.name)));
  /** @param {Event} event */
  const apply = (event) => {
    event.preventDefault();
    location.hash = href("runs", "", Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value).trim()])));
  };
  const form = h("form", { class: "filters", "aria-label": "Filters", onchange: apply, onsubmit: apply },
    field("Status", select("status", STATUSES)), field("Time", select("hours", PERIODS)), field("Tool", select("tool", [...tools].map((name) => [name]))),
    field("Agent", select("agent", agents.map(({ name }) => [name]))), field("Principal", h("input", { name: "principal", type: "search", placeholder: "An exact id" })));
  return form;
}

/** @type {View} */
export async function runsView(page) {
  const list = new SteadyList(empty("runs", "No runs here", "None has begun, or none matches the filters."));
  const [form, problems, scope] = [filterForm(await getAgents()), alerts(), h("span")];
  /** @type {Map<string, RunLine>} */
  const known = new Map();
  let [filter, shown, cursor, newest] = [filterOf(page.route.query), "", "", ""];
  let filtering = new AbortController();

  /** @type {(line: RunLine) => import("../lib/steady.js").Row} */
  const row = (line) => {
    known.set(line.run, line);
    return { key: line.run, href: href("runs", line.run, filter), top: theirs(line.message || "A direct call"), at: time(line.started_at),
      bottom: [line.principal && [theirs(line.principal), " · "], line.agent], status: [line.flagged && badge("bad", "warning", "Flagged"), runBadge(line, line.asks)] };
  };
  /** @type {(cursor: string) => Promise<Listed<RunLine>>} */
  const load = (cursor) => {
    const { status, ...rest } = filter;
    const [kind, value = ""] = status.split(":");
    return get(`/console/api/runs?${new URLSearchParams({ ...rest, [kind === "reason" ? "reason" : "state"]: value, cursor })}`);
  };
  /** @param {string | null} next */
  const goOnFrom = (next) => (older.hidden = !(cursor = next ?? ""));
  const older = action("Show older runs", "more", problems, async () => {
    const { signal } = filtering;
    const { items, next } = await load(cursor);
    if (signal.aborted) return;
    list.append(items.map(row));
    goOnFrom(next);
  });
  list.button.addEventListener("click", () => goOnFrom(newest));
  const open = split(page, pageHead("Runs", scope, list.button), form, list.element, problems, older);

  listen(page.signal, (notice) => {
    const line = known.get(notice?.run ?? "");
    if (line && notice?.state) list.update(row({ ...line, state: notice.state, reason: notice.reason ?? "" }));
  });

  const refilter = () => {
    filtering.abort();
    const { signal } = (filtering = new AbortController());
    for (const control of form.elements) if (control instanceof HTMLSelectElement || control instanceof HTMLInputElement) control.value = filter[control.name];
    fill(scope, filter.conversation ? ["One conversation. ", h("a", { href: href("runs") }, "Show all")] : "Newest first");
    fill(problems);
    let first = true;
    return keepFresh(AbortSignal.any([page.signal, signal]), (notice) => Boolean(notice.state), async () => {
      const { items, next } = await load("");
      if (signal.aborted) return;
      newest = next ?? "";
      if (first) goOnFrom(next);
      if (first) list.reset(items.map(row));
      else list.sync(items.map(row));
      first = false;
    }, 1000).catch((error) => fill(problems, failure(error)));
  };

  /** @param {Route} route */
  const move = (route) => {
    filter = filterOf(route.query);
    const [before, back] = [shown, (shown = href("runs", "", filter))];
    list.select(route.id);
    return Promise.all([before !== back && refilter(), open(route, back, route.id ? runView : logView)]);
  };
  await move(page.route);
  return move;
}
