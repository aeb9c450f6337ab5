// The live log. Its lines are read from the ledger, so they outlast Back and a reload, and it says where it leaves any out.

import { explain } from "../lib/codes.js";
import { fill, h } from "../lib/dom.js";
import { keepFresh } from "../lib/live.js";
import { empty, theirs } from "../lib/parts.js";
import { href } from "../lib/route.js";
import { detailHead } from "../lib/split.js";
import { get } from "../lib/staff.js";
import { answerOf, callBadge, runBadge, verdict } from "../lib/status.js";
import { counted, words } from "../lib/text.js";
import { time } from "../lib/time.js";

const MOST_LINES = 400;

/** @type {(line: LogLine) => [who: string, ...what: Child[]]} */
function describe(line) {
  const [text, by] = [line.text && theirs(line.text), line.by && [" by ", theirs(line.by)]];
  const ruling = () => [h("code", {}, line.tool ?? "an unknown tool"), " ", verdict({ ...line, reason: line.text })];
  switch (line.type) {
    case "started": return ["Message", text || `A direct call to ${line.agent}`];
    case "replied": return ["Model", line.thought && h("em", {}, theirs(line.thought), " "), text || (line.proposes ? `Proposes ${counted(line.proposes, "call")}.` : "Drafts an answer.")];
    case "decided": return ["Gate", line.verdict === "ask" && line.status === "running" ? [h("code", {}, line.tool), " is checked again, and goes ahead."] : ruling()];
    case "finished": return line.preview ? ["Preview", ruling()] : ["Tool", callBadge(line.status ?? "")];
    case "reviewed": return [line.as_user ? "User" : "Review", answerOf({ ...line, answer: line.review ?? "" }), by];
    case "handed_off": return ["Agent", "Hands the conversation to people: ", text];
    case "staff_replied": return ["Staff", theirs(line.by ?? ""), ": ", text];
    case "handed_back": return ["Staff", "Handed back to the agent", by];
    case "asked": return ["Question", "Given out to the user."];
    case "unreadable": return ["Ledger", h("span", "verdict bad", "This run's receipts cannot be read.")];
    case "stopped": return !text ? ["Run", runBadge(line), by]
      : ["Answer", text, line.withheld && h("p", "withheld", h("strong", "verdict bad", "Withheld, and never sent: "), h("s", {}, theirs(line.withheld)))];
    default: return [words(line.type), line.text && theirs(explain(line.text)), by];
  }
}

/** @type {(line: LogLine, filter: Record<string, string>) => HTMLElement} */
function item(line, filter) {
  const [who, ...what] = describe(line);
  return h("li", {}, line.type === "unreadable" ? h("span") : time(line.at, true), h("strong", {}, who), h("span", {}, what),
    h("a", { href: href("runs", line.run, filter), title: `Open ${line.run}` }, theirs(line.principal || "Unnamed")));
}

/** @param {string} text */
const gap = (text) => h("li", "gap", text);

/** @type {(page: Page, filter: Record<string, string>) => Promise<void>} */
export async function logView({ root, signal }, filter) {
  const { agent, principal } = filter;
  const lines = h("ol", { class: "log", "aria-label": "Events, newest first" });
  const quiet = empty("runs", "Listening", "Each message, thought, verdict and result appears here as it is recorded.");
  /** Newest first. @type {HTMLElement[]} */
  let pending = [];
  let [frozen, from] = [false, ""];
  const held = h("span", "hint");
  const freeze = h("button", { class: "small", onclick: () => void (fill(freeze, (frozen = !frozen) ? "Go on" : "Freeze"), flush()) }, "Freeze");

  /** @param {Element[]} items */
  const bounded = (items) => (items.length > MOST_LINES ? [...items.slice(0, MOST_LINES - 1), gap("Earlier events are not shown. Their runs are in the list.")] : items);

  function flush() {
    if (pending.length > 0 && !frozen && !lines.matches(":hover, :focus-within")) {
      quiet.remove();
      lines.replaceChildren(...bounded([...pending, ...lines.children]));
      pending = [];
    }
    fill(held, pending.length > 0 && `${pending.length} new`);
  }
  for (const leaving of ["pointerleave", "focusout"]) lines.addEventListener(leaving, () => window.setTimeout(flush));

  fill(root, detailHead("Live log", [held, freeze], "Newest first. It holds still while you point at it.", agent && `Agent ${agent}`, principal && ["Customer ", theirs(principal)]), lines, quiet);
  await keepFresh(signal, (notice) => Boolean(notice.run), async () => {
    /** @type {LogPage} */
    const page = await get(`/console/api/log?${new URLSearchParams({ agent, principal, from })}`);
    const fresh = page.lines.filter(({ type, reason }) => type !== "resumed" && reason !== "queued").map((line) => item(line, filter));
    if (page.skipped) fresh.push(gap(from ? "Some events came too fast to be shown here. Their runs are in the list." : "Earlier events are not shown. Their runs are in the list."));
    from = String(page.next || "");
    pending = /** @type {HTMLElement[]} */ (bounded([...fresh, ...pending]));
    flush();
  });
}
