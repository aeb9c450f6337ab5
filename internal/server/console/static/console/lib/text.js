// Other people's text stays text, and hides nothing. These are the rules of the Go package safetext.

export const INVISIBLE = "[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}\\p{Default_Ignorable_Code_Point}]";

const HIDDEN = new RegExp(`(?![\\n\\t])${INVISIBLE}`, "gu");
// Emoji and several scripts are spelt with joiners. After a space or a European letter one can only be hiding something.
const JOINABLE = `(?!${INVISIBLE})[^\\0-\\x7f\\s\\p{Script=Latin}\\p{Script=Greek}\\p{Script=Cyrillic}]`;
const SPELLING = new RegExp(`(?<=${JOINABLE})[\\u200c\\u200d\\ufe0f]|(?<=${JOINABLE}\\ufe0f)\\u200d`, "uy");

/**
 * Returns the text with a mark in place of each character that cannot be seen.
 * @param {string} source
 */
export function visible(source) {
  const text = source.replaceAll("\r\n", "\n");
  const parts = document.createDocumentFragment();
  let from = 0;
  for (const { 0: character, index } of text.matchAll(HIDDEN)) {
    SPELLING.lastIndex = index;
    if (SPELLING.test(text)) continue;
    const code = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
    parts.append(text.slice(from, index), invisibleMark(`U+${code}`));
    from = index + character.length;
  }
  parts.append(text.slice(from));
  return parts;
}

/** @param {string} label */
export function invisibleMark(label) {
  return Object.assign(document.createElement("mark"), { className: "invisible", title: "An invisible character", textContent: label });
}

/**
 * Makes a sentence of one of the server's messages.
 * @param {string} text
 */
export const sentence = (text) => text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()) + (/[.?!]$/.test(text) ? "" : ".");

/** @param {string} name */
export const words = (name) => name.replaceAll("_", " ");

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
