// The form that answers a request. It is made once, so no live update can clear what has been typed.
// Approve is offered only beside the gate's word on exactly what it would approve, and is bound to that.

import { hasStatus, messageOf, path } from "../lib/api.js";
import { fill, h, redraw } from "../lib/dom.js";
import { holdPresses } from "../lib/hold.js";
import { icon } from "../lib/icons.js";
import { stringify } from "../lib/json.js";
import { keyHints, offer, shortcuts } from "../lib/keys.js";
import { action, alerts, failure } from "../lib/parts.js";
import { get, send } from "../lib/staff.js";
import { answerOf } from "../lib/status.js";
import { clock } from "../lib/time.js";
import { brief, cautions, changedFacts, changeInWords, editVerdict, evidence } from "./check.js";
import { editor } from "./editor.js";
import { cancelButton } from "./run-controls.js";

/**
 * What was typed stays while the person looks at something else. An edit is null unless the editor is open.
 * @type {Map<string, {note: string, tell: boolean, edit: string | null}>}
 */
const drafts = new Map();

const CHANGED = "This has just changed, so nothing was approved.";

/**
 * Why this person's approval would be refused, or "". The server checks again.
 * @type {(request: Approval, session: Session) => string}
 */
function obstacle({ principal, needs, approved_by, held }, session) {
  /** @type {(names: (string | undefined)[]) => (name: string) => boolean} */
  const among = (names) => (name) => names.some((own) => own?.toLowerCase() === name.toLowerCase());
  const verified = [session.name, ...(session.also ?? [])];
  const [isMe, mayBeMe] = [among(verified), among([...verified, ...(session.aliases ?? [])])];
  if (held) return "Its run must be released before this can be approved.";
  if (principal && mayBeMe(principal)) return "This call is on your own behalf, so somebody else must approve it.";
  if (needs?.every(({ approvers }) => approvers?.length && !approvers.some(isMe))) return "You are not among those who may approve this.";
  return approved_by?.some(mayBeMe) ? "You have approved this. It needs somebody else too." : "";
}

/** @type {(id: string, mine: string, error: unknown) => Promise<Error>} */
async function tooLate(id, mine, error) {
  const { request: { review }, cancelled } = /** @type {RequestPage} */ (await get(path`/console/api/approvals/${id}`));
  if (!review) return new Error(cancelled ? `${cancelled.by || "Somebody"} cancelled the run. Your ${mine} was not applied.` : messageOf(error));
  const first = review.answer === "expired" ? "This request had expired"
    : `${review.as_user ? "The user" : review.by || "Somebody"} ${review.answer === "withdrawn" ? "withdrew" : answerOf(review)} this at ${clock(review.at)}${review.note ? `: “${review.note}”` : ""}`;
  return new Error(`${first}. Your ${mine} was not applied.`);
}

/** An edit is sent as it was typed. @type {(fields: object, edit: string | null) => string} */
const bodyOf = (fields, edit) =>
  `{${[...Object.entries(fields).map(([name, value]) => `"${name}":${JSON.stringify(value)}`), ...(edit === null ? [] : [`"args":${edit}`])].join(",")}}`;

/**
 * @param {RequestPage} first
 * @param {{session: Session, signal: AbortSignal, reload: () => Promise<void>, decided: () => void}} page
 */
export function decisionForm({ request, parameters }, { session, signal, reload, decided }) {
  const draft = drafts.get(request.id) ?? { note: "", tell: false, edit: null };
  drafts.set(request.id, draft);
  /** The latest check of the request, under null, and of each edit. @type {Map<string | null, Check>} */
  const checks = new Map();
  /** Facts that have been seen to change. One that holds the time would otherwise let nothing be approved. */
  const unsteady = new Set();
  let [checking, lastLook] = [0, ""];

  const [problems, summary, hint, shown] = [alerts(), h("div", "brief"), h("p", "hint"), h("div", "stack")];
  const warnings = h("div", { class: "stack tight", role: "status" });
  const note = h("input", { name: "note", maxlength: 4000, autocomplete: "off", placeholder: "Note, for the record and the model",
    "aria-label": "Note, which is recorded and told to the model", oninput: () => void (draft.note = note.value) });
  const tell = h("input", { type: "checkbox", name: "tell", checked: draft.tell, onchange: () => void (draft.tell = tell.checked) });
  const editing = editor(request.proposed, parameters, setEdit);
  const approve = action("", "primary", problems, () => answer("approval", approveAsSeen));
  const reject = action([icon("cross"), "Reject"], "danger", problems, () => answer("rejection", rejectAsTyped));
  const checkNow = action("", "primary", problems, () => check(draft.edit).then(() => shown.scrollIntoView({ block: "nearest" })));
  const edit = h("button", { type: "button", onclick: openEditor }, icon("edit"), "Edit");
  const discard = h("button", { type: "button", onclick: () => (setEdit(null), edit.focus()) }, "Discard the edit");
  const buttons = h("div", "buttons decides", approve, checkNow, reject, edit, discard);
  const cancel = h("div", "buttons decides", cancelButton(request.run, reload));
  const keys = keyHints([["a Enter", "approve"], ["r Enter", "reject"], ["e", "edit"], ["n", "note"], ["j k", "next, previous"]]);
  const fields = h("div", "card stack tight", summary, warnings, h("div", "note", note, h("label", "tick hint", tell, "Show the customer, if I reject")), hint, buttons, keys);
  const dock = h("section", { class: "decision", "aria-label": "Your decision", tabindex: -1 }, problems, fields);
  shortcuts(signal, { a: () => offer(approve), r: () => offer(reject), e: () => edit.checkVisibility() && openEditor(), n: () => note.focus() });

  /** @param {string | null} proposal */
  async function check(proposal) {
    checking++;
    update();
    try {
      const fresh = { .../** @type {Check} */ (await send(path`/v1/approvals/${request.id}/check`, bodyOf({}, proposal))), at: new Date().toISOString() };
      const before = checks.get(proposal)?.facts ?? (proposal === null ? request.facts : fresh.facts);
      const news = changedFacts(before, fresh).filter((fact) => !unsteady.has(fact.path));
      news.forEach((fact) => unsteady.add(fact.path));
      checks.set(proposal, fresh);
      return { shown: fresh.shown, news };
    } finally {
      checking--;
      update();
    }
  }

  /** For when something that a check depends on has changed. What was checked before is not offered meanwhile. */
  function checkAfresh() {
    checks.clear();
    if (!request.open || request.who === "user") return update();
    check(null).catch((error) => hasStatus(error, 409) || fill(problems, failure(error)));
  }

  async function approveAsSeen() {
    const [proposal, seen] = [draft.edit, checks.get(draft.edit)];
    const fresh = await check(proposal);
    if (fresh.shown !== seen?.shown || proposal !== draft.edit || fresh.news.length > 0) throw new Error([CHANGED, ...fresh.news.map(changeInWords)].join(" "));
    await send(path`/v1/approvals/${request.id}/approve`, bodyOf({ note: draft.note, shown: seen.shown }, proposal)).catch(async (error) => {
      if (hasStatus(error, 412)) await check(proposal);
      throw error;
    });
  }

  async function rejectAsTyped() {
    if (draft.tell && !draft.note.trim()) throw new Error("Write the note that the customer should read, or untick the box.");
    await send(path`/v1/approvals/${request.id}/reject`, { note: draft.note, tell_user: draft.tell });
  }

  /** @type {(mine: string, work: () => Promise<unknown>) => Promise<void>} */
  async function answer(mine, work) {
    try {
      await work();
    } catch (error) {
      holdPresses();
      if (!hasStatus(error, 409)) throw error;
      await reload();
      throw await tooLate(request.id, mine, error);
    }
    [draft.note, note.value, draft.edit] = ["", "", null];
    if (!signal.aborted) decided();
    await reload();
    if (!request.open) dock.focus();
  }

  function openEditor() {
    editing.open(stringify(request.proposed));
    editing.element.scrollIntoView({ block: "nearest" });
    editing.focus();
  }

  /** @param {string | null} value */
  function setEdit(value) {
    draft.edit = value;
    fill(problems);
    update();
  }

  function update(latest = request) {
    request = latest;
    const [isEdit, barred] = [draft.edit !== null, obstacle(request, session)];
    const checked = (request.open && checks.get(draft.edit)) || null;
    const said = checked && cautions(request, checked, isEdit);
    const isUnchecked = isEdit && (!checked || ["denied", "unknown"].includes(checked.effect));
    redraw(shown, isEdit ? checked && editVerdict(request, checked) : evidence(request, checked));
    redraw(summary, request.open && !isUnchecked && brief(request, checked));
    redraw(warnings, said?.warnings);
    const pending = isEdit ? "Nothing is approved until you have seen what the gate makes of the edit." : checking > 0 && "Checking it against fresh facts…";
    fill(hint, request.open ? barred || (said ? said.hint : pending) : "This request has closed. What you typed was not sent.");
    redraw(approve, icon("check"), h("span", {}, `Approve${isEdit ? " the edit" : ""}${said?.warnings.length ? " anyway" : ""}`));
    redraw(checkNow, h("span", {}, isEdit && !checked ? "Check the edit" : "Check again"));
    fields.hidden = request.who === "user" || (!request.open && !isEdit && !draft.note);
    buttons.hidden = keys.hidden = !request.open;
    cancel.hidden = !request.open || request.who === "user";
    editing.element.hidden = discard.hidden = !isEdit;
    edit.hidden = isEdit || barred !== "";
    approve.hidden = !checked || checked.effect === "denied" || barred !== "";
    // What stands in the way may pass, and leave no trace on this request.
    checkNow.hidden = (checked !== null && !["denied", "unknown"].includes(checked.effect)) || barred !== "" || (!isEdit && checking > 0);
    checkNow.classList.toggle("primary", checked === null);
    checkNow.disabled = isEdit && !editing.isSound();
    dock.classList.toggle("docked", Boolean(request.open) && !fields.hidden);
    const look = [summary.textContent, warnings.textContent, request.said_since?.length, ...[...buttons.children].map((button) => button.hasAttribute("hidden"))].join();
    if (look !== lastLook) holdPresses();
    lastLook = look;
  }

  note.value = draft.note;
  if (draft.edit !== null) editing.open(draft.edit);
  return { shown: [editing.element, shown, cancel], dock, update, checkAfresh };
}
