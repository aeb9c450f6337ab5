// The ledger's codes, in words.

import { h } from "./dom.js";
import { sentence, words } from "./text.js";

/** @type {Record<string, string | undefined>} */
const SENTENCES = {
  no_usable_results: "The search of the documents found nothing to answer from.",
  below_threshold: "Nothing in the documents matched the question closely enough.",
  forbidden_action: "This is something that the agent is forbidden to do.",
  unknown_tool: "The model asked for a tool that does not exist.",
  invalid_arguments: "The arguments did not fit the tool.",
  tool_rejected: "The model made more calls than its limits allow.",
  locked: "The customer is locked out after repeated violations.",
  never_happened: "It claimed something that was not done.",
  false_refusal: "It said that something was refused, which was not.",
  wrong_method: "It named the wrong method.",
  wrong_amount: "It named the wrong amount.",
  nobody_asked: "It said that a person had been asked, and nobody had.",
  outcome_unstated: "It did not say what came of the call.",
  unretrieved_source: "It cited a source that had not been retrieved.",
};

/** What is no code is a sentence already. @param {string} code */
export const explain = (code) => SENTENCES[code] ?? (/^[a-z]+(_[a-z]+)+$/.test(code) ? sentence(words(code)) : code);

/** The gate's own rules, and the refusals that come before any rule. @type {Record<string, string | undefined>} */
const OWN_RULES = {
  default: "the default", tainted: "the check on outside text", bind: "the policy's own arguments", lock: "another write's lock",
  in_doubt: "a write in doubt", repeat: "the check for repeats", paused: "the emergency stop", stale_approval: "the check that an approval still fits",
  unknown_tool: "the list of tools", forbidden_action: "a forbidden tool", invalid_arguments: "the tool's parameters",
  tool_rejected: "the limit on calls", locked: "a lockout",
};

/** @type {(rule: string) => Child} */
export const ruleName = (rule) => OWN_RULES[rule] ?? (rule.startsWith("fact:") ? `the look-up of ${words(rule.slice("fact:".length))}` : ["rule ", h("code", {}, rule)]);

/** Why a run has stopped short. @type {Record<string, string | undefined>} */
export const STOPS = {
  step_limit: "Out of steps", token_limit: "Out of tokens", time_limit: "Out of time", cost_limit: "Over its budget",
  loop: "Went in circles", refused: "The model refused",
};
