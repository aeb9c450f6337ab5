// The form that answers a request. It is made once, so no live update can clear what has been typed.

import { hasStatus, messageOf, path } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { isObject, parse, stringify } from "../lib/json.js";
import { action, alerts, field } from "../lib/parts.js";
import { get, send } from "../lib/staff.js";
import { answerOf } from "../lib/status.js";
import { clock } from "../lib/time.js";
import { difference } from "../lib/values.js";
import { cancelButton } from "./run-controls.js";

/**
 * What was typed stays while the person looks at something else. An edit is null unless the editor is open.
 * @type {Map<string, {note: string, edit: string | null}>}
 */
const drafts = new Map();

/**
 * Why this person's approval would be refused, or "". The server checks again.
 * @type {(request: Approval, session: Session) => string}
 */
function obstacle({ principal, needs, approved_by }, session) {
  /** @type {(names: (string | undefined)[]) => (name: string) => boolean} */
  const among = (names) => (name) => names.some((own) => own?.toLowerCase() === name.toLowerCase());
  const verified = [session.name, ...(session.also ?? [])];
  const [isMe, mayBeMe] = [among(verified), among([...verified, ...(session.aliases ?? [])])];
  if (principal && mayBeMe(principal)) return "This call is on your own behalf, so somebody else must approve it.";
  if (needs?.every(({ approvers }) => approvers?.length && !approvers.some(isMe))) return "You are not among those who may approve this.";
  return approved_by?.some(mayBeMe) ? "You have approved this. It needs somebody else too." : "";
}

/** @type {(id: string, mine: string, error: unknown) => Promise<Error>} */
async function tooLate(id, mine, error) {
  const { review } = /** @type {Approval} */ (await get(path`/v1/approvals/${id}`));
  if (!review) return new Error(messageOf(error));
  const first = review.answer === "expired" ? "This request had expired"
    : `${review.as_user ? "The user" : review.by || "Somebody"} ${review.answer === "withdrawn" ? "withdrew" : answerOf(review)} this at ${clock(review.at)}${review.note ? `: “${review.note}”` : ""}`;
  return new Error(`${first}. Your ${mine} was not applied.`);
}

/**
 * @param {Approval} request
 * @param {Session} session
 * @param {() => Promise<void>} reload
 */
export function decisionForm(request, session, reload) {
  const draft = drafts.get(request.id) ?? { note: "", edit: null };
  drafts.set(request.id, draft);
  const [problems, changes, hint] = [alerts(), h("div", { "aria-live": "polite" }), h("p", "hint")];
  const note = h("input", { name: "note", maxlength: 4000, autocomplete: "off", placeholder: "Note (optional): recorded, and told to the model",
    "aria-label": "Note, which is recorded and told to the model", oninput: () => void (draft.note = note.value) });
  const text = h("textarea", { name: "args", class: "code", rows: 5, spellcheck: "false", oninput: () => void setEdit(text.value) });
  const editor = h("div", "stack tight", field("The model's proposal, as JSON", text), changes,
    h("p", "hint", "An edit is a new proposal: the gate judges it again, and approvals given so far no longer count."));
  let editIsSound = false;

  /** @type {(verb: string, mine: string, args?: string | null) => Promise<void>} */
  const answer = async (verb, mine, args) => {
    try {
      // The edit is sent as it was typed, so that nothing can change a digit of it.
      await send(path`/v1/approvals/${request.id}/${verb}`, `{"note":${JSON.stringify(draft.note)}${args ? `,"args":${args}` : ""}}`);
      draft.note = note.value = "";
      draft.edit = null;
    } catch (error) {
      throw hasStatus(error, 409) ? await tooLate(request.id, mine, error) : error;
    } finally {
      await reload();
      if (!request.open) element.focus();
    }
  };
  const approve = action([icon("check"), "Approve"], "primary", problems, () => answer("approve", "approval"));
  const approveEdit = action([icon("check"), "Approve the edit"], "primary", problems, () => answer("approve", "edit", draft.edit));
  const edit = h("button", { type: "button", onclick: () => (setEdit(stringify(request.proposed)), text.focus()) }, icon("edit"), "Edit");
  const discard = h("button", { type: "button", onclick: () => (setEdit(null), edit.focus()) }, "Discard the edit");
  const buttons = h("div", "buttons", approve, approveEdit, action([icon("cross"), "Reject"], "danger", problems, () => answer("reject", "rejection")),
    edit, discard, cancelButton(request.run, problems, reload));
  const fields = h("div", "card stack tight", editor, note, hint, buttons);
  const element = h("section", { class: "decision", "aria-label": "Your decision", tabindex: -1 }, problems, fields);

  /** @param {string | null} value */
  function setEdit(value) {
    draft.edit = value;
    fill(problems);
    editIsSound = false;
    if (value !== null) {
      if (text.value !== value) text.value = value;
      try {
        const edited = parse(value);
        const changed = isObject(edited) && difference(request.proposed, edited);
        editIsSound = Boolean(changed);
        fill(changes, changed || h("p", "hint", isObject(edited) ? "Nothing has changed yet." : "The arguments must be an object, in braces."));
      } catch (error) {
        fill(changes, h("p", "hint", `This is not JSON yet: ${messageOf(error)}`));
      }
    }
    update(request);
  }

  /** @param {Approval} latest */
  function update(latest) {
    request = latest;
    const [editing, barred] = [draft.edit !== null, obstacle(request, session)];
    fill(hint, request.open ? barred : "This request has closed. What you typed was not sent.");
    fields.hidden = request.who === "user" || (!request.open && !editing && !draft.note);
    buttons.hidden = !request.open;
    editor.hidden = discard.hidden = !editing;
    approve.hidden = edit.hidden = editing || barred !== "";
    approveEdit.hidden = !editing || barred !== "";
    approveEdit.disabled = !editIsSound;
    element.classList.toggle("docked", Boolean(request.open) && !editing && !fields.hidden);
  }

  note.value = draft.note;
  setEdit(draft.edit);
  return { element, update };
}
