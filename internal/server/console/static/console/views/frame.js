// What surrounds every view.

import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { connect, keepFresh } from "../lib/live.js";
import { action, alerts, callout, theirs } from "../lib/parts.js";
import { currentRoute } from "../lib/route.js";
import { isAdmin, send } from "../lib/staff.js";
import { changesInbox, inboxView, loadInbox } from "./inbox.js";
import { ledgerView } from "./ledger.js";
import { overviewView } from "./overview.js";
import { policyView } from "./policy.js";
import { redTeamView } from "./red-team.js";
import { runsView } from "./runs.js";

/** @type {{label: string, names: string[], icon: import("../lib/icons.js").IconName, view: View, admins?: boolean, wholeStore?: boolean}[]} */
export const SECTIONS = [
  { label: "Inbox", names: ["approvals", "calls"], icon: "inbox", view: inboxView },
  { label: "Runs", names: ["runs"], icon: "runs", view: runsView },
  { label: "Overview", names: ["overview"], icon: "chart", view: overviewView },
  { label: "Policy", names: ["policy"], icon: "policy", view: policyView },
  { label: "Ledger", names: ["ledger"], icon: "ledger", view: ledgerView, wholeStore: true },
  { label: "Red team", names: ["redteam"], icon: "shield", view: redTeamView, admins: true },
];

/**
 * @type {(session: Session, signal: AbortSignal, signedOut: () => void) => HTMLElement}
 * @returns the place for a view
 */
export function frame(session, signal, signedOut) {
  const [main, count, connection, problems] = [h("main", { tabindex: -1 }), h("span", "count"), h("div", { role: "status" }), alerts()];
  const sections = SECTIONS.filter(({ admins, wholeStore }) => (!admins || isAdmin(session)) && !(wholeStore && session.agents));
  const links = sections.map((section) => h("a", { href: `#/${section.names[0]}` }, icon(section.icon), section.label, section.view === inboxView && count));
  const mark = () => links.forEach((link, i) => (link.ariaCurrent = sections[i].names.includes(currentRoute().section) ? "page" : null));
  addEventListener("hashchange", mark, { signal });
  mark();
  fill(document.body, h("div", "console",
    h("button", { class: "skip", onclick: () => main.focus() }, "Skip to the content"),
    h("header", "brand", h("img", { src: "icon.svg", alt: "", width: 26, height: 26 }), "bridle"),
    h("nav", { class: "sections", "aria-label": "Sections" }, links),
    h("section", { class: "account", "aria-label": "Account" }, h("p", {}, h("strong", {}, theirs(session.name ?? "")), h("span", "soft", session.role, session.agents && ` of ${session.agents.join(", ")}`)),
      action("Sign out", "small", problems, () => send("/v1/session", {}, "DELETE").then(() => signedOut()))),
    main, h("div", "toasts", connection, problems)));
  connect(signal, (connected) => fill(connection, !connected && callout("wait", "warning", "Live updates have stopped. Reconnecting…")));
  keepFresh(signal, changesInbox, async () => {
    const { requests, doubts, more } = await loadInbox();
    const waiting = requests.length + doubts.length;
    fill(count, waiting > 0 && [`${waiting}${more ? "+" : ""}`, h("span", "unseen", " waiting")]);
  }).catch(() => fill(count, "?"));
  return main;
}
