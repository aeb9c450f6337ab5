// What surrounds every view.

import { fill, h, redraw } from "../lib/dom.js";
import { holdPresses } from "../lib/hold.js";
import { icon } from "../lib/icons.js";
import { connect, staleSince } from "../lib/live.js";
import { action, alerts, theirs } from "../lib/parts.js";
import { currentRoute } from "../lib/route.js";
import { followStatus, onStatus } from "../lib/server-status.js";
import { isAdmin, send } from "../lib/staff.js";
import { time } from "../lib/time.js";
import { inboxView } from "./inbox.js";
import { ledgerView } from "./ledger.js";
import { overviewView } from "./overview.js";
import { policyView } from "./policy.js";
import { redTeamView } from "./red-team.js";
import { runsView } from "./runs.js";
import { stopBanners, stopButton } from "./stop.js";

/** @type {{label: string, names: string[], icon: import("../lib/icons.js").IconName, view: View, admins?: boolean, wholeStore?: boolean}[]} */
export const SECTIONS = [
  { label: "Inbox", names: ["approvals", "calls", "hand-offs"], icon: "inbox", view: inboxView },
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
  const [main, count, problems] = [h("main", { tabindex: -1 }), h("span", "count"), alerts()];
  const [stops, freshness] = [h("div", { role: "status" }), h("div", { role: "status" })];
  const sections = SECTIONS.filter(({ admins, wholeStore }) => (!admins || isAdmin(session)) && !(wholeStore && session.agents));
  const links = sections.map((section) => h("a", { href: `#/${section.names[0]}` }, icon(section.icon), section.label, section.view === inboxView && count));
  const mark = () => links.forEach((link, i) => (link.ariaCurrent = sections[i].names.includes(currentRoute().section) ? "page" : null));
  addEventListener("hashchange", mark, { signal });
  mark();
  fill(document.body, h("div", "console",
    h("button", { class: "skip", onclick: () => main.focus() }, "Skip to the content"),
    h("div", "side",
      h("header", "brand", h("img", { src: "icon.svg", alt: "", width: 26, height: 26 }), h("span", {}, "bridle")),
      h("nav", { class: "sections", "aria-label": "Sections" }, links),
      stopButton(problems),
      h("section", { class: "account", "aria-label": "Account" }, h("p", {}, h("strong", {}, theirs(session.name ?? "")), h("span", "soft", session.role, session.agents && ` of ${session.agents.join(", ")}`)),
        action("Sign out", "small", problems, () => send("/v1/session", {}, "DELETE").then(() => signedOut())))),
    h("div", "banners", problems, stops, freshness), main));
  followConnection(signal, freshness);
  onStatus(signal, (status) => {
    const before = stops.textContent;
    redraw(count, status.waiting > 0 && h("span", {}, status.waiting.toLocaleString(), h("span", "unseen", " waiting")));
    redraw(stops, stopBanners(status, session));
    if (stops.textContent !== before) holdPresses(); // A banner moves the page.
  });
  followStatus(signal);
  return main;
}

/** Says when the page may no longer be true. @type {(signal: AbortSignal, place: HTMLElement) => void} */
function followConnection(signal, place) {
  let connected = true;
  const show = () => {
    const since = staleSince();
    redraw(place, (since || !connected) && h("div", "banner wait", icon("warning"),
      h("p", {}, since ? ["This page is out of date: it shows how things stood at ", time(since.toISOString(), true), ". "] : "Live updates have stopped. ", "Trying again…")));
  };
  addEventListener("stale", show, { signal });
  connect(signal, (now) => ((connected = now), show()));
}
