import { h } from "../console/lib/dom.js";
import { icon } from "../console/lib/icons.js";
import { say } from "./phrases.js";

const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * The box to type in. What is typed stays until the server has it.
 * @type {(deliver: (message: string, key: string, shown: string[]) => Promise<void>, shown: () => string[], report: (error: unknown) => void, extra: Child) => HTMLFormElement}
 */
export function composer(deliver, shown, report, extra) {
  const box = h("textarea", { name: "message", rows: 1, dir: "auto", placeholder: say("placeholder"), "aria-label": say("yourMessage"), enterkeyhint: "send" });
  const form = h("form", "composer", box, extra, h("button", { class: "round primary", "aria-label": say("send") }, icon("send")));
  // Sending the same words again after a lost answer repeats the key, so it starts nothing twice, and answers no later question.
  const unsent = { message: "", key: "", shown: shown() };
  let attempt = unsent;
  let sending = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const message = box.value;
    if (sending || !message.trim()) return;
    if (message !== attempt.message) attempt = { message, key: newKey(), shown: shown() };
    sending = true;
    try {
      await deliver(message, attempt.key, attempt.shown);
      attempt = unsent;
      if (box.value.startsWith(message)) box.value = box.value.slice(message.length);
    } catch (error) {
      report(error);
    }
    sending = false;
  });
  box.addEventListener("keydown", (event) => {
    // Safari ends a composition before its Enter arrives, and tells of it only by the code 229.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    form.requestSubmit();
  });
  return form;
}
