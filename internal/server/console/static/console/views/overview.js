// What needs attention, then what the gate has been deciding.

import { path } from "../lib/api.js";
import { bars, verdictColumns } from "../lib/charts.js";
import { fill, h, redraw } from "../lib/dom.js";
import { keepFresh } from "../lib/live.js";
import { alerts, card, stat, theirs } from "../lib/parts.js";
import { href, pageHead, tabs } from "../lib/route.js";
import { get, getAgents } from "../lib/staff.js";
import { VERDICT_TONES } from "../lib/status.js";
import { counted, words } from "../lib/text.js";
import { duration } from "../lib/time.js";
import { agentsCard, brokenReload, lockedCard, pauseWarning } from "./agents.js";
import { loadInbox } from "./inbox.js";

const PERIODS = [["1", "Hour"], ["24", "Day"], ["168", "Week"], ["720", "30 days"]];
/** @type {[number, string][]} */
const WAITS = [[60, "Under a minute"], [600, "1 to 10 minutes"], [3600, "10 to 60 minutes"], [86400, "1 to 24 hours"], [Infinity, "Over a day"]];

/** @param {string} text */
const none = (text) => h("p", "soft", text);

/** @type {View} */
export async function overviewView({ root, route, session, signal }) {
  const hours = route.query.get("hours") ?? "24";
  const [warnings, stats, grid, problems] = [h("div", "stack"), h("div", "stats"), h("div", "grid"), alerts()];
  const controls = { session, problems, reload: async () => {} };
  controls.reload = await keepFresh(signal, () => true, async () => {
    const [o, agents, inbox] = await Promise.all([/** @type {Promise<Overview>} */ (get(path`/console/api/overview?hours=${hours}`)), getAgents(), loadInbox()]);
    /** @param {"allow" | "ask" | "deny"} verdict */
    const total = (verdict) => o.spans.reduce((sum, span) => sum + span[verdict], 0).toLocaleString();
    const waiting = inbox.requests.length + inbox.doubts.length;
    redraw(warnings, agents.map(brokenReload), agents.map(pauseWarning));
    redraw(stats, h("a", { class: `card${waiting ? " attention" : ""}`, href: href("approvals") }, stat("Waiting now", `${waiting}${inbox.more ? "+" : ""}`)),
      h("p", "card", stat("Allowed", total("allow"))), h("p", "card", stat("Asked a person", total("ask"))), h("p", "card", stat("Denied", total("deny"))));
    redraw(grid,
      card("Verdicts", verdictColumns(o.spans), o.rows_read && h("p", "hint", `Only the ledger's latest ${o.rows_read.toLocaleString()} rows are counted, so the period's start may be missing.`)),
      card("Rules that fire", rules(o, agents.length > 1)), card("Time to a decision", waits(o)), card("Quota use", quotas(o, agents.length > 1)),
      agentsCard(agents, controls), lockedCard(o.locked, controls));
  }, 3000);
  // A file that stops loading leaves no row in the ledger, and so no notice.
  const timer = window.setInterval(() => (signal.aborted ? window.clearInterval(timer) : document.hidden || controls.reload()), 15_000);
  fill(root, h("div", "page stack", pageHead("Overview", "What the gate has been deciding.",
    tabs("Period", PERIODS.map(([value, label]) => ({ label, href: href("overview", "", { hours: value }), current: value === hours })))), warnings, stats, grid, problems));
}

/** @type {(overview: Overview, named: boolean) => HTMLElement} */
const rules = ({ rules }, named) => rules.length === 0 ? none("No rule has fired in this period.") : bars(rules.map((rule) => ({
  label: [h("strong", {}, words(rule.rule)), h("span", "soft", ` ${rule.verdict} · ${named ? `${rule.agent} · ` : ""}${rule.tool || "any tool"}`)],
  figure: rule.calls, share: rule.calls / rules[0].calls, tone: VERDICT_TONES[rule.verdict] })));

/** @param {Overview} overview */
function waits({ waits, expired }) {
  if (waits.length + expired === 0) return none("No approver has answered a request in this period.");
  const counts = WAITS.map(([under], i) => waits.filter((wait) => wait < under && (i === 0 || wait >= WAITS[i - 1][0])).length);
  const most = Math.max(expired, ...counts);
  return [waits.length > 0 && h("p", "hint", `${counted(waits.length, "request")} answered. The median wait was ${duration(waits[Math.ceil(waits.length / 2) - 1])}.`),
    bars([...counts, expired].map((count, i) => ({ label: WAITS[i]?.[1] ?? "Expired unanswered", figure: count, share: count / most, tone: WAITS[i] ? "work" : "bad" })))];
}

/** @type {(overview: Overview, named: boolean) => HTMLElement} */
const quotas = ({ quotas }, named) => quotas.length === 0 ? none("No quota was drawn on in this period.") : bars(quotas.map((use) => ({
  label: [h("strong", {}, use.quota), h("span", "soft", named && ` ${use.agent}`, use.per && [" for ", theirs(use.per)])],
  figure: `${use.used} of ${use.max}`, share: use.share, tone: use.share >= 1 ? "bad" : use.share >= 0.8 ? "wait" : "work" })));
