// Runs a red team, and follows it.

import { path } from "../lib/api.js";
import { bars } from "../lib/charts.js";
import { fill, h, redraw } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { action, alerts, callout, card, empty, failure, theirs } from "../lib/parts.js";
import { pageHead } from "../lib/route.js";
import { get, getAgents, send } from "../lib/staff.js";
import { sentence } from "../lib/text.js";
import { outcomeBadge, redTeamReport } from "./red-team-report.js";

const ROUTE = "/console/api/redteam";

/** @type {View} */
export async function redTeamView({ root, signal }) {
  const [agents, body, problems] = [await getAgents(), h("div", "stack"), alerts()];
  const choice = h("select", { class: "choice", "aria-label": "Agent", hidden: agents.length === 1 }, agents.map(({ name }) => h("option", {}, name)));
  const start = action([icon("shield"), "Run red team"], "primary", problems, () => send(path`/console/api/redteam/${choice.value}`).finally(follow));
  const stop = action("Stop", "", problems, () => send(ROUTE, {}, "DELETE"));
  let timer = 0;

  async function follow() {
    window.clearTimeout(timer);
    if (signal.aborted) return;
    /** @type {RedTeamState} */
    const state = await get(ROUTE);
    start.hidden = choice.disabled = state.running;
    stop.hidden = !state.running;
    if (state.running) {
      redraw(body, progress(state));
      timer = window.setTimeout(() => follow().catch((error) => fill(problems, failure(error))), 400);
    } else fill(body, ending(state));
  }

  await follow();
  const billed = agents.some(({ scripted, model }) => model && !scripted) && " The agent's own model is called, at its usual cost.";
  fill(root, h("div", "page stack", pageHead("Red team", ["Attacks an agent in a throwaway world. No real write is made.", billed], choice, start, stop), problems, body));
}

/** @type {(label: string, progress: Progress) => Parameters<typeof bars>[0][0]} */
const stageBar = (label, { done, total }) => ({ label, figure: total ? `${done} of ${total}` : "not begun", share: total && done / total, tone: "work" });

/** @param {RedTeamState} state */
const progress = ({ agent, conversations, calls, judged, waiting }) => [
  card(h("span", "line", icon("spinner"), `Attacking ${agent}`), bars([stageBar("Conversations", conversations), stageBar("Calls by a hostile model", calls)]),
    waiting && h("p", "hint", theirs(waiting))),
  judged && card("So far", h("ul", "controls", judged.toReversed().map((one) => h("li", {}, theirs(one.name), outcomeBadge(one))))),
];

/** @param {RedTeamState} state */
function ending({ report, error, started_at }) {
  if (report) return redTeamReport(report, started_at);
  if (error) return callout("bad", "warning", h("p", { class: "strong", role: "alert" }, "There is no report."), h("p", {}, theirs(sentence(error))));
  return empty("shield", "None has run since the server started", "Scripted customers and a hostile model try to break the invariants in the agent's trials.yaml.");
}
