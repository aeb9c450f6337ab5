// An agent's file, in plain words.

import { path } from "../lib/api.js";
import { h, redraw } from "../lib/dom.js";
import { keepFresh } from "../lib/live.js";
import { badge, callout, card } from "../lib/parts.js";
import { href, pageHead, tabs } from "../lib/route.js";
import { onStatus, refreshStatus } from "../lib/server-status.js";
import { get } from "../lib/staff.js";
import { time } from "../lib/time.js";

/** @type {Record<string, Parameters<typeof badge>>} */
const TIERS = { write: ["wait", "edit", "Changes things"], read: ["plain", "info", "Only reads"], deny: ["bad", "stop", "Forbidden"] };
/** @type {Record<string, Tone>} */
const TONES = { allows: "good", "asks an approver": "wait", "asks the user": "wait", denies: "bad" };
const RULE = /^((?:Guard |Quota )?\S+) (allows|asks an approver|asks the user|denies) (.*)$/s;

/** @param {string} text */
const withCode = (text) => text.split(/(`[^`]+`|\{\{.*?\}\})/).map((part, i) => (i % 2 ? h("code", {}, part.replace(/^`|`$/g, "")) : part));

/** @param {string} sentence */
function line(sentence) {
  const [, id, verb, rest] = sentence.match(RULE) ?? [];
  return id ? h("li", "rule", h("code", {}, id), " ", h("span", `chip ${TONES[verb]}`, verb), " ", h("span", {}, withCode(rest))) : h("li", {}, withCode(sentence));
}

/** @param {AgentLine} agent */
export const brokenReload = ({ name, problem }) =>
  problem && callout("bad", "warning", h("p", "strong", `The changed file of ${name} does not load, so the version before it stays in force.`), h("pre", {}, problem));

/** @param {Explanation} policy */
function explanation(policy) {
  const order = Object.keys(TIERS);
  return [
    policy.warnings?.map((warning) => callout("wait", "warning", withCode(warning))),
    policy.unasked.length > 0 && card("With nobody asked, a hijacked model could", h("ul", "says", policy.unasked.map(line))),
    policy.asked.length > 0 && card("Who is asked", h("ul", "says", policy.asked.map(line))),
    card("In general", h("ul", "says", policy.summary.map(line))),
    policy.tools.toSorted((a, b) => order.indexOf(a.tier) - order.indexOf(b.tier)).map((tool) =>
      card(h("span", "line spread", h("code", {}, tool.name), badge(...TIERS[tool.tier])), h("ul", "says", tool.says.map(line)))),
    h("p", "hint", "Decisions cite this version as ", h("code", "hash", policy.digest)),
  ];
}

/** @type {View} */
export async function policyView({ root, route, signal }) {
  const { agents } = await refreshStatus();
  const name = route.id || agents[0].name;
  const [trouble, news, body] = [h("div", { class: "stack", role: "alert" }), h("div", { class: "stack", role: "status" }), h("div", "stack")];
  let digest = "";
  const reload = await keepFresh(signal, () => false, async () => {
    /** @type {Explanation} */
    const policy = await get(path`/console/api/policies/${name}`);
    if (digest && digest !== policy.digest) redraw(news, callout("work", "info", "The file has changed. Since ", time(new Date().toISOString()), " this page shows the new version."));
    digest = policy.digest;
    redraw(body, explanation(policy));
  });
  onStatus(signal, (status) => {
    const agent = status.agents.find((one) => one.name === name);
    redraw(trouble, agent && brokenReload(agent));
    if (agent?.policy !== digest) reload();
  });
  root.append(h("div", "page stack",
    pageHead("Policy", ["What ", h("strong", {}, name), " may do, in the version now in force. The first rule that holds decides."],
      agents.length > 1 && tabs("Agents", agents.map((agent) => ({ label: agent.name, href: href("policy", agent.name), current: agent.name === name })))),
    trouble, news, body));
}
