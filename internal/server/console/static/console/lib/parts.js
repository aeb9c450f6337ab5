// Small pieces that the console and the chat share.

import { messageOf } from "./api.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { stringify } from "./json.js";

/** @import { IconName } from "./icons.js" */

/** @type {(tone: Tone, name: IconName, label: string) => HTMLElement} */
export const badge = (tone, name, label) => h("span", `badge ${tone}`, icon(name), label);

/** @type {(tone: Tone, name: IconName, ...children: Child[]) => HTMLElement} */
export const callout = (tone, name, ...children) => h("div", `callout ${tone}`, icon(name), h("div", {}, children));

/** @param {unknown} error */
export const failure = (error) => callout("bad", "warning", messageOf(error));

/** @type {(title: Child, ...children: Child[]) => HTMLElement} */
export const card = (title, ...children) => h("section", "card", h("h2", {}, title), children);

/** @type {(name: IconName, title: string, hint: Child) => HTMLElement} */
export const empty = (name, title, hint) => h("div", "empty", icon(name), h("p", "strong", title), h("p", {}, hint));

/** @type {(summary: Child, ...children: Child[]) => HTMLElement} */
export const fold = (summary, ...children) => h("details", {}, h("summary", {}, summary), children);

/**
 * Somebody else's words, which cannot reorder the words around them.
 * @param {string} text
 */
export const theirs = (text) => h("bdi", "theirs", text);

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export const field = (label, control) => h("label", "field", h("span", {}, label), control);

/** @type {(headings: string[], rows: Child[][]) => HTMLElement} */
export const table = (headings, rows) =>
  h("table", {}, h("thead", {}, h("tr", {}, headings.map((heading) => h("th", { scope: "col" }, heading)))),
    h("tbody", {}, rows.map((cells) => h("tr", {}, cells.map((cell) => h("td", {}, cell))))));

/** @type {(label: string, figure: Child) => Child} */
export const stat = (label, figure) => [h("span", "soft", label), h("strong", {}, figure)];

/** @type {(file: string, value: unknown) => HTMLElement} */
export const downloadLink = (file, value) =>
  h("a", { class: "button small", download: file, href: `data:application/json,${encodeURIComponent(stringify(value))}` }, icon("download"), "Download JSON");

/** A place for what goes wrong, which a screen reader announces. */
export const alerts = () => h("div", { role: "alert", class: "alerts" });

/**
 * A button that cannot be pressed again while it works, and says what went wrong.
 * @type {(label: Child, look: string, problems: HTMLElement, work: () => Promise<unknown>) => HTMLButtonElement}
 */
export function action(label, look, problems, work) {
  const button = h("button", { type: "button", class: look }, label);
  button.addEventListener("click", async () => {
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true"; // A disabled button would lose the focus.
    fill(problems);
    await work().catch((error) => fill(problems, failure(error)));
    button.ariaDisabled = null;
  });
  return button;
}

/** @param {Source[] | undefined} sources */
export const sourceList = (sources, caption = "Sources") =>
  !!sources?.length && h("div", "sources", h("p", "caption", caption), sources.map((source) =>
    fold([source.n !== undefined && `[${source.n}] `, theirs(source.document_id), source.section && [" · ", theirs(source.section)]], h("blockquote", {}, theirs(source.text)))));

/** @type {Record<string, [Tone, IconName] | undefined>} */
const ACTION_LOOKS = { done: ["good", "check"], not_done: ["bad", "cross"] };

/**
 * What each write came to, in the ledger's words, less what the answer has just said: its opening lines, or its question.
 * @param {{actions: string[], answer: string}} run
 * @param {string[]} states one for each action
 */
export function receipt({ actions, answer }, states, caption = "On the record") {
  const opening = `\n${answer.split("\n\n")[0]}`;
  const lines = actions.flatMap((text, i) => {
    if (opening.includes(`\n${text}`) || (answer && states[i] === "waiting_for_user")) return [];
    const [tone, name] = ACTION_LOOKS[states[i]] ?? ["wait", "clock"];
    return h("li", tone, icon(name), theirs(text));
  });
  return lines.length > 0 && h("div", "receipt", h("p", "caption", caption), h("ul", {}, lines));
}

/** @type {(principal: string, claimed?: boolean) => Child} */
export const forWhom = (principal, claimed) => principal && [" for ", theirs(principal), claimed && " (name only claimed)"];
