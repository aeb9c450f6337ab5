// The customer's chat.

import { hasStatus, path, request } from "../console/lib/api.js";
import { fill, h } from "../console/lib/dom.js";
import { alerts, empty, failure, theirs } from "../console/lib/parts.js";
import { words } from "../console/lib/text.js";
import { composer } from "./composer.js";
import { ask, hasToken, plainly } from "./customer.js";
import { Thread } from "./thread.js";
import { microphone, play } from "./voice.js";

async function start() {
  if (!hasToken) throw new Error("This page needs a chat link. Open the chat from the site that you are a customer of.");
  /** @type {[Session, Features]} */
  const [{ agent = "", principal = "" }, features] = await Promise.all([ask("/v1/session"), request("/console/features.json")]);
  const problems = alerts();
  const scripted = h("p", { class: "scripted", hidden: true }, "These replies come from a scripted stand-in, not a language model.");
  /** @param {unknown} error */
  const report = (error) => {
    fill(problems, failure(plainly(error)));
    if (hasStatus(error, 401)) form.querySelectorAll("button").forEach((button) => (button.disabled = true));
  };
  const thread = new Thread((run) => (scripted.hidden = !run.scripted), report);

  /** @type {(message: string, key: string) => Promise<void>} */
  const deliver = async (message, key) => {
    const body = JSON.stringify({ message, conversation: thread.conversation || undefined });
    thread.add(await ask(path`/v1/agents/${agent}/runs`, { body, headers: { "Content-Type": "application/json", "Idempotency-Key": key } }));
    fill(problems);
  };
  /** @param {Blob} audio */
  const heard = async (audio) => {
    const query = thread.conversation && path`?conversation=${thread.conversation}`;
    /** @type {Spoken} */
    const spoken = await ask(path`/v1/agents/${agent}/voice` + query, { body: audio, headers: { "Content-Type": audio.type } });
    thread.add(spoken.run);
    const silent = () => report("The reply could not be spoken, but it is written above.");
    fill(problems);
    if (spoken.speech_error) silent();
    else if (spoken.audio) play(spoken.audio, spoken.audio_type).catch(silent);
  };
  const form = composer(deliver, report, features.voice && microphone(heard, report));
  const focus = () => form.querySelector("textarea")?.focus();

  await thread.restore();
  document.title = `Chat · ${words(agent)}`;
  fill(document.body, h("main", "chat",
    h("header", {}, h("div", "column line spread", h("div", {}, h("h1", {}, `${words(agent)} assistant`), h("p", "hint", "Signed in as ", theirs(principal))),
      h("button", { class: "small", onclick: () => (thread.beginAnew(), focus()) }, "New chat"))),
    scripted, thread.element, h("div", "column foot", problems, form)));
  thread.element.scrollTop = thread.element.scrollHeight;
  focus();
}

addEventListener("hashchange", () => location.reload()); // Another link was opened in this tab.
start().catch((error) => fill(document.body, h("main", { class: "unavailable", role: "alert" }, empty("clock", "The chat cannot be opened", plainly(error)))));
