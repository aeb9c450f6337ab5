// What the gate says that an approval would do now, on fresh facts.

import { ruleName } from "../lib/codes.js";
import { h } from "../lib/dom.js";
import { stringify } from "../lib/json.js";
import { callout, card, theirs } from "../lib/parts.js";
import { verdict } from "../lib/status.js";
import { sentence } from "../lib/text.js";
import { time } from "../lib/time.js";
import { argumentLine, argumentTable, changes, difference, factList } from "../lib/values.js";

/** @type {(ask: Citation, otherwise?: string) => HTMLElement} */
export const askLine = (ask, otherwise = "A person must approve this.") =>
  h("p", {}, h("strong", {}, theirs(ask.reason || otherwise)), " ", h("span", "chip plain", h("span", {}, ruleName(ask.rule ?? ""))));

/** A check that stopped early has fetched only some of the facts, and the rest have not gone. @type {(before: Fields | undefined, check: Check) => Fields} */
const comparable = (before = {}, { facts = {} }) => Object.fromEntries(Object.entries(before).filter(([name]) => Object.hasOwn(facts, name)));

/** @type {(before: Fields | undefined, check: Check) => ReturnType<typeof changes>} */
export const changedFacts = (before, check) => changes(comparable(before, check), check.facts ?? {});

/** @param {ReturnType<typeof changes>[0]} change */
export const changeInWords = ({ path, before, after }) =>
  `${path} ${before === undefined ? "is new" : after === undefined ? "is gone" : `was ${stringify(before)}, and is ${stringify(after)}`}.`;

/** @param {Check} check */
const hasFinalArguments = (check) => !["denied", "unknown"].includes(check.effect);

/** @type {Record<string, string | undefined>} */
const FURTHER = {
  needs_others: "It will not run yet: somebody else must approve it too.",
  asks_user: "It will not run yet: the user is asked to confirm it.",
  fetches_facts: "Approving lets the gate fetch its facts. The rules judge it after that.",
};

/**
 * What must be read before approving. It stands beside the button, so it is short.
 * @type {(request: Approval, check: Check, isEdit: boolean) => {warnings: HTMLElement[], hint?: string}}
 */
export function cautions(request, check, isEdit) {
  const facts = isEdit ? [] : changedFacts(request.facts, check);
  const args = isEdit || !hasFinalArguments(check) ? [] : changes(request.args, check.args);
  const unknown = isEdit ? "The gate will refuse the edit, or ask again and show what it made of it." : "It runs only if it is still exactly as shown.";
  const warnings = [
    check.effect === "denied" && callout("bad", "stop", h("strong", {}, isEdit ? "The gate would refuse this edit: " : "Approving would not make it run: "), verdict(check)),
    check.effect === "unknown" && callout("wait", "warning", h("strong", {}, "This could not be checked. "), theirs(sentence(check.error ?? "")), " ", unknown),
    check.paused && check.effect !== "denied" && callout("bad", "halt", h("strong", {}, "The emergency stop is on. "), "If you approve, it waits, and runs when the stop is lifted."),
    facts.length + args.length > 0 && callout("wait", "warning", h("strong", {}, "Changed since it was asked: "), theirs([...args, ...facts].map(changeInWords).join(" "))),
  ];
  return { warnings: warnings.filter((warning) => warning !== false), hint: FURTHER[check.effect] };
}

/** The warnings that stand in full above, where a phone or a long message may hide them. @param {Approval} request */
function reminders({ said_since, changed, tainted, claimed }) {
  const lines = [said_since?.length && "The user has written since.", changed?.length && "It has changed since it was last approved.",
    tainted && "The model had read an outsider's text.", claimed && "The user's name is only claimed."].filter((line) => typeof line === "string");
  return lines.length > 0 && h("p", "verdict wait", lines.join(" "));
}

/** The call in a few lines, which stay beside the buttons. @type {(request: Approval, check: Check | null) => Child} */
export function brief(request, check) {
  const { says, args, asks = [] } = check && hasFinalArguments(check) ? check : request;
  return [h("p", "strong", theirs(says ?? request.says), request.principal && h("span", "soft", " for ", theirs(request.principal))), argumentLine(args),
    asks.map((ask) => h("p", "hint", h("span", "chip plain", h("span", {}, ruleName(ask.rule ?? ""))), " ", theirs(ask.reason ?? ""))), reminders(request)];
}

/** @type {(title: string, facts: Fields | undefined, ...more: Child[]) => Child} */
const factCard = (title, facts = {}, ...more) => Object.keys(facts).length > 0 && card(title, h("div", "stack tight", more, h("div", {}, factList(facts))));

/** The arguments and facts: as they are now if that is known, and otherwise as they were. @type {(request: Approval, check: Check | null) => Child} */
export function evidence(request, check) {
  const isFinal = check !== null && hasFinalArguments(check);
  const changed = isFinal && difference(request.args, check.args);
  return [
    card(isFinal ? "What will run" : "What was asked", isFinal ? argumentTable(check.args ?? null, check.origins ?? {}) : argumentTable(request.args, request.origins),
      changed && [h("h3", "caption changed", "Changed since it was asked"), changed]),
    check?.facts && check.effect !== "unknown"
      ? factCard("Facts that the gate fetched itself", check.facts, h("p", "hint", "Fetched at ", time(check.at, true), ", and again when you approve."),
        difference(comparable(request.facts, check), check.facts, "Changed fact"))
      : factCard("Facts when it was asked", request.facts),
  ];
}

/** @type {(request: Approval, check: Check) => Child} */
export const editVerdict = (request, check) => check.effect !== "unknown" && [
  card("What the gate makes of the edit", h("div", "stack tight", h("p", {}, verdict(check)),
    hasFinalArguments(check) && [h("h3", "caption", "What will run"), argumentTable(check.args ?? null, check.origins ?? {}), difference(request.args, check.args)])),
  factCard("Facts for the edit", check.facts),
];
