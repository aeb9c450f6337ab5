// The customer's turns with the agent, kept up to date. Earlier conversations stay, since a manager may yet decide in one.

import { hasStatus, path } from "../console/lib/api.js";
import { h, redraw } from "../console/lib/dom.js";
import { action, alerts, empty } from "../console/lib/parts.js";
import { ask, followRun, post } from "./customer.js";
import { keep, kept } from "./kept.js";
import { makeOutcomeLink, outcomeLinks, readOutcome } from "./outcomes.js";
import { say } from "./phrases.js";
import { poll } from "./poll.js";
import { isWorking, questionOf, turn as partsOf, waitsForOthers } from "./turn.js";

/** @typedef {{run: CustomerRun, element: HTMLElement, draft?: string, stage?: string, isFollowed?: boolean}} Turn */
/** @typedef {{changed: (latest?: CustomerRun) => void, pressed: () => void, report: (error: unknown) => void, reached: () => void}} ChatPage */

/** A run that this page has just started has no time yet, and is the latest. @param {Turn} turn */
const startOf = ({ run }) => (run.started_at ? Date.parse(run.started_at) : Infinity);

export class Thread {
  /** Oldest first. @type {Turn[]} */
  #turns = [];
  #list = h("div", { class: "turns", role: "log", "aria-label": say("conversation") });
  #welcome = empty("inbox", say("welcome"), say("welcomeHint"));
  #fresh = h("p", { class: "divider", role: "status", hidden: true }, say("newConversation"));
  #problems = alerts();
  #cursor = "";
  #earlier = action(say("earlier"), "small", this.#problems, () => this.#loadPage());
  /** The ledger's row up to which the page has caught up. */
  #seq = -1;
  /** Counts what the customer has done, so that nothing read before it brings a question back. */
  #moves = 0;
  #isActing = false;
  #hasExpired = false;
  #lookNow = () => {};
  #page;
  element = h("div", { class: "thread", tabindex: 0 }, h("div", "column", this.#earlier, this.#problems, this.#welcome, this.#list, this.#fresh));

  /** @param {ChatPage} page */
  constructor(page) {
    this.#page = page;
    this.#keepEndInSight();
  }

  /** The latest turn of the conversation that the next message joins, unless that begins a new one. */
  get #current() {
    const latest = this.#turns.at(-1)?.run;
    return latest?.run === kept("anewAfter") ? undefined : latest;
  }

  get conversation() {
    return this.#current?.conversation ?? "";
  }

  /** The requests whose question is on this page. A yes that is typed or spoken here answers no other. */
  shownRequests() {
    return this.#turns.flatMap(({ run }) => questionOf(run));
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
    this.#moves++;
    if (run) this.#show(run);
    this.#lookNow();
  }

  beginAnew() {
    keep("anewAfter", this.#turns.at(-1)?.run.run ?? "");
    this.#showStanding();
    this.#fresh.scrollIntoView({ block: "nearest" });
  }

  /** Loads the customer's latest turns, and keeps up with whatever then happens to any of them, on any device. */
  async restore() {
    this.#seq = /** @type {Changes} */ (await ask("/chat/api/changes")).seq;
    await this.#loadPage();
    this.#lookNow = poll(() => this.#look());
  }

  async #loadPage() {
    /** @type {Listed<CustomerRun>} */
    const { items, next } = await ask(path`/v1/runs?limit=20&cursor=${this.#cursor || 0}`);
    this.#earlier.hidden = !(this.#cursor = next ?? "");
    for (const run of items.toReversed()) if (!this.#find(run.run)) this.#show(run);
  }

  /** Shows the run that a message has just started or answered. @param {CustomerRun} run */
  add(run) {
    this.#moves++;
    if (!this.#find(run.run)) this.#show(run); // Otherwise the page may already have caught up past this.
    this.#find(run.run)?.element.scrollIntoView({ block: "end" }); // A yes is answered with an earlier turn.
    this.#lookNow();
  }

  /** Catches up, and returns whether there can be more to come. */
  async #look() {
    try {
      await (this.#hasExpired ? this.#readOutcomes() : this.#readChanges());
      this.#page.reached();
    } catch (error) {
      this.#page.report(error);
      if (!hasStatus(error, 401)) return true;
      if (this.#hasExpired) return false;
      this.#hasExpired = true;
    }
    return !this.#hasExpired || this.#turns.some(({ run }) => outcomeLinks()[run.run] && run.state !== "done");
  }

  async #readChanges() {
    const moves = this.#moves;
    /** @type {Changes} */
    const { seq, runs } = await ask(path`/chat/api/changes?after=${this.#seq}`);
    if (this.#isActing || moves !== this.#moves) return;
    this.#seq = seq;
    for (const run of runs) this.#show(run);
    for (const turn of this.#turns) {
      this.#follow(turn);
      if (!waitsForOthers(turn.run) || outcomeLinks()[turn.run.run]) continue;
      await makeOutcomeLink(turn.run.run).catch((error) => hasStatus(error, 409) || Promise.reject(error));
      this.#draw(turn);
    }
  }

  async #readOutcomes() {
    for (const [id, { token }] of Object.entries(outcomeLinks())) {
      const known = this.#find(id)?.run;
      if (known && known.state !== "done") this.#show({ ...known, ...(await readOutcome(id, token)), answer: "", approvals: [], waits_for_approver: true });
    }
  }

  /** @param {string} id */
  #find(id) {
    return this.#turns.find(({ run }) => run.run === id);
  }

  /** @param {CustomerRun} run */
  #show(run) {
    if (!run.message) return; // It was refused, or is another program's call.
    const known = this.#find(run.run);
    const turn = known ?? { run, element: h("div", "turn") };
    turn.run = { ...run, started_at: run.started_at ?? turn.run.started_at };
    if (!isWorking(run)) turn.draft = turn.stage = "";
    if (!known) {
      const at = this.#turns.findLastIndex((other) => startOf(other) <= startOf(turn)) + 1;
      this.#list.insertBefore(turn.element, this.#turns[at]?.element ?? null);
      this.#turns.splice(at, 0, turn);
    }
    this.#draw(turn);
    this.#showStanding();
    this.#follow(turn);
  }

  #showStanding() {
    this.#welcome.hidden = this.#turns.length > 0;
    this.#fresh.hidden = this.#turns.length === 0 || !!this.#current;
    this.#page.changed(this.#current);
  }

  /** @param {Turn} shown */
  #draw({ run, element, draft, stage }) {
    element.ariaBusy = String(isWorking(run)); // or a screen reader would begin again at each word
    redraw(element, partsOf(run, this.#controls, { draft, stage, outcomeURL: outcomeLinks()[run.run]?.url }));
  }

  /** Keeps the end in sight, as turns grow or a phone's keyboard opens, for a customer who has not scrolled away from it. */
  #keepEndInSight() {
    const { element } = this;
    let [isAtEnd, top] = [true, 0];
    element.addEventListener("scroll", () => {
      isAtEnd = element.scrollHeight - element.scrollTop - element.clientHeight < 40 || (isAtEnd && element.scrollTop >= top);
      top = element.scrollTop;
    });
    const observer = new ResizeObserver(() => isAtEnd && (element.scrollTop = element.scrollHeight));
    for (const observed of [element, ...element.children]) observer.observe(observed);
  }

  /** Shows a run's answer while it is written. If the stream fails, asking for changes still brings the answer. @param {Turn} turn */
  async #follow(turn) {
    if (turn.isFollowed || this.#hasExpired || !isWorking(turn.run)) return;
    turn.isFollowed = true;
    let draft = "";
    await followRun(turn.run.run, (events) => {
      for (const { type, text = "", stage } of events) {
        draft = type === "reset" ? "" : draft + text;
        turn.stage = stage ?? turn.stage;
      }
      turn.draft = draft;
      this.#draw(turn);
    }).catch(() => {});
    this.#lookNow();
    setTimeout(() => (turn.isFollowed = false), 250); // A run that nothing takes up must not have the page spin.
  }
}
