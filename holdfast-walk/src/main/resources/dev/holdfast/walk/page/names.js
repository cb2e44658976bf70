// Names by which an element is found again after a reload, and described to a person.

import { allElements, frameOf, nearest, parentOf } from "./dom.js";
import { CONTROLS, isShown } from "./reach.js";

/**
 * @typedef {object} Target
 * @property {string} shape what the element shares with its like in other rows
 * @property {string} label the words on it
 * @property {string} context the words of its row, where several have one shape and label
 * @property {number} index its place among the shown elements of its shape
 * @property {string[]} [selectors] CSS for each enclosing frame, then for the element
 */

/** @param {string | null | undefined} text */
const brief = (text) =>
  (text ?? "")
    .slice(0, 400)
    .replace(/\s+/g, " ")
    .trim()
    .slice(0, 48)
    // Half of an emoji would not survive in a replay file.
    .replace(/[\ud800-\udbff]$/, "");

/** Numbers and generated names differ from row to row and run to run. @param {string} text */
const withoutSerials = (text) =>
  text.replace(/[0-9a-f]{8}-[0-9a-f-]{27}|[0-9a-f]*\d[0-9a-f]*/gi, "0");

/** A form's `id` property is its field of that name, if it has one. @param {Element} element */
const idOf = (element) => element.getAttribute("id") ?? "";

/** @param {Element} element */
export function shapeOf(element) {
  const tag = element.localName;
  if (idOf(element)) return `${tag}#${withoutSerials(idOf(element))}`;
  const name = element.getAttribute("data-testid") ?? element.getAttribute("name");
  const own = name ? `[${name}]` : `.${element.classList[0] ?? element.getAttribute("type") ?? ""}`;
  const region = nearest(element, (at) => at.hasAttribute("id"));
  return tag + withoutSerials(region ? `${own} in #${idOf(region)}` : own);
}

/** @param {Element} element */
export function labelOf(element) {
  const field = /** @type {HTMLInputElement} */ (element);
  const caption = field.labels?.[0];
  const isField = element.matches("input, select, textarea, [contenteditable]");
  return (
    brief(element.getAttribute("aria-label")) ||
    brief(isField ? caption && ownWords(caption) : wordsOn(element)) ||
    brief(element.matches("[type=submit], [type=button], [type=reset]") ? field.value : "") ||
    brief(["placeholder", "title", "alt"].map((name) => element.getAttribute(name)).find(Boolean))
  );
}

/** A block is known by its first words, and a control by all of them. @param {Element} element */
function wordsOn(element) {
  if (element.childElementCount === 0 || element.matches(CONTROLS)) return element.textContent;
  const texts = element.ownerDocument.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (texts.nextNode())
    if (texts.currentNode.nodeValue?.trim()) return texts.currentNode.nodeValue;
  return "";
}

/** A label's words, less those of the field inside it. @param {Element} label */
const ownWords = (label) =>
  [...label.childNodes]
    .filter((node) => !/^(SELECT|TEXTAREA)$/.test(node.nodeName))
    .map((node) => node.textContent?.trim())
    .find(Boolean);

/** The first words of the nearest ancestor that has words of its own. @param {Element} element */
function contextOf(element) {
  const own = element.textContent?.trim() ?? "";
  for (let at = parentOf(element), depth = 0; at && depth < 5; at = parentOf(at), depth++) {
    const texts = at.ownerDocument.createTreeWalker(at, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const words = brief(texts.currentNode.nodeValue);
      const inControl = texts.currentNode.parentElement?.closest("button, select, style, script");
      if (/\p{L}/u.test(words) && words !== own && !inControl) return words;
    }
  }
  return "";
}

/** Names the shown elements of one shape. @param {Element[]} alike @returns {Target[]} */
export function nameAll(alike) {
  const shape = shapeOf(alike[0]);
  const labels = alike.map(labelOf);
  return alike.map((element, index) => {
    const label = labels[index];
    const isAmbiguous = labels.indexOf(label) !== labels.lastIndexOf(label);
    return { shape, label, context: isAmbiguous || !label ? contextOf(element) : "", index };
  });
}

/** @param {string} shape */
function shownWithShape(shape) {
  return allElements().filter(
    (element) =>
      shape.startsWith(element.localName) && shapeOf(element) === shape && isShown(element),
  );
}

/** A stored target has asterisks for a secret. @param {string} actual @param {string} stored */
const matchesMasked = (actual, stored) =>
  actual === stored ||
  (actual.length === stored.length &&
    stored.includes("**") &&
    stored.split("").every((character, index) => character === "*" || character === actual[index]));

/**
 * The elements that a target may mean, likeliest first, with their present names.
 * @param {Target} target
 * @param {boolean} lenient whether an element of the same shape with other words will do
 * @returns {{element: HTMLElement, target: Target}[]}
 */
export function resolve(target, lenient) {
  if (!target.shape) {
    const selector = target.selectors?.at(-1) ?? "";
    return allElements()
      .filter((element) => element.matches(selector))
      .map((element) => ({ element, target }));
  }
  const alike = shownWithShape(target.shape);
  if (alike.length === 0) return [];
  const hasOwnId = alike.length === 1 && /^[\w-]+#/.test(target.shape);
  const label = withoutSerials(target.label);
  /** @param {Target} name */
  const likeness = (name) =>
    (matchesMasked(name.label, target.label) ? 8 : withoutSerials(name.label) === label ? 4 : 0) +
    (matchesMasked(name.context, target.context) ? 2 : 0) +
    (name.index === target.index ? 1 : 0);
  return nameAll(alike)
    .filter((name) => lenient || hasOwnId || likeness(name) >= 4)
    .sort((a, b) => likeness(b) - likeness(a))
    .slice(0, lenient ? 3 : 1)
    .map((name) => ({ element: alike[name.index], target: name }));
}

/** CSS as Playwright reads it, in which a child may be inside a shadow root. @param {Element} element @returns {string} */
function selectorOf(element) {
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const host = /** @type {ShadowRoot} */ (root).host;
  const tag = CSS.escape(element.localName);
  const name = element.getAttribute("name");
  const unique = [
    idOf(element) && `#${CSS.escape(idOf(element))}`,
    name && `${tag}[name=${CSS.escape(name)}]`,
    element.classList[0] && `${tag}.${CSS.escape(element.classList[0])}`,
    tag === "body" && tag,
  ].find((selector) => selector && root.querySelectorAll(selector).length === 1);
  if (unique) return root === element.ownerDocument ? unique : `${selectorOf(host)} ${unique}`;
  const parent = parentOf(element);
  const place = [...(element.parentNode?.children ?? [])].indexOf(element) + 1;
  return parent ? `${selectorOf(parent)} > ${tag}:nth-child(${place})` : tag;
}

/** @param {Element} element @returns {string[]} */
export function selectorsOf(element) {
  const frame = frameOf(element);
  return [...(frame ? selectorsOf(frame) : []), selectorOf(element)];
}
