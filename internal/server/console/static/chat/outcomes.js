// A request can wait for longer than the customer's token lasts, so each gets a link that shows its outcome alone.

import { hasStatus, path, request } from "../console/lib/api.js";
import { h, redraw } from "../console/lib/dom.js";
import { alerts, failure } from "../console/lib/parts.js";
import { plainly, post } from "./customer.js";
import { keep, kept } from "./kept.js";
import { say, setLanguage } from "./phrases.js";
import { poll } from "./poll.js";
import { outcomeOf } from "./turn.js";

/** By run. @returns {Record<string, OutcomeLink>} */
export const outcomeLinks = () => JSON.parse(kept("outcomes") || "{}");

/** @param {string} run */
export async function makeOutcomeLink(run) {
  /** @type {OutcomeLink} */
  const made = await post(path`/v1/runs/${run}/outcome-link`, {});
  keep("outcomes", JSON.stringify({ ...outcomeLinks(), [run]: made }));
}

/** @type {(run: string, token: string) => Promise<Outcome>} */
export const readOutcome = (run, token) => request(path`/v1/runs/${run}/outcome`, { credentials: "omit", headers: { Authorization: `Bearer ${token}` } });

/**
 * The page for somebody who has no chat link that still works.
 * @type {(tokens: [run: string, token: string][], hint: () => string) => HTMLElement}
 */
export function outcomesPage(tokens, hint) {
  const [page, problems] = [h("main", "column outcomes stack"), alerts()];
  poll(async () => {
    try {
      const outcomes = await Promise.all(tokens.map(([run, token]) => readOutcome(run, token)));
      setLanguage(outcomes[0].language ?? "");
      document.title = say("outcome");
      redraw(page, h("h1", {}, say("outcome")), outcomes.map((outcome) => h("div", "reply", outcomeOf(outcome))), h("p", "hint", hint()));
      problems.remove();
      return true;
    } catch (error) {
      redraw(problems, failure(hasStatus(error, 401) ? say("outcomeExpired") : plainly(error)));
      page.after(problems);
      return !hasStatus(error, 401) && !hasStatus(error, 404);
    }
  });
  return page;
}
