// Form fields: what they accept, which form they belong to, and how a value gets in.

import { nearest, realmOf } from "./dom.js";
import { hintsOf } from "./hints.js";
import { labelOf, shapeOf } from "./names.js";

/**
 * @typedef {object} Field
 * @property {string} type an input's type, "textarea" or "select"
 * @property {string} purpose its name, label and other words that say what it is for
 * @property {string} value
 * @property {boolean} valid
 * @property {string[]} suggestions from hints and its data list
 * @property {Record<string, string>} limits its pattern, min, max, step, lengths and placeholder
 */

const LIMITS = "required pattern min max step minlength maxlength placeholder".split(" ");
const NOT_TYPED = /^(button|submit|reset|image|checkbox|radio|file|hidden)$/;
const PICKED = /^(date|time|datetime-local|month|week|color|range)$/;

/** @param {HTMLElement} element */
export function takesText(element) {
  const input = /** @type {HTMLInputElement} */ (element);
  if (element.localName === "input") return !NOT_TYPED.test(input.type) && !input.readOnly;
  if (element.localName === "textarea") return !input.readOnly;
  return element.isContentEditable && !element.parentElement?.isContentEditable;
}

/** @param {HTMLElement} element @returns {Field} */
export function fieldOf(element) {
  const input = /** @type {HTMLInputElement} */ (element);
  const type = { input: input.type, select: "select" }[element.localName] ?? "textarea";
  const words = ["name", "id", "autocomplete", "inputmode"].map((name) => input.getAttribute(name));
  const value = /checkbox|radio/.test(type) ? (input.checked ? "on" : "") : input.value;
  return {
    type,
    purpose: [...words, labelOf(element)].filter(Boolean).join(" "),
    value: (value ?? element.textContent ?? "").slice(0, 200),
    valid: (input.validity?.valid ?? true) && element.getAttribute("aria-invalid") !== "true",
    suggestions: [
      ...hintsOf(element, "options").map(String),
      ...[...(input.list?.options ?? [])].slice(0, 20).map((option) => option.value),
    ],
    limits: Object.fromEntries(
      LIMITS.flatMap((name) =>
        input.hasAttribute(name) ? [[name, input.getAttribute(name) ?? ""]] : [],
      ),
    ),
  };
}

/** Names the form of a field or button: a real one, or the nearest block with both. @param {Element} element */
export function formOf(element) {
  let depth = 0;
  const form =
    /** @type {HTMLInputElement} */ (element).form ??
    nearest(
      element,
      (at) =>
        depth++ < 5 &&
        at.querySelector("input, textarea, select") !== null &&
        at.querySelector("button, [type=button], [role=button]") !== null,
    );
  if (!form || form.localName === "body") return "";
  // Forms often have no name of their own, and differ only in their place.
  const places = [form, form.parentElement].map((at) =>
    [...(at?.parentNode?.children ?? [])].findIndex((child) => child === at),
  );
  return `${shapeOf(form)} ${places}`;
}

/** The options that could be chosen next. @param {HTMLSelectElement} select */
export const choicesOf = (select) =>
  [...select.options].filter((option) => !option.matches(":disabled") && !option.hidden);

/** Sets a value as the browser does, past any setter that a framework put on the element. @param {HTMLElement} element @param {string} value */
function setValue(element, value) {
  Reflect.set(Object.getPrototypeOf(element), "value", value, element);
}

/** Sets a value with made-up events, where no real key leads to it. @param {HTMLElement} element @param {string} value */
export function assign(element, value) {
  if (element.isContentEditable) element.textContent = value;
  else setValue(element, value);
  for (const type of ["input", "change"]) {
    element.dispatchEvent(new (realmOf(element).Event)(type, { bubbles: true, composed: true }));
  }
}

/** @param {HTMLElement} element */
export const isPicked = (element) =>
  element.localName === "select" || PICKED.test(/** @type {HTMLInputElement} */ (element).type);

/**
 * The browser's own pickers are out of the mouse's reach. This moves a field silently to one place
 * short of a value, so that a real arrow key makes the change.
 * @param {HTMLElement} element
 * @param {string} value an option's label, or an input's value
 * @returns {string | null} the key to press; "" if the value is in already; null if there is no such option
 */
export function approach(element, value) {
  element.focus({ preventScroll: true });
  if (element.localName === "select") {
    const select = /** @type {HTMLSelectElement} */ (element);
    const options = choicesOf(select);
    const place = options.findIndex((option) => option.label === value);
    if (place < 0) return null;
    if (options[place].selected && !select.multiple) return "";
    const neighbour = options[place - 1] ?? options[place + 1];
    // On macOS an arrow key opens the menu instead.
    if (!neighbour || select.multiple || navigator.platform.startsWith("Mac")) {
      assign(select, options[place].value);
      return "";
    }
    select.selectedIndex = neighbour.index;
    return place > 0 ? "ArrowDown" : "ArrowUp";
  }
  const input = /** @type {HTMLInputElement} */ (element);
  if (input.type !== "range" || input.step === "any") {
    assign(input, value);
    return "";
  }
  setValue(input, value);
  const goal = input.value;
  input.stepDown();
  if (input.value !== goal) return "ArrowUp";
  input.stepUp();
  return "ArrowDown";
}

/** @type {Set<Element>} */
const fieldsRead = new Set();

/** Notes which fields the application reads, to tie them to the code that ran. @param {import("./dom.js").Realm} realm */
export function watchFieldReads(realm) {
  /** @type {[object, string][]} */
  const properties = [
    [realm.HTMLInputElement.prototype, "value"],
    [realm.HTMLInputElement.prototype, "checked"],
    [realm.HTMLTextAreaElement.prototype, "value"],
    [realm.HTMLSelectElement.prototype, "value"],
  ];
  for (const [prototype, name] of properties) {
    const { get } = /** @type {{get: () => unknown}} */ (
      Object.getOwnPropertyDescriptor(prototype, name)
    );
    Object.defineProperty(prototype, name, {
      get() {
        fieldsRead.add(this);
        return get.call(this);
      },
    });
  }
}

/** The shapes of the fields read since the last call. */
export function takeFieldsRead() {
  const shapes = [...fieldsRead].filter((field) => field.isConnected).map(shapeOf);
  fieldsRead.clear();
  return [...new Set(shapes)];
}
