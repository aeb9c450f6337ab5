// The emergency stop: its button, and a banner for each stop that is on. Both are in the frame, so no page can take them away.

import { path } from "../lib/api.js";
import { confirmThen, FOR_THE_RECORD } from "../lib/confirm.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { action, field, theirs } from "../lib/parts.js";
import { refreshStatus, serverStatus } from "../lib/server-status.js";
import { isAdmin, send } from "../lib/staff.js";
import { time } from "../lib/time.js";

/** @param {{agent: string, tool: string}} stop */
const covered = ({ agent, tool }) => (tool ? `${tool} of ${agent}` : `every write of ${agent}`);

/** Some requests may have got through though one failed, so the banners are read again either way. @param {Promise<unknown>[]} requests */
async function change(requests) {
  await Promise.allSettled(requests);
  await refreshStatus().catch(() => {}); // The frame says when it is out of date.
  await Promise.all(requests);
}

/** @param {HTMLElement} problems */
export const stopButton = (problems) => action([icon("halt"), "Emergency stop"], "halt", problems, async () => {
  const { agents } = await serverStatus();
  const choices = agents.flatMap(({ name, writes }) => ["", ...writes].map((tool) => ({ label: covered({ agent: name, tool }), stops: [{ agent: name, tool }] })));
  if (agents.length > 1) choices.unshift({ label: "every write of every agent", stops: agents.map(({ name }) => ({ agent: name, tool: "" })) });
  const choice = h("select", { name: "stop" }, choices.map(({ label }) => h("option", {}, label)));
  confirmThen({ title: "Stop writes now?", yes: "Stop them", fields: field("Stop", choice), note: "Why (shown to all staff)",
    text: "Until an admin lifts the stop, new writes are refused and approved ones wait, in every process. Reads go on, and so do hand-offs to people, unless you stop that very tool." },
  (note) => change(choices[choice.selectedIndex].stops.map(({ agent, tool }) => send(path`/v1/agents/${agent}/pause`, { tool, note }))));
});

/** @type {(stop: Stop, stops: Stop[]) => void} */
function lift(stop, stops) {
  const kept = stops.filter((other) => other !== stop && other.agent === stop.agent).map(({ tool }) => tool);
  confirmThen({ title: `Lift the stop on ${covered(stop)}?`, yes: "Lift the stop", note: FOR_THE_RECORD,
    text: ["Calls will be judged by the policy again, and those that were approved meanwhile will run.",
      kept.length > 0 && h("strong", {}, ` The stop on ${kept.join(", ")} stays on.`)] },
  (note) => change([send(path`/v1/agents/${stop.agent}/unpause`, { tool: stop.tool, note, keep_tools: true })]));
}

/** @type {(status: ServerStatus, session: Session) => HTMLElement} */
export const stopBanners = ({ stops, agents }, session) => h("div", {}, stops.map((stop) => {
  const isUnderAgents = stop.tool !== "" && stops.some(({ agent, tool }) => agent === stop.agent && !tool);
  const canLift = isAdmin(session) && !isUnderAgents && agents.some(({ name }) => name === stop.agent);
  return h("div", "banner bad", icon("halt"),
    h("p", {}, h("strong", {}, "Stopped: ", theirs(covered(stop)), ". "), theirs(stop.by || "Somebody"), " at ", time(stop.at),
      stop.note ? [": “", theirs(stop.note), "”"] : ".", !isAdmin(session) && " An admin can lift it."),
    canLift && h("button", { class: "small", onclick: () => lift(stop, stops) }, "Lift", h("span", "unseen", ` the stop on ${covered(stop)}`)));
}));
