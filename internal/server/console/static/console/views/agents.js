// The controls: the emergency stop, and principals who are locked out.

import { path } from "../lib/api.js";
import { confirmed } from "../lib/confirm.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { action, badge, callout, card, theirs } from "../lib/parts.js";
import { href } from "../lib/route.js";
import { isAdmin, send } from "../lib/staff.js";

/** @typedef {{session: Session, problems: HTMLElement, reload: () => Promise<void>}} Controls */

/** @param {AgentStatus} agent */
export const brokenReload = ({ name, problem }) =>
  problem && callout("bad", "warning", h("p", "strong", `The changed file of ${name} does not load, so the version before it stays in force.`), h("pre", {}, problem));

/** @param {AgentStatus} agent */
export function pauseWarning({ name, paused, tools }) {
  const stopped = paused ? "every write" : tools.filter((tool) => tool.paused).map((tool) => tool.name).join(", ");
  return stopped && callout("bad", "pause", `The emergency stop is on for ${stopped} of ${name}.`);
}

/** @type {(agent: string, tool: string, paused: boolean, controls: Controls) => Child} */
function stop(agent, tool, paused, { session, problems, reload }) {
  if (paused && !isAdmin(session)) return h("span", "hint", "An admin can unpause it.");
  const [verb, what] = [paused ? "Unpause" : "Pause", tool || `every write of ${agent}`];
  return action([!paused && icon("pause"), verb, h("span", "unseen", ` ${what}`)], "small", problems, async () => {
    const sure = await confirmed({ title: `${verb} ${what}?`, yes: verb, noted: true,
      text: paused ? "Calls will be judged by the policy again." : "Such calls will be denied, in every process, until an admin unpauses them. Reads go on." });
    if (sure) await send(path`/v1/agents/${agent}/${verb.toLowerCase()}`, { tool, note: sure.note }).then(reload);
  });
}

/** @type {(agents: AgentStatus[], controls: Controls) => HTMLElement} */
export const agentsCard = (agents, controls) => card("Agents", h("ul", "controls", agents.map((agent) => [
  h("li", {}, h("span", {}, h("a", { href: href("policy", agent.name) }, agent.name), " ", h("span", "hint", agent.scripted ? "scripted stand-in" : agent.model)),
    agent.paused ? badge("bad", "pause", "Writes paused") : badge("good", "check", "Active"), stop(agent.name, "", agent.paused, controls)),
  !agent.paused && agent.tools.filter(({ tier }) => tier === "write").map((tool) =>
    h("li", "within", h("code", {}, tool.name), tool.paused && badge("bad", "pause", "Paused"), stop(agent.name, tool.name, tool.paused, controls))),
])));

/** @type {(locked: string[], controls: Controls) => HTMLElement} */
export const lockedCard = (locked, { session, problems, reload }) => card("Locked principals",
  locked.length === 0 ? h("p", "soft", "Nobody is locked out.") : h("ul", "controls", locked.map((principal) =>
    h("li", {}, h("a", { href: href("runs", "", { principal }) }, theirs(principal)), badge("bad", "stop", "Locked"),
      isAdmin(session) && !session.agents && action(["Unlock", h("span", "unseen", ` ${principal}`)], "small", problems, async () => {
        const sure = await confirmed({ title: `Unlock ${principal}?`, text: "They start again with a fresh score.", yes: "Unlock", noted: true });
        if (sure) await send("/v1/principals/unlock", { principal, note: sure.note }).then(reload);
      })))));
