// The live reasoning log. Notices hold no text, so the model's words are read from the run's masked rows.

import { path } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { listen } from "../lib/live.js";
import { empty, theirs } from "../lib/parts.js";
import { href } from "../lib/route.js";
import { detailHead } from "../lib/split.js";
import { get } from "../lib/staff.js";
import { answerOf, callBadge, runBadge, verdict } from "../lib/status.js";
import { words } from "../lib/text.js";
import { time } from "../lib/time.js";

const MOST_LINES = 200;
const MOST_READS = 3;

/** @type {(notice: Notice, body?: Fields) => [who: string, ...what: Child[]]} */
function describe(notice, body = {}) {
  /** @param {Json | undefined} value */
  const said = (value) => typeof value === "string" && value !== "" && theirs(value);
  switch (notice.type) {
    case "started": return ["Message", said(body.message) || `to ${notice.agent}`];
    case "replied": return ["Model", said(body.thought) && h("em", {}, said(body.thought), " "), said(body.text) || said(body.problem) || (Boolean(body.calls) && "Proposes a call.")];
    case "decided": return ["Gate", h("code", {}, notice.tool ?? "an unknown tool"), " ", verdict({ ...notice, reason: typeof body.reason === "string" ? body.reason : "" })];
    case "finished": return ["Tool", callBadge(notice.status ?? "")];
    case "reviewed": return [notice.as_user ? "User" : "Review", answerOf({ ...notice, answer: notice.review ?? "" }), said(body.by) && [" by ", said(body.by)]];
    case "asked": return ["Question", "Given out to the user."];
    case "stopped": return ["Run", runBadge(notice)];
    default: return [words(notice.type), said(body.cause)];
  }
}

/** @type {(notice: Notice, body?: Fields) => HTMLElement} */
function line(notice, body) {
  const [who, ...what] = describe(notice, body);
  return h("li", {}, time(notice.at, true), h("strong", {}, who), h("span", {}, what),
    h("a", { href: href("runs", notice.run), title: `Open ${notice.run}` }, h("code", {}, notice.run?.slice(-5))));
}

/** @type {View} */
export async function logView({ root, signal }) {
  const lines = h("ol", { class: "log", "aria-label": "Events, newest first" });
  const quiet = empty("runs", "Listening", "Each message, thought, verdict and result appears here as it is recorded.");
  /** @type {Notice[]} */
  let pending = [];
  let paused = false;
  const pause = h("button", { class: "small", onclick: () => void fill(pause, (paused = !paused) ? "Go on" : "Pause") }, "Pause");
  const held = h("span", "hint");
  fill(root, detailHead("Live log", [held, pause], "Newest first. It holds still while you point at it."), lines, quiet);
  listen(signal, (notice) => notice?.run && notice.type !== "resumed" && notice.reason !== "queued" && (pending = [...pending, notice].slice(-MOST_LINES)));

  const isHeld = () => paused || lines.matches(":hover, :focus-within");
  const flush = async () => {
    const batch = isHeld() ? [] : [...pending];
    // On a busy server only the latest runs are read: the other lines still say what the notice does.
    const runs = [...new Set(batch.map(({ run }) => run ?? ""))].slice(-MOST_READS);
    const pages = await Promise.all(runs.map((run) => /** @type {Promise<LedgerRows>} */ (get(path`/console/api/runs/${run}/rows`)).catch(() => null)));
    const bodies = new Map(pages.flatMap((page) => page?.items ?? []).map((row) => [row.seq, row.body]));
    if (batch.length > 0 && !isHeld()) {
      pending = pending.filter((notice) => !batch.includes(notice));
      quiet.remove();
      lines.prepend(...batch.reverse().map((notice) => line(notice, bodies.get(notice.seq))));
      while (lines.children.length > MOST_LINES) lines.lastElementChild?.remove();
    }
    fill(held, pending.length > 0 && isHeld() && `${pending.length} new`);
    if (!signal.aborted) window.setTimeout(flush, 400);
  };
  flush();
}
