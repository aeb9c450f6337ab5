// A list beside the item that is open. On a phone, one or the other.

import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { failure } from "./parts.js";

/**
 * @param {Page} page
 * @param {Child[]} list
 * @returns {(route: Route, back: string, view: View) => Promise<void>} opens a view beside the list
 */
export function split(page, ...list) {
  const detail = h("div", "detail");
  const frame = h("div", "split", h("div", "master", list), detail);
  fill(page.root, frame);
  let leaving = new AbortController();
  let openID = "";
  return async (route, back, view) => {
    leaving.abort();
    leaving = new AbortController();
    const [signal, root, left] = [AbortSignal.any([page.signal, leaving.signal]), h("div", "stack"), openID];
    openID = route.id;
    await view({ ...page, root, route, signal }).catch((error) => fill(root, failure(error)));
    if (signal.aborted) return;
    const wasInside = detail.contains(document.activeElement);
    frame.classList.toggle("opened", route.id !== "");
    fill(detail, route.id && h("a", { class: "back", href: back }, icon("back"), "Back to the list"), root);
    if (route.id !== left) detail.scrollTop = 0;
    let target = null;
    if (route.id) target = root.querySelector(route.id === left && wasInside ? "[aria-current]" : ".detail-head h2");
    else if (left) target = frame.querySelector(`[data-key="${CSS.escape(left)}"]`);
    if (target instanceof HTMLElement) target.focus({ preventScroll: true });
    root.querySelector(".sought")?.scrollIntoView();
  };
}

/** @type {(title: Child, status: Child, ...facts: Child[]) => HTMLElement} */
export const detailHead = (title, status, ...facts) =>
  h("header", "detail-head", h("div", "line", h("h2", { tabindex: -1 }, title), status), h("p", "meta", facts.filter(Boolean).map((fact) => h("span", {}, fact))));
