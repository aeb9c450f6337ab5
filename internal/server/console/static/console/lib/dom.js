// The one way in which the pages make elements. Nothing is ever parsed as markup.

import { visible } from "./text.js";

/** @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => unknown)>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes | string} attributes or just the class
 * @param {Child[]} children
 */
export const h = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes: Attributes | string, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes, ...children) => build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes | string} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(nodes(children));
  return element;
}

/** @param {Child[]} children */
function nodes(children) {
  const all = document.createDocumentFragment();
  for (const child of children) {
    if (Array.isArray(child)) all.append(nodes(child));
    else if (child instanceof Node) all.append(child);
    else if (child || child === 0) all.append(visible(String(child)));
  }
  return all;
}

/** @type {(element: Element, ...children: Child[]) => void} */
export const fill = (element, ...children) => element.replaceChildren(nodes(children));

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();
const FOCUSABLE = "a[href], button, summary, [tabindex]";

/**
 * Like fill, but for live updates: it replaces only the children that have changed, and keeps the focus and what is unfolded.
 * A listener in a child must depend on nothing that the child does not show.
 * @type {(element: Element, ...children: Child[]) => void}
 */
export function redraw(element, ...children) {
  const [before, after] = [[...element.children], [...nodes(children).children]];
  for (const [i, fresh] of after.entries()) {
    drawn.set(fresh, fresh.outerHTML);
    if (!before[i]) element.append(fresh);
    else if (drawn.get(before[i]) !== drawn.get(fresh)) replace(before[i], fresh);
  }
  for (const extra of before.slice(after.length)) extra.remove();
}

/** @type {(old: Element, fresh: Element) => void} */
function replace(old, fresh) {
  const folds = fresh.querySelectorAll("details");
  old.querySelectorAll("details").forEach((fold, i) => folds[i]?.toggleAttribute("open", fold.open));
  const focused = old.contains(document.activeElement) && document.activeElement?.textContent;
  old.replaceWith(fresh);
  const same = focused && [...fresh.querySelectorAll(FOCUSABLE)].find((control) => control.textContent === focused);
  if (same instanceof HTMLElement) same.focus({ preventScroll: true });
}
