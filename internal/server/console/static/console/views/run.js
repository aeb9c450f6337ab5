// One run: by step, by ledger row, or as JSON.

import { path } from "../lib/api.js";
import { fill, h, redraw } from "../lib/dom.js";
import { stringify } from "../lib/json.js";
import { keepFresh } from "../lib/live.js";
import { alerts, callout, downloadLink, fold, forWhom, theirs } from "../lib/parts.js";
import { href, tabs } from "../lib/route.js";
import { detailHead } from "../lib/split.js";
import { get } from "../lib/staff.js";
import { cancelledLine, reviewLine, runBadge, telling, verdict } from "../lib/status.js";
import { time } from "../lib/time.js";
import { exactBlock } from "../lib/values.js";
import { cancelButton, resumeButton } from "./run-controls.js";
import { filterOf } from "./runs.js";
import { steps } from "./steps.js";
import { verification } from "./verification.js";

const VIEWS = [["", "Steps"], ["rows", "Ledger rows"], ["json", "JSON"]];

/** @type {View} */
export async function runView({ root, route, signal }) {
  const [top, body, problems] = [h("div", "stack"), h("div", "stack"), alerts()];
  const view = route.query.get("view") ?? "";
  /** @param {Record<string, string>} query */
  const here = (query) => href("runs", route.id, { ...filterOf(route.query), ...query });
  let conversation = "";
  /** @type {() => Promise<void>} */
  const again = () => reload();
  const reload = await keepFresh(signal, (notice) => notice.run === route.id || notice.conversation === conversation, async () => {
    /** @type {LedgerRows} */
    const rows = await get(path`/console/api/runs/${route.id}/rows`);
    /** @type {Trajectory | null} */
    const run = rows.items.some((row) => row.fault) ? null : await get(path`/v1/runs/${route.id}/trajectory`);
    conversation = run?.conversation ?? "";
    const unfinished = run && !["done", "cancelled", "failed"].includes(run.state);
    redraw(top, run ? head(run) : detailHead(route.id, null), run && whyNot(run), verification(rows, problems, again),
      run && h("div", "line spread", tabs("Views of the run", VIEWS.map(([name, label]) => ({ label, href: here({ view: name }), current: name === view }))),
        h("div", "buttons decides", resumeButton(run, problems, again), unfinished && cancelButton(run.run, again))));
    if (!run || view === "rows") redraw(body, rows.items.map((row) => ledgerRow(row, here({ view: "rows", entry: String(row.seq) }), route.query.get("entry") === String(row.seq))));
    else redraw(body, view === "json" ? json(run) : steps(run, rows.items));
  });
  fill(root, top, problems, body);
}

/** @param {Trajectory} run */
function head(run) {
  const { input_tokens, output_tokens, estimated, cost } = run.usage;
  return detailHead([run.agent, forWhom(run.principal, run.claimed)], runBadge(run, run.approvals.map(({ who }) => who)),
    h("code", {}, run.run), time(run.started_at),
    h("a", { href: href("runs", run.run, { conversation: run.conversation }) }, `Turn ${run.turn} of its conversation`),
    run.scripted ? "Scripted stand-in, not a language model" : run.model,
    input_tokens + output_tokens > 0 && !run.scripted && `${input_tokens.toLocaleString()} tokens in, ${output_tokens.toLocaleString()} out${estimated ? " (estimated)" : ""}`,
    cost !== undefined && `Cost ${stringify(cost)}`);
}

/** Why the customer did not get what they asked for, before any detail. @param {Trajectory} run */
function whyNot({ calls, cancelled }) {
  const reasons = telling(calls).flatMap((call) => {
    const [ruling, review] = [call.preview ?? call, call.reviews?.at(-1)];
    if (ruling.verdict === "deny") return h("p", {}, h("code", {}, theirs(ruling.tool)), call.preview ? ", in a preview: " : ": ", verdict(ruling));
    return review && ["rejected", "expired"].includes(review.answer) ? reviewLine(review) : [];
  });
  return h("div", "stack", reasons.length > 0 && callout("bad", "stop", reasons), cancelled && callout("plain", "cross", cancelledLine(cancelled)));
}

/** @type {(row: LedgerRow, link: string, sought: boolean) => HTMLElement} */
function ledgerRow(row, link, sought) {
  const body = fold("Body", row.body ? exactBlock(row.body) : h("p", "hint", "It is not shown, because it cannot be read or masked."));
  body.toggleAttribute("open", sought);
  return h("section", `card entry${sought ? " sought" : ""}`,
    h("p", "line", h("a", { href: link }, `Entry ${row.seq}`), h("strong", {}, row.type), h("span", "soft", time(row.ts, true))),
    h("code", "hash", row.hash), row.fault && h("p", "verdict bad", row.fault), body);
}

/** @param {Trajectory} run */
function json(run) {
  return [h("div", "line spread", h("p", "hint", "Sensitive fields are masked."), downloadLink(`${run.run}.json`, run)), exactBlock(run)];
}
