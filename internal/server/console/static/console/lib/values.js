// Arguments, facts and results, exactly.

import { h } from "./dom.js";
import { Digits, isObject, stringify } from "./json.js";
import { fold, table, theirs } from "./parts.js";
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

const MOST_CHARACTERS = 48;

/** @param {Json} value */
const isNumber = (value) => typeof value === "number" || value instanceof Digits;

/** @param {Fields} args */
const numbersFirst = (args) => Object.entries(args).toSorted(([, a], [, b]) => Number(isNumber(b)) - Number(isNumber(a)));

/** The arguments beside a button, numbers first. A long value is cut, visibly: the table has it whole. @param {Json | undefined} args */
export const argumentLine = (args) => isObject(args) && h("p", "argument-line", numbersFirst(args).map(([name, value]) => {
  const text = [...stringify(value).replace(/\n */g, " ")];
  return h("span", {}, h("bdi", "soft", name), " ", text.length > MOST_CHARACTERS ? h("code", { dir: "ltr" }, text.slice(0, MOST_CHARACTERS).join(""), "…") : exact(value));
}));

/**
 * The values that differ, by their paths through any objects.
 * @type {(before: Json | undefined, after: Json | undefined, path?: string) => {path: string, before?: Json, after?: Json}[]}
 */
export function changes(before, after, path = "") {
  if (!isObject(before) || !isObject(after)) {
    return (before === undefined) === (after === undefined) && stringify(before) === stringify(after) ? [] : [{ path, before, after }];
  }
  const [was, now] = [before, after].map((value) => new Map(Object.entries(value)));
  return [...new Set([...was.keys(), ...now.keys()])].flatMap((name) => changes(was.get(name), now.get(name), path ? `${path}.${name}` : name));
}

/**
 * A table of what differs, or null if nothing does.
 * @type {(before: Json | undefined, after: Json | undefined, heading?: string) => HTMLElement | null}
 */
export function difference(before, after, heading = "Argument") {
  const changed = changes(isObject(before) ? before : {}, isObject(after) ? after : {});
  /** @type {(tag: "del" | "ins", value: Json | undefined) => HTMLElement} */
  const side = (tag, value) => (value === undefined ? h("span", "soft", "absent") : h(tag, {}, exact(value)));
  if (changed.length === 0) return null;
  return h("div", "difference", table([heading, "Before", "After"], changed.map((one) => [h("bdi", {}, one.path), side("del", one.before), side("ins", one.after)])));
}

/** A long message is folded, so that it pushes nothing out of sight. @param {string} text */
export function quotation(text) {
  const [characters, opening] = [[...text], [...text].slice(0, 400).join("").split("\n").slice(0, 6).join("\n")];
  if (opening === text) return h("blockquote", {}, theirs(text));
  return h("blockquote", "long", h("p", {}, theirs(opening), "…"), fold(`All ${characters.length.toLocaleString()} characters`, theirs(text)));
}
