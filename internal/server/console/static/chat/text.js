// What people and the model write, as ordinary text. Nothing is parsed as HTML, and nothing is fetched.

import { h } from "../console/lib/dom.js";

/** h would mark each invisible character, and emoji and several scripts are spelt with some. @param {string} text */
const unmarked = (text) => document.createTextNode(text);

/** Somebody's words, which cannot reorder the words around them. @param {string} text */
export const plain = (text) => h("bdi", "theirs", unmarked(text));

const INLINE = new RegExp([
  /`(?<code>[^`\n]+)`/,
  /(?<image>!?)\[(?<label>[^[\]\n]{0,300})\]\((?<target>[^\s()]{1,2000})\)/,
  /(?<address>https?:\/\/[^\s\p{C}<>"'`()[\]*。，、）]*[^\s\p{C}<>"'`()[\]*。，、）.,;:!?])/u,
  /\*\*(?<strong>\S(?:[^\n]{0,500}?\S)?)\*\*/,
  /(?<![\w*])\*(?<emphasis>[^\s*](?:[^*\n]{0,500}[^\s*])?)\*(?![\w*])/,
].map(({ source }) => source).join("|"), "gu");

/** @type {(address: string, label: string) => HTMLElement} */
export const link = (address, label) => h("a", { href: address, target: "_blank", rel: "noopener noreferrer" }, unmarked(label));

/** @type {(text: string, links: string[]) => Child[]} */
function inline(text, links) {
  /** @type {Child[]} */
  const parts = [];
  let from = 0;
  for (const { 0: whole, index, groups = {} } of text.matchAll(INLINE)) {
    parts.push(unmarked(text.slice(from, index)), span(groups, links));
    from = index + whole.length;
  }
  return [...parts, unmarked(text.slice(from))];
}

/** @type {(groups: Record<string, string | undefined>, links: string[]) => Child} */
function span({ code, image, label, target, address = "", strong, emphasis }, links) {
  if (code) return h("code", {}, unmarked(code));
  if (strong) return h("strong", {}, inline(strong, links));
  if (emphasis) return h("em", {}, inline(emphasis, links));
  if (!target) return links.includes(address) ? link(address, address) : unmarked(address);
  if (!image && links.includes(target)) return link(target, label || target);
  return unmarked(label ? `${label} (${target})` : target);
}

const BLOCKS = /^```.*\n(?<code>[^]*?)(?:^```$|(?![^]))|^#{1,6} +(?<heading>.+)|(?<bullets>(?:^ *[-*+] .*\n?)+)|(?<steps>(?:^ *\d{1,3}[.)] .*\n?)+)/gm;

/**
 * Simple Markdown. An image is its words, and an address is a link only if it is one of these.
 * @type {(source: string, links?: string[]) => Child[]}
 */
export function markdown(source, links = []) {
  const text = source.replace(/\r\n?/g, "\n");
  /** @param {string} prose */
  const paragraphs = (prose) => prose.split(/\n\s*\n/).map((part) => part.trim() && h("p", { class: "theirs", dir: "auto" }, inline(part.trim(), links)));
  // Each item keeps its own number, so that what is read is what was written.
  /** @param {string} lines */
  const items = (lines) => lines.trimEnd().split("\n").map((line) =>
    h("li", { value: parseInt(line) || undefined }, inline(line.replace(/^ *\S+ */, ""), links)));
  /** @type {Child[]} */
  const blocks = [];
  let from = 0;
  for (const { 0: whole, index, groups: { code, heading, bullets, steps } = {} } of text.matchAll(BLOCKS)) {
    blocks.push(paragraphs(text.slice(from, index)),
      code && h("pre", {}, unmarked(code.trimEnd())), heading && h("p", { class: "strong", dir: "auto" }, inline(heading, links)),
      bullets && h("ul", { dir: "auto" }, items(bullets)), steps && h("ol", { dir: "auto" }, items(steps)));
    from = index + whole.length;
  }
  return [...blocks, paragraphs(text.slice(from))];
}
