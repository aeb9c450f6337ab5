// A list whose rows hold still. A row changes in place, and new ones wait behind a button.

import { fill, h, redraw } from "./dom.js";

/** @typedef {{key: string, href: string, top: Child, status: Child, bottom: Child, at: Child, closed?: boolean}} Row */

const PARTS = /** @type {const} */ (["top", "at", "bottom", "status"]);

export class SteadyList {
  #list = h("ul", "rows");
  /** @type {Map<string, HTMLElement>} */
  #links = new Map();
  /** @type {Row[]} */
  #latest = [];
  #selected = "";
  #placeholder;
  /** It keeps its room while there is nothing new. */
  button = h("button", { type: "button", class: "arrivals small primary idle", onclick: () => this.#admit() });
  element = h("div", {}, this.#list);

  /** @param {HTMLElement} placeholder what an empty list shows */
  constructor(placeholder) {
    this.#placeholder = placeholder;
  }

  /**
   * Shows these rows and no others.
   * @param {Row[]} rows
   */
  reset(rows) {
    this.#links.clear();
    fill(this.#list);
    this.append(rows);
    this.sync(rows);
  }

  /** @param {Row[]} rows */
  append(rows) {
    for (const row of rows.filter(({ key }) => !this.#links.has(key))) {
      const link = h("a", { class: "row", "data-key": row.key });
      this.#links.set(row.key, link);
      this.#list.append(h("li", {}, link));
      this.update(row);
    }
    this.select(this.#selected);
    if (this.#links.size > 0) this.#placeholder.remove();
    else this.element.append(this.#placeholder);
  }

  /**
   * Takes in how things stand now, moving nothing.
   * @param {Row[]} rows
   */
  sync(rows) {
    this.#latest = rows;
    if (this.#links.size === 0) this.append(rows);
    rows.forEach((row) => this.update(row));
    const arrivals = rows.filter(({ key }) => !this.#links.has(key)).length;
    this.button.textContent = `${arrivals} new`;
    this.button.classList.toggle("idle", arrivals === 0);
  }

  /** @param {Row} row */
  update(row) {
    const link = this.#links.get(row.key);
    if (!link) return;
    link.setAttribute("href", row.href);
    link.classList.toggle("closed", Boolean(row.closed));
    // A row may be drawn again, so the list takes copies of its nodes.
    redraw(link, PARTS.map((part) => h("span", part, row[part]).cloneNode(true)));
  }

  /** @param {string} key */
  select(key) {
    this.#selected = key;
    this.#links.forEach((link, own) => (link.ariaCurrent = own === key ? "true" : null));
  }

  /** @param {string} key */
  has(key) {
    return this.#links.has(key);
  }

  /** Opens the row so many places on from the selected one, or the first. @param {number} by */
  step(by) {
    const keys = [...this.#links.keys()];
    this.#follow(keys[this.has(this.#selected) ? keys.indexOf(this.#selected) + by : 0]);
  }

  /** Opens the first row after the selected one that is not closed, going round, and then to new ones. */
  stepToOpen() {
    const keys = [...this.#links.keys()];
    const at = keys.indexOf(this.#selected);
    const next = [...keys.slice(at + 1), ...keys.slice(0, Math.max(at, 0))].find((key) => !this.#links.get(key)?.classList.contains("closed"));
    if (!next) this.append(this.#latest);
    this.sync(this.#latest);
    this.#follow(next ?? this.#latest.find(({ key }) => !keys.includes(key))?.key);
  }

  /** @param {string | undefined} key */
  #follow(key) {
    const link = this.#links.get(key ?? "");
    link?.scrollIntoView({ block: "nearest" });
    link?.click();
  }

  #admit() {
    const first = this.#latest.find(({ key }) => !this.#links.has(key));
    this.reset(this.#latest);
    this.#links.get(first?.key ?? "")?.focus();
  }
}
