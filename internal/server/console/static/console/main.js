// Signs in, and shows the view that the address names.

import { request } from "./lib/api.js";
import { fill, h } from "./lib/dom.js";
import { empty, failure } from "./lib/parts.js";
import { currentRoute } from "./lib/route.js";
import { frame, SECTIONS } from "./views/frame.js";
import { signIn, signInView } from "./views/sign-in.js";

let visit = new AbortController();

async function start(notice = "") {
  visit.abort();
  const { signal } = (visit = new AbortController());
  try {
    const key = new URLSearchParams(location.hash.slice(1)).get("key");
    if (key !== null) {
      history.replaceState(null, "", `${location.pathname}#/approvals`);
      notice = await signIn(key);
    }
    /** @type {Session | null} */
    const session = notice ? null : await request("/console/api/session");
    if (session) navigate(frame(session, signal, start), session, signal);
    else await signInView(notice, start);
    if (session) addEventListener("signedout", () => start("Your session has ended. Sign in again."), { signal });
  } catch (error) {
    fill(document.body, h("main", "sign-in", failure(error)));
  }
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
    if (before && !root.contains(document.activeElement)) root.querySelector("h1")?.focus();
  };
  addEventListener("hashchange", show, { signal });
  show();
}

// This listener is the first, so a key is out of the address before any view reads it.
addEventListener("hashchange", () => location.hash.startsWith("#key=") && start());
start();
