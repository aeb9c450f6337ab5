// Arguments, facts and results, exactly.

import { h } from "./dom.js";
import { isObject, stringify } from "./json.js";
import { table } from "./parts.js";
import { invisibleMark } from "./text.js";

/**
 * A value as JSON, so that 620 and "620" look different.
 * @param {unknown} value
 */
export const exact = (value) =>
  h("code", { class: "exact", dir: "ltr" }, stringify(value).split(/(\\\\|\\u[0-9a-f]{4})/).map((part, i) => (i % 2 && part.length > 2 ? invisibleMark(part) : part)));

/** @param {unknown} value */
export const exactBlock = (value) => h("pre", {}, exact(value));

/** @type {Record<string, string | undefined>} */
const ORIGINS = { user: "the user's message", policy: "the policy", reviewer: "a reviewer's edit", model: "the model alone" };

/** @param {string} origin */
const originChip = (origin) => h("span", `chip ${origin === "model" ? "wait" : "plain"}`, ORIGINS[origin] ?? `a result of ${origin.replace(/^tool:/, "")}`);

/** @type {(args: Json, origins: Record<string, string[]>) => HTMLElement} */
export function argumentTable(args, origins) {
  if (!isObject(args)) return exactBlock(args);
  if (Object.keys(args).length === 0) return h("p", "soft", "It takes no arguments.");
  const from = new Map(Object.entries(origins));
  return h("div", "arguments", table(["Argument", "Value", "Came from"],
    Object.entries(args).map(([name, value]) => [h("bdi", {}, name), exact(value), from.get(name)?.map(originChip) ?? h("span", "hint", "not traced")])));
}

/** @param {Fields} facts */
export const factList = (facts) =>
  Object.entries(facts).map(([name, fact]) => h("div", "fact", h("h3", "caption", name),
    isObject(fact) ? h("dl", "pairs", Object.entries(fact).map(([key, value]) => h("div", {}, h("dt", {}, key), h("dd", {}, exact(value))))) : exactBlock(fact)));

/**
 * The fields that differ, or null if none does.
 * @type {(before: Json, after: Json) => HTMLElement | null}
 */
export function difference(before, after) {
  const [was, now] = [before, after].map((value) => new Map(isObject(value) ? Object.entries(value) : []));
  const changed = [...new Set([...was.keys(), ...now.keys()])].filter((name) => was.has(name) !== now.has(name) || stringify(was.get(name)) !== stringify(now.get(name)));
  /** @type {(tag: "del" | "ins", value: Json | undefined) => HTMLElement} */
  const side = (tag, value) => (value === undefined ? h("span", "soft", "absent") : h(tag, {}, exact(value)));
  if (changed.length === 0) return null;
  return h("div", "difference", table(["Argument", "Before", "After"], changed.map((name) => [h("bdi", {}, name), side("del", was.get(name)), side("ins", now.get(name))])));
}
