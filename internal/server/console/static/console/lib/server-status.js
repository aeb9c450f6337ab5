// The agents, their stops and what waits: one reading, shared by the frame and every view.

import { keepFresh } from "./live.js";
import { get } from "./staff.js";

/** A file that stops loading leaves no row in the ledger, and so no notice. */
const EVERY = 2000;

const changes = new EventTarget();
/** @type {ServerStatus | undefined} */
let latest;
let [begun, shown] = [0, 0];

/** Reads the status now. An answer that a later one has overtaken is dropped. */
export async function refreshStatus() {
  const turn = ++begun;
  /** @type {ServerStatus} */
  const status = await get("/console/api/status");
  if (turn < shown) return latest ?? status;
  [latest, shown] = [status, turn];
  changes.dispatchEvent(new Event("change"));
  return status;
}

export const serverStatus = async () => latest ?? refreshStatus();

/**
 * Calls back with each reading, beginning with the latest.
 * @type {(signal: AbortSignal, listener: (status: ServerStatus) => void) => void}
 */
export function onStatus(signal, listener) {
  const tell = () => latest && listener(latest);
  changes.addEventListener("change", tell, { signal });
  tell();
}

/** @param {Notice} notice */
export const changesInbox = ({ approval, status, type, state, reason }) =>
  Boolean(approval) || status === "in_doubt" || state === "cancelled" || reason === "handed_off"
  || ["resolved", "retried", "erased", "handed_off", "staff_replied", "handed_back"].includes(type);

/** @param {AbortSignal} signal */
export const followStatus = (signal) =>
  keepFresh(signal, (notice) => notice.type === "paused" || changesInbox(notice), refreshStatus, { rest: 200, every: EVERY, persist: true });
