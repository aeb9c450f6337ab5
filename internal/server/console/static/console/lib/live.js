// One stream of the ledger's events, shared by every view.

import { get } from "./staff.js";

/** @type {Set<(notice: Notice | null) => void>} */
const listeners = new Set();

/**
 * Calls back with each notice, and with null whenever some may have been missed.
 * @type {(signal: AbortSignal, listener: (notice: Notice | null) => void) => void}
 */
export function listen(signal, listener) {
  if (signal.aborted) return;
  listeners.add(listener);
  signal.addEventListener("abort", () => listeners.delete(listener));
}

/** @type {(signal: AbortSignal, report: (connected: boolean) => void) => void} */
export function connect(signal, report) {
  /** @type {EventSource | undefined} */
  let source;
  const reopen = () => {
    source?.close();
    // A browser allows few connections to one server, so a tab that is out of sight gives its own up.
    if (signal.aborted || document.hidden) return;
    source = new EventSource("/v1/events?from=now");
    source.onopen = () => {
      report(true);
      listeners.forEach((listener) => listener(null));
    };
    source.onmessage = ({ data }) => listeners.forEach((listener) => listener(JSON.parse(data)));
    source.onerror = () => {
      report(false);
      source?.close();
      window.setTimeout(() => signal.aborted || get("/v1/session").then(reopen, reopen), 2000); // finds out if the session has ended
    };
  };
  document.addEventListener("visibilitychange", reopen, { signal });
  signal.addEventListener("abort", reopen);
  reopen();
}

/**
 * Loads now, and again after each notice that matters: one load at a time, with a rest between them.
 * Only the first load's failure is thrown. After that the last good picture stays, and loading is tried again.
 * @param {AbortSignal} signal
 * @param {(notice: Notice) => boolean} matters
 * @param {() => Promise<void>} load
 * @returns {Promise<() => Promise<void>>} loads again at once
 */
export async function keepFresh(signal, matters, load, rest = 400) {
  let queue = Promise.resolve();
  let due = false;
  const soon = (delay = rest) => {
    if (due || signal.aborted) return;
    due = true;
    window.setTimeout(reload, delay);
  };
  const reload = () => (queue = queue.then(() => {
    due = false;
    return signal.aborted ? undefined : load();
  }).catch(() => soon(5000)));
  const listening = new AbortController();
  listen(AbortSignal.any([signal, listening.signal]), (notice) => (!notice || matters(notice)) && soon());
  const first = load();
  queue = first.catch(() => listening.abort());
  await first;
  return reload;
}
