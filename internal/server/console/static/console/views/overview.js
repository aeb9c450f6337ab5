// What needs attention, then what the gate has been deciding.

import { path } from "../lib/api.js";
import { bars, verdictColumns } from "../lib/charts.js";
import { ruleName } from "../lib/codes.js";
import { confirmThen, FOR_THE_RECORD } from "../lib/confirm.js";
import { fill, h, redraw } from "../lib/dom.js";
import { keepFresh } from "../lib/live.js";
import { badge, card, fold, stat, theirs } from "../lib/parts.js";
import { href, pageHead, tabs } from "../lib/route.js";
import { onStatus, serverStatus } from "../lib/server-status.js";
import { get, isAdmin, send } from "../lib/staff.js";
import { VERDICT_TONES } from "../lib/status.js";
import { counted } from "../lib/text.js";
import { time } from "../lib/time.js";
import { brokenReload } from "./policy.js";

const PERIODS = [["1", "Hour"], ["24", "Day"], ["168", "Week"], ["720", "30 days"], ["8760", "Year"]];
const WAITS = [["minute", "Under a minute"], ["ten_minutes", "1 to 10 minutes"], ["hour", "10 to 60 minutes"], ["day", "1 to 24 hours"], ["longer", "Over a day"]];
const RULES_SHOWN = 8;

/** @param {string} text */
const none = (text) => h("p", "soft", text);

/** @type {(spans: Span[], verdict: "allow" | "ask" | "deny") => string} */
const total = (spans, verdict) => spans.reduce((sum, span) => sum + span[verdict], 0).toLocaleString();

/** @type {View} */
export async function overviewView({ root, route, session, signal }) {
  const [hours, agent] = [route.query.get("hours") ?? "24", route.query.get("agent") ?? ""];
  const [since, warnings, stats, grid] = [h("span"), h("div", "stack"), h("div", "stats five"), h("div", "grid")];
  const { agents } = await serverStatus();
  const named = agents.length > 1 && !agent;
  /** @param {Record<string, string>} filter */
  const runs = (filter) => href("runs", "", { hours, agent, ...filter });
  onStatus(signal, (status) => redraw(warnings, status.agents.map(brokenReload)));
  const reload = await keepFresh(signal, () => true, async () => {
    /** @type {Overview} */
    const o = await get(path`/console/api/overview?hours=${hours}&agent=${agent}`);
    fill(since, "What the gate has decided since ", time(o.writes[0].from), ".");
    redraw(stats, h("a", { class: `card${o.waiting ? " attention" : ""}`, href: href("approvals") }, stat("Waiting now", o.waiting.toLocaleString())),
      h("p", "card", stat("Writes allowed", total(o.writes, "allow"))), h("p", "card", stat("Writes asked", total(o.writes, "ask"))),
      h("p", "card", stat("Writes denied", total(o.writes, "deny"))),
      h("a", { class: `card${o.failed ? " attention" : ""}`, href: runs({ status: "state:failed" }) }, stat("Failed runs", o.failed.toLocaleString())));
    redraw(grid,
      card("Writes", verdictColumns(o.writes), o.barred > 0 && h("p", "hint", `Besides, ${counted(o.barred, "call")} never reached a rule: the tool was forbidden or unknown, or a limit or lockout applied.`)),
      card("Reads", verdictColumns(o.reads), h("p", "hint", `${total(o.reads, "allow")} allowed, ${total(o.reads, "ask")} asked, ${total(o.reads, "deny")} denied.`,
        o.previews_denied > 0 && ` ${counted(o.previews_denied, "preview")} said no.`)),
      card("Rules that fire", rules(o, named, runs)), card("Time to a decision", waits(o)), card("Quota use", quotas(o, named)),
      card("Locked out", locked(o, isAdmin(session) && !session.agents, () => reload())));
  }, { rest: 1000, every: 15_000 });
  fill(root, h("div", "page stack", pageHead("Overview", since,
    agents.length > 1 && tabs("Agent", ["", ...agents.map(({ name }) => name)].map((name) =>
      ({ label: name || "All agents", href: href("overview", "", { hours, agent: name }), current: name === agent }))),
    tabs("Period", PERIODS.map(([value, label]) => ({ label, href: href("overview", "", { hours: value, agent }), current: value === hours })))), warnings, stats, grid));
}

/** @type {(overview: Overview, named: boolean, runs: (filter: Record<string, string>) => string) => Child} */
function rules({ rules }, named, runs) {
  if (rules.length === 0) return none("No rule has fired in this period.");
  const items = rules.map(({ calls, ...rule }) => ({ figure: calls.toLocaleString(), share: calls / rules[0].calls, tone: VERDICT_TONES[rule.verdict],
    label: [h("a", { class: "rule-name", href: runs(rule) }, ruleName(rule.rule)), h("span", "soft", ` ${rule.verdict} · ${named ? `${rule.agent} · ` : ""}${rule.tool || "any tool"}`)] }));
  return [bars(items.slice(0, RULES_SHOWN)), items.length > RULES_SHOWN && fold(`${items.length - RULES_SHOWN} more`, bars(items.slice(RULES_SHOWN)))];
}

/** @param {Overview} overview */
function waits({ waits, answers: { approved = 0, rejected = 0, expired = 0 } }) {
  if (approved + rejected + expired === 0) return none("No approver has answered a request in this period.");
  const counts = [...WAITS.map(([name]) => waits[name] ?? 0), expired];
  return [h("p", "hint", `${counted(approved + rejected, "request")} answered: ${approved.toLocaleString()} approved, ${rejected.toLocaleString()} rejected.`),
    bars(counts.map((count, i) => ({ label: WAITS[i]?.[1] ?? "Expired", figure: count.toLocaleString(), share: count / Math.max(...counts), tone: WAITS[i] ? "work" : "bad" })))];
}

/** @type {(overview: Overview, named: boolean) => Child} */
function quotas({ quotas, counters, more_counters }, named) {
  if (quotas.length === 0 && !more_counters) return none("No quota was drawn on in this period.");
  return [(counters > quotas.length || more_counters) && h("p", "hint", `The fullest ${quotas.length} of the ${counted(counters, "counter")} ${more_counters ? "charged last. Earlier ones were not compared." : "in use."}`),
    bars(quotas.map((use) => ({ label: [h("strong", {}, use.quota), h("span", "soft", named && ` ${use.agent}`, use.per && [" for ", theirs(use.per)])],
      figure: `${use.used} of ${use.max}`, share: use.share, tone: use.share >= 1 ? "bad" : use.share >= 0.8 ? "wait" : "work" })))];
}

/** @type {(overview: Overview, mayUnlock: boolean, reload: () => Promise<void>) => Child} */
function locked({ locked, more_locked }, mayUnlock, reload) {
  if (locked.length === 0) return none("Nobody is locked out.");
  /** @param {string} principal */
  const unlock = (principal) => confirmThen({ title: `Unlock ${principal}?`, text: "They start again with a fresh score.", yes: "Unlock", note: FOR_THE_RECORD },
    (note) => send("/v1/principals/unlock", { principal, note }).then(reload));
  return [more_locked && h("p", "hint", `These are the first ${locked.length.toLocaleString()}. There are more.`),
    h("ul", "controls", locked.map((principal) => h("li", {}, h("a", { href: href("runs", "", { principal }) }, theirs(principal)), badge("bad", "stop", "Locked"),
      mayUnlock && h("button", { class: "small", onclick: () => unlock(principal) }, "Unlock", h("span", "unseen", ` ${principal}`)))))];
}
