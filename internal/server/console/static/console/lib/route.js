import { h } from "./dom.js";

/** @returns {Route} */
export function currentRoute() {
  const [, section = "", id = "", query = ""] = location.hash.match(/^#\/([^/?]*)\/?([^?]*)\??(.*)$/) ?? [];
  // As a query, a bad escape is left as it is, where decodeURIComponent would throw.
  return { section: section || "approvals", id: new URLSearchParams(`id=${id}`).get("id") ?? "", query: new URLSearchParams(query) };
}

/**
 * @param {string} section
 * @param {Record<string, string>} query those that are empty are left out
 */
export function href(section, id = "", query = {}) {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value)).toString();
  return `#/${section}${id && `/${encodeURIComponent(id)}`}${search && `?${search}`}`;
}

/** @type {(label: string, choices: {label: string, href: string, current: boolean}[]) => HTMLElement} */
export const tabs = (label, choices) =>
  h("nav", { class: "tabs", "aria-label": label }, choices.map((choice) => h("a", { href: choice.href, "aria-current": choice.current && "page" }, choice.label)));

/** @type {(title: string, hint: Child, ...tools: Child[]) => HTMLElement} */
export const pageHead = (title, hint, ...tools) =>
  h("header", "page-head", h("div", {}, h("h1", { tabindex: -1 }, title), h("p", "soft", hint)), h("div", "buttons", tools));
