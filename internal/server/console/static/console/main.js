// Signs in, and shows the view that the address names.

import { request } from "./lib/api.js";
import { fill, h } from "./lib/dom.js";
import { empty, failure } from "./lib/parts.js";
import { currentRoute } from "./lib/route.js";
import { refreshStatus } from "./lib/server-status.js";
import { speakAs } from "./lib/staff.js";
import { frame, SECTIONS } from "./views/frame.js";
import { signIn, signInView } from "./views/sign-in.js";

/** The other tabs share the cookie, so they are told when it changes. */
const tabs = new BroadcastChannel("session");
const visit = new AbortController();

/** Loads the page afresh, so that nothing of one person's session can reach the next. */
function startOver(notice = "", address = location.hash) {
  if (visit.signal.aborted) return;
  visit.abort();
  fill(document.body);
  history.replaceState({ notice }, "", location.pathname + address);
  tabs.postMessage("changed");
  location.reload();
}

async function start() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  let notice = history.state?.notice ?? "";
  history.replaceState(null, "", location.pathname + (key === null ? location.hash : "#/approvals"));
  if (key !== null) {
    notice = await signIn(key);
    tabs.postMessage("changed");
  }
  /** @type {Session | null} */
  const session = notice ? null : await request("/console/api/session");
  if (!session) return signInView(notice, startOver);
  speakAs(session);
  const { signal } = visit;
  addEventListener("signedout", () => startOver("Your session has ended. Sign in again."));
  tabs.addEventListener("message", () => refreshStatus().catch(() => {})); // A refusal is the event above.
  navigate(frame(session, signal, () => startOver("", "")), session, signal);
}

/** @type {(main: HTMLElement, session: Session, signal: AbortSignal) => void} */
function navigate(main, session, signal) {
  /** @type {{view?: View, leaving: AbortController, move?: void | ((route: Route) => void)} | undefined} */
  let shown;
  const show = async () => {
    const route = currentRoute();
    const section = SECTIONS.find(({ names }) => names.includes(route.section));
    document.title = `${section?.label ?? "Not found"} · bridle`;
    if (shown?.move && shown.view === section?.view) return shown.move(route);
    const [before, root] = [shown, h("div", "view")];
    before?.leaving.abort();
    const now = (shown = /** @type {NonNullable<typeof shown>} */ ({ view: section?.view, leaving: new AbortController() }));
    fill(main, root);
    if (!section) return fill(root, empty("doubt", "There is no such page", h("a", { href: "#/approvals" }, "Go to the inbox")));
    now.move = await section.view({ root, route, session, signal: AbortSignal.any([signal, now.leaving.signal]) })
      .catch((error) => fill(root, h("div", "page", failure(error))));
    if (before && !root.contains(document.activeElement)) root.querySelector("h1")?.focus({ preventScroll: true });
  };
  addEventListener("hashchange", show, { signal });
  show();
}

// This listener is the first, so no view reads a key in the address.
addEventListener("hashchange", () => location.hash.startsWith("#key=") && startOver());
start().catch((error) => fill(document.body, h("main", "sign-in", failure(error))));
