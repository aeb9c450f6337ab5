// A conversation that the agent has given to people. They reply under their own names, and hand it back.

import { path } from "../lib/api.js";
import { confirmThen, FOR_THE_RECORD } from "../lib/confirm.js";
import { fill, h, redraw } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { shortcuts } from "../lib/keys.js";
import { keepFresh } from "../lib/live.js";
import { action, alerts, callout, forWhom, theirs } from "../lib/parts.js";
import { href } from "../lib/route.js";
import { detailHead } from "../lib/split.js";
import { get, send } from "../lib/staff.js";
import { handOffBadge } from "../lib/status.js";
import { time } from "../lib/time.js";
import { quotation } from "../lib/values.js";

/** A reply that is half written stays while the person looks at something else. @type {Map<string, string>} */
const drafts = new Map();

/** @param {Message} message */
const messageLine = ({ from, by, at, text, actions }) => h("div", `message ${from}`,
  h("p", "caption", from === "staff" ? theirs(by || "Staff") : from === "user" ? "The customer" : "The agent", " at ", time(at)),
  text && quotation(text), actions?.map((line) => h("p", "hint", theirs(line))));

/** @type {InboxItem} */
export async function handOffView({ root, route, session, signal }, decided) {
  const [top, history, problems, closed] = [h("div", "stack"), h("div", { class: "stack tight", role: "log" }), alerts(), h("p", "hint")];
  const text = h("textarea", { name: "reply", rows: 2, maxlength: 20000, "aria-label": "Your reply", placeholder: `The customer reads this, from ${session.name}`,
    oninput: () => void drafts.set(route.id, text.value) });
  text.value = drafts.get(route.id) ?? "";
  const showLatest = () => history.lastElementChild?.scrollIntoView({ block: "nearest" });
  const reply = action([icon("send"), "Send the reply"], "primary", problems, async () => {
    const message = text.value;
    if (!message.trim()) return text.focus();
    await send(path`/v1/conversations/${route.id}/reply`, { message }).finally(reload);
    if (text.value === message) drafts.set(route.id, (text.value = ""));
    showLatest();
  });
  const handBack = () => confirmThen({ title: "Hand the conversation back?", yes: "Hand it back", note: FOR_THE_RECORD,
    text: ["The agent answers the customer's next message, and sees what both of you said.", text.value && h("strong", {}, " The reply that you have typed is not sent.")] },
  (note) => send(path`/v1/conversations/${route.id}/hand-back`, { note }).finally(reload).then(() => signal.aborted || decided()));
  const buttons = h("div", "buttons decides", reply, h("button", { onclick: handBack }, "Hand back to the agent"));
  const form = h("div", "card stack tight", text, closed, buttons);
  text.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && !buttons.hidden && reply.click());
  shortcuts(signal, { n: () => text.focus() });

  const reload = await keepFresh(signal, (notice) => notice.conversation === route.id, async () => {
    /** @type {Conversation} */
    const { agent, principal, hand_off, messages } = await get(path`/v1/conversations/${route.id}`);
    redraw(top, detailHead(["Conversation", forWhom(principal, hand_off?.claimed) || " with a guest"], handOffBadge(hand_off), `Agent ${agent}`,
      hand_off && ["Handed over at ", time(hand_off.since)], h("a", { href: href("runs", "", { conversation: route.id }) }, "See its runs")),
    hand_off && callout("wait", "person", h("p", "caption", "The model's summary, which nobody has checked"), theirs(hand_off.summary)));
    const [pane, before] = [root.closest(".detail"), history.childElementCount];
    const wasAtEnd = (history.lastElementChild?.getBoundingClientRect().top ?? 0) < (pane?.getBoundingClientRect().bottom ?? 0);
    redraw(history, messages.map(messageLine));
    if (wasAtEnd && messages.length > before) showLatest(); // It would arrive unseen, behind the form.
    fill(closed, !hand_off && "This has been handed back. What you typed was not sent.");
    buttons.hidden = !hand_off;
    form.hidden = !hand_off && !text.value;
  });
  fill(root, top, history, h("section", { class: "decision docked", "aria-label": "Your reply" }, problems, form));
}
