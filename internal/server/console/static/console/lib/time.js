import { h } from "./dom.js";

/** @type {[number, string][]} */
const UNITS = [[86400, "d"], [3600, "h"], [60, "min"]];

/** @param {number} seconds */
export function duration(seconds) {
  const [size, unit] = UNITS.find(([size]) => seconds >= size) ?? [1, "s"];
  return `${Math.round(seconds / size)} ${unit}`;
}

/**
 * The time of day, with the date unless it is today.
 * @param {string} at
 */
export function clock(at, seconds = false) {
  const date = new Date(at);
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString([], { ...(!today && { month: "short", day: "numeric" }), hour: "numeric", minute: "2-digit", ...(seconds && { second: "2-digit" }) });
}

/** @param {string} at */
export const time = (at, seconds = false) => h("time", { datetime: at, title: new Date(at).toString() }, clock(at, seconds));
