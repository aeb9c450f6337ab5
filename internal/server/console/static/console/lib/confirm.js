import { h } from "./dom.js";
import { field } from "./parts.js";

/**
 * Asks before something that is hard to undo.
 * @param {{title: string, text: Child, yes: string, noted?: boolean}} question
 * @returns {Promise<{note: string} | null>} null if the person thinks better of it
 */
export function confirmed({ title, text, yes, noted }) {
  const note = h("input", { maxlength: 4000, autocomplete: "off" });
  const dialog = h("dialog", { "aria-label": title }, h("form", { method: "dialog", class: "stack" }, h("h2", {}, title), h("p", {}, text),
    noted && field("Note for the record (optional)", note),
    h("div", "buttons", h("button", { type: "button", autofocus: !noted, onclick: () => void dialog.close() }, "Go back"), h("button", { class: "primary", value: "yes" }, yes))));
  document.body.append(dialog);
  dialog.showModal();
  addEventListener("hashchange", () => dialog.close(), { once: true });
  return new Promise((resolve) => dialog.addEventListener("close", () => {
    dialog.remove();
    resolve(dialog.returnValue === "yes" ? { note: note.value } : null);
  }));
}
