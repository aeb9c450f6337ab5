// The customer's turns with the agent, kept up to date. Earlier conversations stay, since a manager may yet decide in one.

import { hasStatus, path } from "../console/lib/api.js";
import { h, redraw } from "../console/lib/dom.js";
import { action, alerts, empty } from "../console/lib/parts.js";
import { ask } from "./customer.js";
import { canChange, isWorking, turn } from "./turn.js";

export class Thread {
  /** The conversation that the next message joins, or "" for a new one. */
  conversation = "";
  /** @type {Map<string, {run: CustomerRun, element: HTMLElement}>} */
  #turns = new Map();
  #list = h("div", { class: "turns", role: "log", "aria-label": "Conversation" });
  #welcome = empty("inbox", "How can we help?", "Write a message below.");
  #fresh = h("p", { class: "divider", role: "status", hidden: true }, "New conversation");
  #problems = alerts();
  #cursor = "";
  #earlier = action("Show earlier messages", "small", this.#problems, () => this.#loadPage());
  #timer = 0;
  #report;
  #seen;
  element = h("div", { class: "thread", tabindex: 0 }, h("div", "column", this.#earlier, this.#problems, this.#welcome, this.#list, this.#fresh));

  /**
   * @param {(run: CustomerRun) => void} seen
   * @param {(error: unknown) => void} report
   */
  constructor(seen, report) {
    this.#seen = seen;
    this.#report = report;
  }

  beginAnew() {
    this.conversation = "";
    this.#fresh.hidden = this.#turns.size === 0;
    this.#fresh.scrollIntoView();
  }

  /** Takes up the customer's latest conversation. */
  async restore() {
    await this.#loadPage();
    const [latest] = this.#turns.values();
    this.conversation = latest?.run.conversation ?? "";
  }

  async #loadPage() {
    /** @type {Listed<CustomerRun>} */
    const { items, next } = await ask(path`/v1/runs?limit=20&cursor=${this.#cursor || 0}`);
    this.#earlier.hidden = !(this.#cursor = next ?? "");
    for (const run of items) if (run.message) this.#show(run, "prepend"); // One with none is another program's call.
  }

  /** @param {CustomerRun} run */
  add(run) {
    this.#fresh.hidden = true;
    this.conversation = run.conversation;
    this.#show(run, "append");
    this.element.scrollTop = this.element.scrollHeight;
  }

  /** @type {(run: CustomerRun, where: "append" | "prepend") => void} */
  #show(run, where) {
    const atEnd = this.element.scrollHeight - this.element.scrollTop - this.element.clientHeight < 40;
    const element = this.#turns.get(run.run)?.element ?? h("div", "turn");
    this.#turns.set(run.run, { run, element });
    redraw(element, turn(run));
    if (!element.parentNode) this.#list[where](element);
    this.#welcome.hidden = true;
    if (atEnd) this.element.scrollTop = this.element.scrollHeight;
    this.#seen(run);
    this.#watch();
  }

  // A run's event stream ends when it blocks, and a manager may take hours, so the page asks.
  #watch() {
    window.clearTimeout(this.#timer);
    const open = [...this.#turns.values()].map(({ run }) => run).filter(canChange);
    if (open.length === 0) return;
    this.#timer = window.setTimeout(async () => {
      try {
        /** @type {CustomerRun[]} */
        const runs = await Promise.all(open.map(({ run }) => ask(path`/v1/runs/${run}`)));
        for (const run of runs) this.#show(run, "append");
      } catch (error) {
        if (hasStatus(error, 401) || hasStatus(error, 404)) this.#report(error);
        else this.#watch();
      }
    }, open.some(isWorking) ? 400 : 2000);
  }
}
