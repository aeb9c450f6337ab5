// The customer's chat.

import { hasStatus, path, request } from "../console/lib/api.js";
import { fill, h } from "../console/lib/dom.js";
import { alerts, empty, failure, theirs } from "../console/lib/parts.js";
import { words } from "../console/lib/text.js";
import { composer } from "./composer.js";
import { ask, hasToken, plainly, post } from "./customer.js";
import { say, setLanguage } from "./phrases.js";
import { Thread } from "./thread.js";
import { microphone, play } from "./voice.js";

async function start() {
  setLanguage(navigator.language.split("-")[0]); // until the agent's is known
  if (!hasToken) throw new Error(say("noLink"));
  /** @type {[Session, Features]} */
  const [{ agent = "", principal = "", language = "" }, features] = await Promise.all([ask("/v1/session"), request("/console/features.json")]);
  setLanguage(language);
  const problems = alerts();
  const scripted = h("p", { class: "scripted", hidden: true }, say("scripted"));
  /** @param {unknown} error */
  const report = (error) => {
    fill(problems, failure(plainly(error)));
    if (hasStatus(error, 401)) form.querySelectorAll("button").forEach((button) => (button.disabled = true));
  };
  const focus = () => form.querySelector("textarea")?.focus();
  const thread = new Thread({ seen: (run) => (scripted.hidden = !run.scripted), pressed: () => (fill(problems), focus()), report });

  /** @type {(message: string, key: string, shown: string[]) => Promise<void>} */
  const deliver = async (message, key, shown) => {
    thread.add(await post(path`/v1/agents/${agent}/runs`, { message, shown, conversation: thread.conversation || undefined }, { "Idempotency-Key": key }));
    fill(problems);
  };
  /** @type {(audio: Blob, shown: string[]) => Promise<void>} */
  const heard = async (audio, shown) => {
    const query = path`?conversation=${thread.conversation}&shown=${shown.join()}`;
    /** @type {Spoken} */
    const spoken = await ask(path`/v1/agents/${agent}/voice` + query, { body: audio, headers: { "Content-Type": audio.type } });
    thread.add(spoken.run);
    const silent = () => report(say("silent"));
    fill(problems);
    if (spoken.speech_error) silent();
    else if (spoken.audio) play(spoken.audio, spoken.audio_type).catch(silent);
  };
  const shown = () => thread.shownRequests();
  const form = composer(deliver, shown, report, features.voice && microphone(heard, shown, report));

  await thread.restore();
  document.title = say("title", words(agent));
  fill(document.body, h("main", "chat",
    h("header", {}, h("div", "column line spread", h("div", {}, h("h1", {}, document.title), h("p", "hint", say("signedIn"), theirs(principal))),
      h("button", { class: "small", onclick: () => (thread.beginAnew(), focus()) }, say("newChat")))),
    scripted, thread.element, h("div", "column foot", problems, form)));
  thread.element.scrollTop = thread.element.scrollHeight;
  focus();
}

addEventListener("hashchange", () => location.reload()); // Another link was opened in this tab.
start().catch((error) => fill(document.body, h("main", { class: "unavailable", role: "alert" }, empty("clock", say("cannotOpen"), plainly(error)))));
