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

/** When each picture that can no longer be loaded was last right. @type {Map<symbol, Date>} */
const stale = new Map();

/** Since when something on the page has been out of date, if anything is. It changes with the event "stale". */
export const staleSince = () => [...stale.values()].toSorted((a, b) => a.getTime() - b.getTime()).at(0);

/**
 * Loads now, again after each notice that matters, and every so often if asked: one load at a time, with a rest between them.
 * Only the first load's failure is thrown, and not even that if it is to persist. After that the last good picture stays,
 * marked as stale, and loading is tried again.
 * @param {AbortSignal} signal
 * @param {(notice: Notice) => boolean} matters
 * @param {() => Promise<unknown>} load
 * @param {{rest?: number, every?: number, persist?: boolean}} options
 * @returns {Promise<() => Promise<void>>} loads again at once
 */
export async function keepFresh(signal, matters, load, { rest = 400, every = 0, persist = false } = {}) {
  const [own, failed] = [Symbol(), new AbortController()];
  const wanted = AbortSignal.any([signal, failed.signal]);
  let [queue, due, loadedAt] = [Promise.resolve(), false, new Date()];
  /** @param {boolean} isStale */
  const mark = (isStale) => {
    if (isStale && !wanted.aborted) stale.set(own, loadedAt);
    else stale.delete(own);
    dispatchEvent(new Event("stale"));
  };
  const soon = (delay = rest) => {
    if (due || wanted.aborted) return;
    due = true;
    window.setTimeout(reload, delay);
  };
  const reload = () => (queue = queue.then(async () => {
    due = false;
    if (wanted.aborted) return;
    await load();
    loadedAt = new Date();
    mark(false);
  }).catch(() => (mark(true), soon(1000))));
  const timer = every && window.setInterval(() => (wanted.aborted ? window.clearInterval(timer) : document.hidden || soon(0)), every);
  wanted.addEventListener("abort", () => mark(false));
  listen(wanted, (notice) => (!notice || matters(notice)) && soon());
  const first = persist ? reload() : load();
  queue = first.then(() => {}, () => failed.abort());
  await first;
  return reload;
}
