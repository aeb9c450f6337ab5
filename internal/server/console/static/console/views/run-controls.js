import { path } from "../lib/api.js";
import { confirmThen } from "../lib/confirm.js";
import { h } from "../lib/dom.js";
import { action } from "../lib/parts.js";
import { send } from "../lib/staff.js";

/** @type {(run: string, reload: () => Promise<void>) => HTMLElement} */
export const cancelButton = (run, reload) => h("button", { type: "button", class: "quiet", onclick: () => confirmThen(
  { title: "Cancel this run?", yes: "Cancel the run", text: "Nothing more will start, its open requests close, and the user gets no answer. What has been done stays done." },
  () => send(path`/v1/runs/${run}/cancel`).finally(reload)) }, "Cancel the run");

/** @type {(run: string, reload: () => Promise<void>) => HTMLElement} */
const releaseButton = (run, reload) => h("button", { type: "button", onclick: () => confirmThen(
  { title: "Release this run?", yes: "Release the run", text: "It goes on from the backup. If it has already done more than this page shows, it may do that again: cancel it instead." },
  () => send(path`/v1/runs/${run}/release`).finally(reload)) }, "Release the run");

/** @type {(run: Trajectory, problems: HTMLElement, reload: () => Promise<void>) => Child} */
export function resumeButton({ run, state, reason, can_resume, trajectory }, problems, reload) {
  if (reason === "restored") return releaseButton(run, reload);
  if (!can_resume || !["blocked", "failed"].includes(state) || ["approval", "in_doubt", "caller"].includes(reason)) return null;
  const more = reason === "step_limit" ? 10 : 0;
  return action(more ? `Allow ${more} more steps` : "Resume", "", problems, () =>
    send(path`/v1/runs/${run}/resume`, more ? { max_steps: trajectory.length + more } : {}).finally(reload));
}
