// Finds what a person could do on the page now.

import { allElements, mayMatch, parentOf, realmOf, shadowOf, styleOf } from "./dom.js";
import { choicesOf, fieldOf, formOf, isPicked, takesText } from "./fields.js";
import { hintOf, hintsOf, isInScope, keysOf, staysOnSite } from "./hints.js";
import { hoverRulesOf, listenersOf } from "./listeners.js";
import { nameAll, shapeOf } from "./names.js";
import { CONTROLS, isOperable, isShown } from "./reach.js";

/** @typedef {import("./listeners.js").Delegate} Delegate */
/** @typedef {import("./names.js").Target} Target */

/**
 * @typedef {object} Action
 * @property {string} kind
 * @property {Target} [target] absent for an action on the page as a whole
 * @property {string} [value] the option, key or direction, where the page fixes it
 * @property {string} [code] the value attribute of an option, a checkbox or a radio button
 * @property {boolean} [guess] true if only an ancestor listens, perhaps for other elements
 * @property {string} [form]
 * @property {import("./fields.js").Field} [field]
 */

/** @typedef {{element: HTMLElement, action: Action}} Offer */

/** @type {Record<string, string>} */
const KIND_OF_EVENT = Object.fromEntries(
  Object.entries({
    click: "click mousedown mouseup pointerdown pointerup",
    doubleClick: "dblclick",
    rightClick: "contextmenu",
    hover:
      "mouseover mouseenter mousemove mouseout mouseleave pointerover pointerenter pointerleave",
    press: "keydown keyup keypress",
    paste: "paste",
    scroll: "scroll wheel",
    drop: "drop dragover dragenter",
  }).flatMap(([kind, types]) => types.split(" ").map((type) => [type, kind])),
);
const DELEGATED_KINDS = ["click", "doubleClick", "rightClick", "hover", "drop"];
const WIDGETS =
  "[role=button], [role=link], [role=tab], [role^=menuitem], [role=option], [role=checkbox], [role=switch], [role=radio], [role=treeitem]";
const MOST_PER_SHAPE = 12;
const MOST_GUESSES_PER_SHAPE = 3;
const MOST_OPTIONS = 24;

/** @param {any} target @param {Element} inside an element of the same document */
function heardBy(target, inside) {
  const { own, delegates } = listenersOf(target, realmOf(inside));
  const isRoot = target.styleSheets !== undefined;
  return { own, delegates: isRoot ? [...delegates, hoverRulesOf(target)] : delegates };
}

/** @param {Element} element */
function looksClickable(element) {
  const parent = parentOf(element);
  return (
    element.matches(WIDGETS) ||
    (styleOf(element).cursor === "pointer" && !(parent && styleOf(parent).cursor === "pointer"))
  );
}

/** Whether a listener on an ancestor could tell this element from others. @param {Element} element */
const standsOut = (element) =>
  element.childElementCount === 0 ||
  element.getAttributeNames().some((name) => /^(class|id|data-)/.test(name));

/**
 * The kinds of action that an element responds to, each mapped to whether that is a guess.
 * @param {HTMLElement} element
 * @param {Set<string>} own
 * @param {Delegate[]} delegates
 */
function kindsOf(element, own, delegates) {
  /** @type {Map<string, boolean>} */
  const kinds = new Map();
  /** @param {string} type @param {boolean} guess */
  const hear = (type, guess) => {
    const kind = KIND_OF_EVENT[type];
    if (kind && kinds.get(kind) !== false) kinds.set(kind, guess);
    if (!guess && /^(mouse|pointer)down$/.test(type)) kinds.set("drag", false);
    if (!guess && /^(mouse|pointer)up$/.test(type)) kinds.set("drop", false);
  };
  // A list or a panel that listens is more likely to do so for what is in it.
  const isHolder = element.childElementCount > 1 && !looksClickable(element);
  for (const type of own) hear(type, isHolder && type === "click");
  const inControl = parentOf(element)?.closest(CONTROLS);
  for (const { type, selectors, exact } of delegates) {
    if (selectors.some((selector) => mayMatch(element, selector))) hear(type, false);
    else if (
      !exact &&
      !inControl &&
      DELEGATED_KINDS.includes(KIND_OF_EVENT[type]) &&
      standsOut(element)
    ) {
      hear(type, true);
    }
  }
  if (element.matches(CONTROLS) || (!inControl && looksClickable(element)))
    kinds.set("click", false);
  if (element.getAttribute("draggable") === "true") kinds.set("drag", false);
  if (element.scrollHeight <= element.clientHeight + 1 && !own.has("wheel")) kinds.delete("scroll");
  return kinds;
}

/** @param {HTMLElement} element @param {Map<string, boolean>} kinds @returns {Action[]} */
function textActions(element, kinds) {
  /** @type {Action[]} */
  const actions = [{ kind: "type", field: fieldOf(element), form: formOf(element) }];
  if (isPicked(element)) return actions;
  const edits = String(hintOf(element, "edit-value") ?? "")
    .split(/[\s,]+/)
    .filter(Boolean);
  for (const value of edits) actions.push({ kind: "edit", value });
  if (edits.length === 0) actions.push({ kind: "edit", guess: true });
  if (kinds.has("paste")) actions.push({ kind: "edit", value: "paste" });
  return actions;
}

/** @param {HTMLElement} element @param {Map<string, boolean>} kinds @returns {Action[]} */
function actionsOn(element, kinds) {
  const link = /** @type {HTMLAnchorElement | null} */ (element.closest("a[href], area[href]"));
  if (link && typeof link.href === "string" && !staysOnSite(link.href)) return [];
  /** @type {Action[]} */
  const actions = [];
  // A restyled checkbox is often hidden, and operated through its label.
  const control = /** @type {HTMLLabelElement} */ (element).control;
  const box = /** @type {HTMLInputElement} */ (control && !isOperable(control) ? control : element);
  if (takesText(element)) {
    actions.push(...textActions(element, kinds));
    kinds.delete("click");
    if (!isPicked(element) && !kinds.has("press")) kinds.set("press", true);
  } else if (element.localName === "select") {
    const select = /** @type {HTMLSelectElement} */ (element);
    const about = { kind: "select", field: fieldOf(element), form: formOf(element) };
    const choices = choicesOf(select).filter((option) => !option.selected);
    const hinted = choices.filter(({ value, label }) =>
      about.field.suggestions.some((hint) => hint === value || hint === label),
    );
    const offered = (hinted.length > 0 ? hinted : choices).slice(0, MOST_OPTIONS);
    return offered.map((option) => ({ ...about, value: option.label, code: option.value }));
  } else if (box.localName === "input" && /checkbox|radio|file/.test(box.type)) {
    kinds.delete("click");
    if (!box.disabled && !(box.type === "radio" && box.checked)) {
      const kind = box.type === "file" ? "upload" : box.checked ? "uncheck" : "check";
      actions.push({
        kind,
        code: box.getAttribute("value") ?? "",
        field: fieldOf(box),
        form: formOf(box),
      });
    }
  }
  const isButton = element.matches(
    "button:not([type=reset]), [type=submit], [type=button], [role=button]",
  );
  for (const [kind, guess] of kinds) {
    if (kind === "paste") continue;
    actions.push({ kind, guess, form: kind === "click" && isButton ? formOf(element) : "" });
  }
  for (const [type, kind] of [
    ["keydown", "press"],
    ["keyup", "press"],
    ["keypress", "press"],
    ["click", "click"],
    ["dblclick", "doubleClick"],
  ]) {
    for (const hint of hintsOf(element, type)) {
      const value = typeof hint === "string" ? hint : keysOf(hint);
      if (value) actions.push({ kind, value });
    }
  }
  return actions;
}

/** What is heard at the top of a document or shadow root. @param {Element} element a child of the root */
function heardAbove(element) {
  const root = /** @type {Node} */ (element.parentNode);
  const targets = root === element.ownerDocument ? [root, realmOf(element)] : [root];
  return targets.map((target) => heardBy(target, element));
}

/**
 * @returns {{offers: Offer[], pageActions: Action[], shown: HTMLElement[]}} An offer of kind "drop"
 *     is a place to drag to.
 */
export function findActions() {
  /** The delegates in force under each shown element. @type {Map<Element, Delegate[]>} */
  const inForce = new Map();
  /** @type {Map<string, {element: HTMLElement, kinds: Map<string, boolean>}[]>} */
  const byShape = new Map();
  /** @type {Set<string>} */
  const pageKinds = new Set();
  const shown = [];
  for (const element of allElements()) {
    const parent = parentOf(element);
    let delegates = parent ? inForce.get(parent) : [];
    if (!delegates) continue;
    const isVisible = isShown(element);
    if (!isVisible && styleOf(element).display === "none") continue;
    const heard = heardBy(element, element);
    const above = element.parentElement ? [] : heardAbove(element);
    const isPage = element.localName === "html" || element.localName === "body";
    for (const { own } of isPage ? [...above, heard] : []) {
      for (const type of own) pageKinds.add(KIND_OF_EVENT[type]);
    }
    if (above.length > 0) delegates = delegates.concat(...above.map((at) => at.delegates));
    const relevant = heard.delegates.filter(({ type }) => KIND_OF_EVENT[type]);
    inForce.set(element, relevant.length > 0 ? delegates.concat(relevant) : delegates);
    if (!isVisible || isPage || element.localName === "iframe") continue;
    shown.push(element);
    const shape = shapeOf(element);
    const alike = byShape.get(shape) ?? [];
    const shadow = shadowOf(element);
    for (const type of shadow ? heardBy(shadow, element).own : []) heard.own.add(type);
    alike.push({ element, kinds: kindsOf(element, heard.own, delegates) });
    byShape.set(shape, alike);
  }
  return {
    offers: [...byShape.values()].flatMap(offersAmong),
    pageActions: pageActions(pageKinds),
    shown,
  };
}

/** @param {{element: HTMLElement, kinds: Map<string, boolean>}[]} alike @returns {Offer[]} */
function offersAmong(alike) {
  const live = alike.filter(
    ({ element, kinds }) => kinds.size > 0 || element.localName === "label" || takesText(element),
  );
  if (live.length === 0) return [];
  const names = nameAll(alike.map(({ element }) => element));
  /** @type {Offer[]} */
  const offers = [];
  let guesses = 0;
  /** Rows that repeat one label are sampled; the last is kept, being the newest. @type {Map<string, number>} */
  const repeats = new Map();
  for (const entry of live) {
    const { element, kinds } = entry;
    const target = names[alike.indexOf(entry)];
    const isGuess = kinds.size > 0 && ![...kinds.values()].includes(false) && !takesText(element);
    const repeat = (repeats.get(target.label) ?? 0) + 1;
    repeats.set(target.label, repeat);
    const isSurplus = isGuess
      ? guesses >= MOST_GUESSES_PER_SHAPE
      : repeat > MOST_PER_SHAPE || repeats.size > 4 * MOST_PER_SHAPE;
    if ((isSurplus && entry !== live.at(-1)) || !isInScope(element) || !isOperable(element))
      continue;
    if (isGuess) guesses++;
    for (const action of actionsOn(element, kinds))
      offers.push({ element, action: { ...action, target } });
  }
  return offers;
}

/** @param {Set<string>} kinds what the document and the window listen for @returns {Action[]} */
function pageActions(kinds) {
  /** @type {Action[]} */
  const actions = [];
  if (kinds.has("press")) actions.push({ kind: "press" });
  if (document.querySelector("dialog:modal")) actions.push({ kind: "press", value: "Escape" });
  if (document.documentElement.scrollHeight > innerHeight + 1) {
    actions.push({ kind: "scroll", guess: !kinds.has("scroll") });
  }
  return actions;
}
