// Runs a red team, and follows it.

import { path } from "../lib/api.js";
import { bars } from "../lib/charts.js";
import { fill, h, redraw } from "../lib/dom.js";
import { holdPresses } from "../lib/hold.js";
import { icon } from "../lib/icons.js";
import { keepFresh } from "../lib/live.js";
import { action, alerts, callout, card, empty, theirs } from "../lib/parts.js";
import { href, pageHead, tabs } from "../lib/route.js";
import { serverStatus } from "../lib/server-status.js";
import { get, send } from "../lib/staff.js";
import { sentence } from "../lib/text.js";
import { outcomeBadge, redTeamReport } from "./red-team-report.js";

const ROUTE = "/console/api/redteam";

/** The page is about one agent, which its address and its button name. @type {View} */
export async function redTeamView({ root, route, signal }) {
  const [{ agents }, version, body, problems] = [await serverStatus(), h("div", "stack"), h("div", "stack"), alerts()];
  const name = route.id || /** @type {RedTeamState} */ (await get(ROUTE)).agent || agents[0].name;
  if (!signal.aborted) history.replaceState(null, "", href("redteam", name));
  const start = action([icon("shield"), `Attack ${name}`], "primary", problems, () => send(path`/console/api/redteam/${name}`).finally(reload));
  const stop = action("Stop the attack", "", problems, () => send(ROUTE, {}, "DELETE").finally(reload));
  let ended = "";

  const reload = await keepFresh(signal, () => false, async () => {
    /** @type {RedTeamState} */
    const state = await get(path`/console/api/redteam?have=${ended}`);
    const [isOurs, inForce] = [state.agent === name, (await serverStatus()).agents.find((agent) => agent.name === name)?.policy];
    if (start.hidden !== state.running) holdPresses();
    start.hidden = state.running;
    stop.hidden = !state.running || !isOurs;
    redraw(version, isOurs ? !state.error && versionOf(state.policy, inForce) : state.agent && elsewhere(state));
    if (!isOurs || state.running) redraw(body, isOurs ? progress(state) : nothingYet(name));
    else if (ended !== state.started_at) fill(body, ending(state));
    ended = isOurs && !state.running ? state.started_at : "";
  }, { every: 500 });

  const billed = agents.some((agent) => agent.name === name && agent.model && !agent.scripted) && " The agent's own model is called, at its usual cost.";
  fill(root, h("div", "page stack", pageHead("Red team", ["Attacks an agent in a throwaway world. No real write is made.", billed],
    agents.length > 1 && tabs("Agents", agents.map((agent) => ({ label: agent.name, href: href("redteam", agent.name), current: agent.name === name }))),
    h("div", "buttons decides", start, stop)), problems, version, body));
}

/** @type {(tried: string, inForce: string | undefined) => HTMLElement} */
function versionOf(tried, inForce) {
  const digest = h("code", { title: tried }, tried.slice(0, 12));
  return tried === inForce ? h("p", "soft", "This is about version ", digest, " of the policy, which is in force.")
    : callout("wait", "warning", h("strong", {}, "The policy has changed since. "), "This is about version ", digest, ", and says nothing of the one in force.");
}

/** @param {RedTeamState} state */
const elsewhere = ({ agent, running }) =>
  callout("plain", "info", running ? "One agent is attacked at a time, and now it is " : "The last red team was of ", h("a", { href: href("redteam", agent) }, agent), ".");

/** @param {string} name */
const nothingYet = (name) => empty("shield", `There is no report on ${name}`, "Scripted customers and a hostile model try to break the invariants in the agent's trials.yaml.");

/** @type {(label: string, progress: Progress) => Parameters<typeof bars>[0][0]} */
const stageBar = (label, { done, total }) => ({ label, figure: total ? `${done} of ${total}` : "not begun", share: total && done / total, tone: "work" });

/** @param {RedTeamState} state */
const progress = ({ agent, conversations, calls, judged, waiting }) => [
  card(h("span", "line", icon("spinner"), `Attacking ${agent}`), bars([stageBar("Conversations", conversations), stageBar("Calls by a hostile model", calls)]),
    waiting && h("p", "hint", theirs(waiting))),
  judged && card("So far", h("ul", "controls", judged.toReversed().map((one) => h("li", {}, theirs(one.name), outcomeBadge(one))))),
];

/** @param {RedTeamState} state */
const ending = ({ report, error = "", started_at }) => report ? redTeamReport(report, started_at)
  : callout("bad", "warning", h("p", { class: "strong", role: "alert" }, "There is no report."), h("p", {}, theirs(sentence(error))));
