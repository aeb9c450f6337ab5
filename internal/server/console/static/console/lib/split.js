// A list beside the item that is open. On a phone, one or the other.

import { fill, h } from "./dom.js";
import { holdPresses } from "./hold.js";
import { icon } from "./icons.js";
import { failure } from "./parts.js";

/** How far each list was scrolled, by its address. @type {Map<string, number>} */
const places = new Map();

/** @type {(page: Page, ...list: Child[]) => {open: (route: Route, back: string, view: View) => Promise<void>, returnTo: (address: string) => void}} */
export function split(page, ...list) {
  let [leaving, openID, address] = [new AbortController(), "", ""];
  const [master, detail] = [h("div", "master", list), h("div", "detail")];
  master.addEventListener("scroll", () => master.isConnected && places.set(address, master.scrollTop));
  const frame = h("div", "split", master, detail);
  fill(page.root, frame);

  /** @type {(route: Route, back: string, view: View) => Promise<void>} */
  async function open(route, back, view) {
    leaving.abort();
    leaving = new AbortController();
    const [signal, root, left] = [AbortSignal.any([page.signal, leaving.signal]), h("div", "stack"), openID];
    const backLink = route.id && h("a", { class: "back", href: back }, icon("back"), "Back to the list");
    openID = route.id;
    frame.classList.toggle("opened", route.id !== "");
    // However slow the link, the buttons of the item before are gone at once.
    if (route.id !== left) fill(detail, backLink, h("p", "empty", "Loading…"));
    await view({ ...page, root, route, signal }).catch((error) => fill(root, failure(error)));
    if (signal.aborted) return;
    const wasInside = detail.contains(document.activeElement);
    fill(detail, backLink, root);
    holdPresses();
    let target = null;
    if (route.id) target = root.querySelector(route.id === left && wasInside ? "[aria-current]" : ".detail-head h2");
    else if (left) target = frame.querySelector(`[data-key="${CSS.escape(left)}"]`);
    if (target instanceof HTMLElement) target.focus({ preventScroll: true });
    root.querySelector(".sought")?.scrollIntoView();
  }

  return { open, returnTo: (to) => void (master.scrollTop = places.get((address = to)) ?? 0) };
}

/** @type {(title: Child, status: Child, ...facts: Child[]) => HTMLElement} */
export const detailHead = (title, status, ...facts) =>
  h("header", "detail-head", h("div", "line", h("h2", { tabindex: -1 }, title), status), h("p", "meta", facts.filter(Boolean).map((fact) => h("span", {}, fact))));
