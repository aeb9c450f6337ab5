import { path } from "../lib/api.js";
import { confirmed } from "../lib/confirm.js";
import { action } from "../lib/parts.js";
import { send } from "../lib/staff.js";

/** @type {(run: string, problems: HTMLElement, reload: () => Promise<void>) => HTMLElement} */
export const cancelButton = (run, problems, reload) => action("Cancel the run", "quiet", problems, async () => {
  const sure = await confirmed({ title: "Cancel this run?", yes: "Cancel the run",
    text: "Nothing more will start, its open requests close, and the user gets no answer. What has been done stays done." });
  if (sure) await send(path`/v1/runs/${run}/cancel`).finally(reload);
});

/** @type {(run: string, problems: HTMLElement, reload: () => Promise<void>) => HTMLElement} */
const releaseButton = (run, problems, reload) => action("Release the run", "", problems, async () => {
  const sure = await confirmed({ title: "Release this run?", yes: "Release the run",
    text: "It goes on from the backup. If it has already done more than this page shows, it may do that again: cancel it instead." });
  if (sure) await send(path`/v1/runs/${run}/release`).finally(reload);
});

/** @type {(run: Trajectory, problems: HTMLElement, reload: () => Promise<void>) => Child} */
export function resumeButton({ run, state, reason, can_resume, trajectory }, problems, reload) {
  if (reason === "restored") return releaseButton(run, problems, reload);
  if (!can_resume || !["blocked", "failed"].includes(state) || ["approval", "in_doubt"].includes(reason)) return null;
  const more = reason === "step_limit" ? 10 : 0;
  return action(more ? `Allow ${more} more steps` : "Resume", "", problems, () =>
    send(path`/v1/runs/${run}/resume`, more ? { max_steps: trajectory.length + more } : {}).finally(reload));
}
