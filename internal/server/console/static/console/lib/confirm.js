import { h } from "./dom.js";
import { holdPresses } from "./hold.js";
import { action, alerts, field } from "./parts.js";

/**
 * Asks before something that is hard to undo, and then does it. The question stays until that has worked, so a failure is shown there.
 * @param {{title: string, text: Child, yes: string, note?: string, fields?: Child}} question with a note's label, if it takes one
 * @param {(note: string) => Promise<unknown>} work
 */
export function confirmThen({ title, text, yes, note, fields }, work) {
  const [noted, problems] = [h("input", { name: "reason", maxlength: 4000, autocomplete: "off" }), alerts()];
  const go = action(yes, "primary", problems, () => work(noted.value).then(() => dialog.close(), (error) => {
    if (!dialog.open) show();
    throw error;
  }));
  go.type = "submit";
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.open || (dialog.remove(), holdPresses()) },
    h("form", { class: "stack", onsubmit: (event) => event.preventDefault() }, h("h2", {}, title), h("p", {}, text), fields, note && field(note, noted), problems,
      h("div", "buttons decides", h("button", { type: "button", autofocus: !note, onclick: () => dialog.close() }, "Go back"), go)));
  function show() {
    document.body.append(dialog);
    dialog.showModal();
    holdPresses();
  }
  addEventListener("hashchange", () => dialog.close(), { once: true });
  show();
}

export const FOR_THE_RECORD = "Note for the record (optional)";
