// The customer's turns with the agent, kept up to date. Earlier conversations stay, since a manager may yet decide in one.

import { hasStatus, path } from "../console/lib/api.js";
import { h, redraw } from "../console/lib/dom.js";
import { action, alerts, empty } from "../console/lib/parts.js";
import { ask, post } from "./customer.js";
import { say } from "./phrases.js";
import { canChange, isWorking, questionOf, turn } from "./turn.js";

export class Thread {
  /** The conversation that the next message joins, or "" for a new one. */
  conversation = "";
  /** @type {Map<string, {run: CustomerRun, element: HTMLElement}>} */
  #turns = new Map();
  #list = h("div", { class: "turns", role: "log", "aria-label": say("conversation") });
  #welcome = empty("inbox", say("welcome"), say("welcomeHint"));
  #fresh = h("p", { class: "divider", role: "status", hidden: true }, say("newConversation"));
  #problems = alerts();
  #cursor = "";
  #earlier = action(say("earlier"), "small", this.#problems, () => this.#loadPage());
  #timer = 0;
  #isActing = false;
  #page;
  element = h("div", { class: "thread", tabindex: 0 }, h("div", "column", this.#earlier, this.#problems, this.#welcome, this.#list, this.#fresh));

  /** @param {{seen: (run: CustomerRun) => void, pressed: () => void, report: (error: unknown) => void}} page */
  constructor(page) {
    this.#page = page;
  }

  /** The requests whose question is on this page. A yes that is typed or spoken here answers no other. */
  shownRequests() {
    return [...this.#turns.values()].flatMap(({ run }) => questionOf(run));
  }

  /** @type {import("./turn.js").Controls} */
  #controls = {
    answer: (requests, verb) => this.#act(requests.map((id) => path`/v1/approvals/${id}/${verb}`)),
    withdraw: (run) => this.#act([path`/v1/runs/${run}/cancel`]),
  };

  /** Carries out the press of a button, and shows the run only when all of it is done. @param {string[]} urls */
  async #act(urls) {
    if (this.#isActing) return;
    this.#isActing = true;
    this.#page.pressed();
    /** @type {CustomerRun | undefined} */
    let run;
    try {
      for (const url of urls) run = await post(url, {});
    } catch (error) {
      this.#page.report(hasStatus(error, 409) && !run ? say("closed") : error);
    }
    this.#isActing = false;
    if (run) this.#show(run, "append");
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
    this.#turns.get(run.run)?.element.scrollIntoView({ block: "end" }); // A yes is answered with an earlier turn.
  }

  /** @type {(run: CustomerRun, where: "append" | "prepend") => void} */
  #show(run, where) {
    const atEnd = this.element.scrollHeight - this.element.scrollTop - this.element.clientHeight < 40;
    const element = this.#turns.get(run.run)?.element ?? h("div", "turn");
    this.#turns.set(run.run, { run, element });
    redraw(element, turn(run, this.#controls));
    if (!element.parentNode) this.#list[where](element);
    this.#welcome.hidden = true;
    if (atEnd) this.element.scrollTop = this.element.scrollHeight;
    this.#page.seen(run);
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
        // What was read before the customer's latest answer must not bring its question back.
        const isCurrent = !this.#isActing && open.every((before) => this.#turns.get(before.run)?.run === before);
        if (isCurrent) for (const run of runs) this.#show(run, "append");
        else this.#watch();
      } catch (error) {
        if (hasStatus(error, 401) || hasStatus(error, 404)) this.#page.report(error);
        else this.#watch();
      }
    }, open.some(isWorking) ? 400 : 2000);
  }
}
