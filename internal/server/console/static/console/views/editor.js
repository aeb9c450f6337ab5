// Edits a proposal in a field for each argument, or as JSON. Either way the edit is JSON text, so that nothing can change a digit of it.

import { messageOf } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { isObject, parse, stringify } from "../lib/json.js";
import { card, field } from "../lib/parts.js";
import { difference } from "../lib/values.js";

/** @type {(text: string) => {args: Fields} | {mistake: string}} */
function read(text) {
  try {
    const args = parse(text);
    return isObject(args) ? { args } : { mistake: "The arguments must be an object, in braces." };
  } catch (error) {
    return { mistake: `This is not JSON yet: ${messageOf(error)}` };
  }
}

/** @param {string} text */
function isJSON(text) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * A control for one argument, and its value as JSON: "" leaves the argument out.
 * @type {(name: string, value: Json | undefined, schema: Fields) => {control: HTMLElement, json: () => string}}
 */
function argumentField(name, value, schema) {
  const [written, attributes] = [value === undefined ? "" : stringify(value), { name: `arg-${name}`, autocomplete: "off", spellcheck: "false" }];
  const choices = Array.isArray(schema.enum) ? schema.enum : (schema.type === "boolean" || typeof value === "boolean") && [true, false];
  if (choices) {
    const select = h("select", attributes, [...new Set([written, ...choices.map((choice) => stringify(choice))])].map((text) => h("option", { value: text }, text || "left out")));
    return { control: select, json: () => select.value };
  }
  // A field would change or hide the characters that JSON has to escape, apart from quotes, backslashes and line breaks.
  const isText = value === undefined ? schema.type === "string" : typeof value === "string" && !/\\[^"\\n]/.test(written.replaceAll("\\\\", ""));
  const shown = isText ? String(value ?? "") : written;
  const input = shown.includes("\n") || shown.length > 60 ? h("textarea", { ...attributes, rows: 3 }) : h("input", attributes);
  input.value = shown;
  if (!isText) return { control: input, json: () => input.value.trim() };
  return { control: input, json: () => (value === undefined && input.value === "" ? "" : JSON.stringify(input.value)) };
}

/**
 * @param {Json} proposed
 * @param {Json | undefined} parameters the tool's schema
 * @param {(edit: string) => void} onEdit
 */
export function editor(proposed, parameters, onEdit) {
  const properties = new Map(isObject(parameters) && isObject(parameters.properties) ? Object.entries(parameters.properties) : []);
  const [controls, changed] = [h("div", "stack tight"), h("div", { "aria-live": "polite" })];
  const toggle = h("button", { type: "button", class: "small", onclick: () => open(edit, !asJSON) });
  const element = card(h("span", "line spread", "Edit the model's proposal", toggle), h("div", "stack tight", controls, changed,
    h("p", "hint", "The policy's own arguments are not edited: it works them out again. Approvals given so far do not count for an edit.")));
  let [edit, asJSON, isSound] = ["", false, false];

  /** @type {(text: string, mistake?: string) => void} */
  function take(text, mistake) {
    const result = mistake ? { mistake } : read(text);
    const table = "args" in result && difference(proposed, result.args);
    [edit, isSound] = [text, Boolean(table)];
    fill(changed, table || h("p", "hint", "mistake" in result ? result.mistake : "Nothing has changed yet."));
    toggle.disabled = asJSON && "mistake" in result;
    onEdit(edit);
  }

  /** @param {Fields} args */
  function showFields(args) {
    const values = new Map(Object.entries(args));
    const fields = [...new Set([...values.keys(), ...properties.keys()])].map((name) => {
      const schema = properties.get(name);
      return { name, ...argumentField(name, values.get(name), isObject(schema) ? schema : {}) };
    });
    const gather = () => {
      const given = fields.filter(({ json }) => json() !== "");
      const wrong = given.find(({ json }) => !isJSON(json()));
      take(`{\n${given.map(({ name, json }) => `  ${stringify(name)}: ${json()}`).join(",\n")}\n}`, wrong && `${wrong.name} must be a number, such as 12.5, or other JSON.`);
    };
    fill(controls, fields.map(({ name, control }) => (control.addEventListener("input", gather), field(name, control))));
  }

  /** @type {(text: string, wantsJSON?: boolean) => void} */
  function open(text, wantsJSON = false) {
    const result = read(text);
    asJSON = wantsJSON || "mistake" in result;
    fill(toggle, asJSON ? "Edit in fields" : "Edit as JSON");
    if (!asJSON && "args" in result) showFields(result.args);
    else {
      const area = h("textarea", { name: "args", class: "code", rows: 5, spellcheck: "false", oninput: () => void take(area.value) });
      area.value = text;
      fill(controls, field("The arguments, as JSON", area));
    }
    take(text);
  }

  const focus = () => /** @type {HTMLElement | null} */ (controls.querySelector("[name]"))?.focus();
  return { element, open, focus, isSound: () => isSound };
}
