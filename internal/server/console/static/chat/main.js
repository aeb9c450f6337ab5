// The customer's chat.

import { hasStatus, path, request } from "../console/lib/api.js";
import { fill, h } from "../console/lib/dom.js";
import { alerts, callout, empty, failure } from "../console/lib/parts.js";
import { words } from "../console/lib/text.js";
import { composer } from "./composer.js";
import { ask, hasToken, isPassing, plainly, post } from "./customer.js";
import { outcomeLinks, outcomesPage } from "./outcomes.js";
import { say, setLanguage } from "./phrases.js";
import { poll } from "./poll.js";
import { plain } from "./text.js";
import { Thread } from "./thread.js";
import { REFUSALS } from "./turn.js";
import { microphone, play } from "./voice.js";

async function start() {
  if (!hasToken) throw new Error(say("noLink"));
  /** @type {[Session, Features]} */
  const [{ agent = "", principal = "", language = "" }, features] = await Promise.all([ask("/v1/session"), request("/console/features.json")]);
  setLanguage(language);
  const problems = alerts();
  const scripted = h("p", { class: "scripted", hidden: true }, say("scripted"));
  const handedOff = h("div", { class: "handed-off", role: "status", hidden: true }, callout("work", "person", say("handedOff")));
  /** @type {unknown} */
  let shownError;
  /** @param {unknown} error */
  const report = (error) => {
    if (plainly(error) !== problems.textContent) fill(problems, failure(plainly(error)));
    shownError = error;
    if (!hasStatus(error, 401)) return;
    form.querySelectorAll("button").forEach((button) => (button.disabled = true));
    document.body.classList.add("expired");
  };
  const focus = () => form.querySelector("textarea")?.focus();
  const thread = new Thread({
    changed(latest) {
      if (latest) scripted.hidden = !latest.scripted;
      handedOff.hidden = !latest?.handed_off;
    },
    pressed: () => (fill(problems), focus()),
    report,
    reached() {
      if (!isPassing(shownError)) return;
      shownError = undefined;
      fill(problems, document.body.classList.contains("expired") && failure(say("expired")));
    },
  });

  /** @type {(message: string, key: string, shown: string[]) => Promise<void>} */
  const deliver = async (message, key, shown) => {
    /** @type {CustomerRun} */
    const run = await post(path`/v1/agents/${agent}/runs`, { message, shown, conversation: thread.conversation || undefined }, { "Idempotency-Key": key });
    const refusal = REFUSALS[run.reason];
    if (refusal) throw new Error(say(refusal));
    thread.add(run);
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
    h("header", {}, h("div", "column line spread", h("div", {}, h("h1", {}, document.title), h("p", "hint", principal ? [say("signedIn"), plain(principal)] : say("guest"))),
      h("button", { class: "small", onclick: () => (thread.beginAnew(), focus()) }, say("newChat")))),
    scripted, thread.element, h("div", "column foot", handedOff, problems, form)));
  focus();
}

addEventListener("hashchange", () => location.reload()); // Another link was opened in this tab.
setLanguage(navigator.language.split("-")[0]); // until the agent's is known

/** Says why the chat cannot be opened, and returns whether to try again. @param {unknown} error */
function giveUp(error) {
  const links = Object.entries(outcomeLinks());
  if (hasStatus(error, 401) && links.length > 0) fill(document.body, outcomesPage(links.map(([run, { token }]) => [run, token]), () => say("expired")));
  else fill(document.body, h("main", { class: "unavailable", role: "alert" }, empty("clock", say("cannotOpen"), plainly(error))));
  return isPassing(error);
}

const { run, outcome } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
if (run && outcome) fill(document.body, outcomesPage([[run, outcome]], () => ""));
else poll(() => start().then(() => false, giveUp));
