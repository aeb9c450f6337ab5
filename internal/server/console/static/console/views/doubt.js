// A write that got no clear answer. A person looks, and says what happened.

import { path } from "../lib/api.js";
import { confirmed } from "../lib/confirm.js";
import { fill, h, redraw } from "../lib/dom.js";
import { keepFresh } from "../lib/live.js";
import { action, alerts, callout, card, theirs } from "../lib/parts.js";
import { href } from "../lib/route.js";
import { detailHead } from "../lib/split.js";
import { get, send } from "../lib/staff.js";
import { callBadge, ending, reviewLine } from "../lib/status.js";
import { argumentTable } from "../lib/values.js";

/** @type {View} */
export async function doubtView({ root, route, signal }) {
  const [body, problems] = [h("div", "stack"), alerts()];
  /** @type {(happened: boolean, label: string, text: string) => HTMLElement} */
  const resolve = (happened, label, text) => action(label, "", problems, async () => {
    const sure = await confirmed({ title: `${label}?`, text, yes: label, noted: true });
    if (sure) await send(path`/v1/calls/${route.id}/resolve`, { happened, note: sure.note }).finally(reload);
  });
  const reload = await keepFresh(signal, (notice) => notice.call === route.id, async () => {
    /** @type {Call & {run: string}} */
    const call = await get(path`/v1/calls/${route.id}`);
    /** @type {Run} */
    const run = await get(path`/v1/runs/${call.run}`);
    const inDoubt = call.status === "in_doubt";
    redraw(body,
      detailHead([call.tool, run.principal && [" for ", theirs(run.principal)]], callBadge(ending(call)), `Agent ${run.agent}`,
        run.state === "cancelled" && "Its run was cancelled", h("a", { href: href("runs", call.run) }, "See the whole run")),
      inDoubt && callout("bad", "doubt", h("p", "strong", "This was sent, and no clear answer came back."), call.error && h("p", {}, theirs(call.error)),
        h("p", "hint", "Look in the system that it was sent to. Until somebody says what happened, calls that need the same lock are denied.")),
      card("What was sent", argumentTable(call.args, call.origins)),
      call.reviews && card("Who decided", call.reviews.map(reviewLine)),
      inDoubt && card("What did you find?", h("div", "buttons",
        resolve(true, "It happened", "It is recorded as done, and is not sent again."),
        resolve(false, "It did not happen", "It is recorded as having changed nothing, so the agent may propose it again."))));
  });
  fill(root, body, problems);
}
