// Shortcuts of one letter. None decides anything by itself, since a person can type with the focus in the wrong place.

import { h } from "./dom.js";
import { holdPresses } from "./hold.js";

/** @type {Map<string, () => void>} */
const bound = new Map();
/** @type {HTMLElement | null} */
let offered = null;

/** @type {(signal: AbortSignal, keys: Record<string, () => void>) => void} */
export function shortcuts(signal, keys) {
  if (signal.aborted) return;
  for (const [key, act] of Object.entries(keys)) {
    bound.set(key, act);
    signal.addEventListener("abort", () => bound.get(key) === act && bound.delete(key));
  }
}

/** Puts the focus on a button until the next key, which presses it if it is Enter. @param {HTMLElement} button */
export function offer(button) {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur(); // The button may be hidden.
  (offered = button).focus();
}

/** @param {[keys: string, meaning: string][]} entries */
export const keyHints = (entries) => h("p", "hint keys", entries.map(([keys, meaning]) => h("span", {}, keys.split(" ").map((key) => h("kbd", {}, key)), meaning)));

addEventListener("keydown", (event) => {
  const from = event.target instanceof HTMLElement ? event.target : document.body;
  if (event.key === "Escape" && from.matches(".detail :is(input, textarea)")) from.blur();
  if (event.key.length > 1 || event.ctrlKey || event.metaKey || event.altKey || from.closest("input, textarea, select, dialog")) return;
  const [act, wasOffered] = [bound.get(event.key), from === offered];
  offered = null;
  if (wasOffered) from.blur();
  if (act || wasOffered) event.preventDefault();
  if (act) act();
  else if (event.key !== " " || wasOffered) holdPresses();
});
