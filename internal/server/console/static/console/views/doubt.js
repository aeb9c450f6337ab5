// A write that got no clear answer. A person looks, and says what happened.

import { path } from "../lib/api.js";
import { confirmThen, FOR_THE_RECORD } from "../lib/confirm.js";
import { h, redraw } from "../lib/dom.js";
import { keepFresh } from "../lib/live.js";
import { callout, card, forWhom, theirs } from "../lib/parts.js";
import { href } from "../lib/route.js";
import { detailHead } from "../lib/split.js";
import { get, send } from "../lib/staff.js";
import { callBadge, cancelledLine, ending, reviewLine } from "../lib/status.js";
import { time } from "../lib/time.js";
import { argumentTable, quotation } from "../lib/values.js";

/** @type {InboxItem} */
export async function doubtView({ root, route, signal }, decided) {
  const body = root.appendChild(h("div", "stack"));
  let run = "";
  const reload = await keepFresh(signal, (notice) => !run || notice.run === run, async () => {
    /** @type {CallPage} */
    const page = await get(path`/console/api/calls/${route.id}`);
    const { call, message, cancelled } = page;
    const [inDoubt, what] = [call.status === "in_doubt", [theirs(call.says ?? call.tool), forWhom(page.principal, page.claimed)]];
    /** @type {(happened: boolean, label: string, meaning: string) => HTMLElement} */
    const resolve = (happened, label, meaning) => h("button", { onclick: () => confirmThen(
      { title: `${label}?`, text: [h("strong", {}, theirs(call.says ?? call.tool)), forWhom(page.principal), ". ", meaning], yes: label, note: FOR_THE_RECORD },
      (note) => send(path`/v1/calls/${route.id}/resolve`, { happened, note }).finally(reload).then(() => signal.aborted || decided())) }, label);
    run = page.run;
    redraw(body,
      detailHead(what, callBadge(ending(call)), call.tool, `Agent ${page.agent}`, ["Sent at ", time(page.decided_at, true)],
        h("a", { href: href("runs", run) }, "See the whole run")),
      message && quotation(message),
      inDoubt && callout("bad", "doubt", h("p", "strong", "This was sent, and no clear answer came back."), call.error && h("p", {}, theirs(call.error)),
        h("p", "hint", "Look in the system that it was sent to. Until somebody says what happened, calls that need the same lock are denied.")),
      card("What was sent", argumentTable(call.args, call.origins)),
      (call.reviews || cancelled) && card("Who decided", call.reviews?.map(reviewLine), cancelledLine(cancelled)),
      inDoubt && card("What did you find?", h("div", "buttons decides",
        resolve(true, "It happened", "It is recorded as done, and is not sent again."),
        resolve(false, "It did not happen", "It is recorded as having changed nothing, so the agent may propose it again."))));
  });
}
