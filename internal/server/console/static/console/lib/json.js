// JSON that keeps every digit: JSON.parse alone would round a 19-digit id.

import { INVISIBLE } from "./text.js";

/** A number as it was written. */
export class Digits {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }
}

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?|-?\d[\d.eE+-]*/g;
const UNCLEAR = new RegExp(`${INVISIBLE}|(?! )\\p{Zs}`, "gu");

/**
 * @param {string} text
 * @returns {Json}
 */
export function parse(text) {
  JSON.parse(text); // so that a mistake is reported in the text as it was written
  // Strings and long numbers both travel as strings, told apart by a first letter.
  const tagged = text.replace(TOKEN, (token, colon) => {
    if (token.startsWith('"')) return colon ? token : `"s${token.slice(1)}`;
    return String(Number(token)) === token ? token : `"n${token}"`;
  });
  return JSON.parse(tagged, (_, value) => {
    if (typeof value !== "string") return value;
    return value.startsWith("s") ? value.slice(1) : new Digits(value.slice(1));
  });
}

/**
 * @param {unknown} value
 * @returns {value is Fields}
 */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Digits);

/**
 * Writes indented JSON, with whatever cannot be seen as an escape.
 * @param {unknown} value
 * @returns {string}
 */
export function stringify(value, indent = "") {
  if (value instanceof Digits) return value.text;
  const inner = `${indent}  `;
  /** @type {(open: string, parts: string[], close: string) => string} */
  const block = (open, parts, close) => (parts.length ? `${open}\n${inner}${parts.join(`,\n${inner}`)}\n${indent}${close}` : open + close);
  if (Array.isArray(value)) return block("[", value.map((item) => stringify(item, inner)), "]");
  if (isObject(value)) return block("{", Object.entries(value).map(([name, item]) => `${stringify(name)}: ${stringify(item, inner)}`), "}");
  return JSON.stringify(value ?? null).replace(UNCLEAR, (character) =>
    character.split("").map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`).join(""));
}
