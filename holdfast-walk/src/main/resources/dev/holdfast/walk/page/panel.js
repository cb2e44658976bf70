// The bookmarklet: the same finder in any browser, with made-up events in place of real ones.

import { focusedElement, realmOf } from "./dom.js";
import { assign, choicesOf } from "./fields.js";
import { findActions } from "./finder.js";
import { highlight } from "./overlay.js";
import { reach } from "./reach.js";

/** @typedef {import("./finder.js").Offer} Offer */

const PANEL = "holdfast-panel";
const STEP_MILLIS = 400;
const SAMPLE_KEYS = { Enter: 13, Escape: 27, ArrowDown: 40, ArrowUp: 38 };

/** @type {Record<string, string[]>} */
const SAMPLE_TEXT = {
  email: ["ada@example.com"],
  url: ["https://example.com/"],
  number: ["0", "1", "12", "-1"],
  range: ["0", "50", "100"],
  date: ["2020-02-29"],
  time: ["09:30"],
  color: ["#c2185b"],
};

/** @type {Record<string, string[]>} */
const MOUSE_EVENTS = {
  click: ["mousedown", "mouseup", "click"],
  check: ["click"],
  uncheck: ["click"],
  doubleClick: ["click", "click", "dblclick"],
  rightClick: ["contextmenu"],
  hover: ["mouseover", "mouseenter", "mousemove"],
};

/** @template T @param {T[]} choices */
const anyOf = (choices) => choices[Math.floor(Math.random() * choices.length)];

/** The actions that a script can imitate. */
const imitable = () =>
  findActions().offers.filter(
    ({ action }) => /type|select|press/.test(action.kind) || MOUSE_EVENTS[action.kind],
  );

/** @param {Offer} offer @returns {string} the value that was used */
function imitate({ element, action }) {
  const { KeyboardEvent, MouseEvent } = realmOf(element);
  const common = { bubbles: true, cancelable: true, composed: true };
  if (action.kind === "select") {
    const options = choicesOf(/** @type {HTMLSelectElement} */ (element));
    assign(element, options.find((option) => option.label === action.value)?.value ?? "");
    return action.value ?? "";
  }
  if (action.field && action.kind === "type") {
    const { suggestions, type } = action.field;
    const text = anyOf(
      suggestions.length > 0 ? suggestions : (SAMPLE_TEXT[type] ?? ["apple", "", "42", "<b>"]),
    );
    element.focus();
    assign(element, text);
    return text;
  }
  if (action.kind === "press") {
    const [key, keyCode] = anyOf(Object.entries(SAMPLE_KEYS));
    element.focus();
    for (const type of ["keydown", "keypress", "keyup"]) {
      (focusedElement() ?? element).dispatchEvent(
        new KeyboardEvent(type, { ...common, key, keyCode, which: keyCode }),
      );
    }
    return key;
  }
  for (const type of MOUSE_EVENTS[action.kind]) element.dispatchEvent(new MouseEvent(type, common));
  return "";
}

/** @param {(message: string) => void} report */
function watchIssues(report) {
  addEventListener("error", (event) => report(event.message));
  addEventListener("unhandledrejection", (event) => report(`Unhandled rejection: ${event.reason}`));
  for (const level of /** @type {const} */ (["error", "warn", "assert"])) {
    const original = /** @type {(...parts: unknown[]) => void} */ (console[level]);
    console[level] = (/** @type {unknown[]} */ ...parts) => {
      original.apply(console, parts);
      if (level !== "assert") report(`console.${level}: ${parts.join(" ")}`);
      else if (!parts[0]) report(`Failed assertion: ${parts.slice(1).join(" ")}`);
    };
  }
}

/** @param {ParentNode} parent @param {string} tag @param {string} text @param {string} style */
function add(parent, tag, text = "", style = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  element.style.cssText = style;
  return element;
}

export function openPanel() {
  if (document.querySelector(PANEL)) return;
  const host = add(
    document.documentElement,
    PANEL,
    "",
    `all: initial; position: fixed; right: 12px; bottom: 12px; z-index: 2147483647; width: 300px;
    padding: 10px; background: white; color: #222; font: 13px sans-serif; border: 1px solid #888;
    border-radius: 6px; box-shadow: 0 2px 8px #0004`,
  );
  host.setAttribute("data-walkabout-disable", "1");
  host.setAttribute("role", "region");
  host.setAttribute("aria-label", "Holdfast");
  const root = host.attachShadow({ mode: "open" });
  const [start, step, show] = ["Start", "Step", "Show actions"].map((text) =>
    add(root, "button", text, "margin-right: 6px"),
  );
  const status = add(root, "p", "Holdfast will press every button, Delete included.");
  const heading = add(root, "b", "Issues: 0");
  const list = add(
    root,
    "ol",
    "",
    "max-height: 200px; overflow: auto; margin: 4px 0; overflow-wrap: anywhere",
  );
  status.setAttribute("role", "status");

  const issues = new Set();
  let lastStep = "opening the panel";
  watchIssues((message) => {
    if (issues.has(message)) return;
    heading.textContent = `Issues: ${issues.add(message).size}`;
    add(list, "li", `${message} (after ${lastStep})`);
  });

  step.onclick = () => {
    const offers = imitable();
    const sure = offers.filter(({ action }) => !action.guess);
    const offer = anyOf(sure.length > 0 && Math.random() < 0.85 ? sure : offers);
    if (!offer) status.textContent = "There is nothing to do here.";
    if (!offer || !reach(offer.element)) return;
    const { kind, target } = offer.action;
    lastStep = `${kind} on ${target?.label || target?.shape}`;
    setTimeout(highlight(offer.element, kind), STEP_MILLIS);
    const value = imitate(offer);
    status.textContent = value ? `${lastStep}: ${value}` : lastStep;
  };

  let timer = 0;
  start.onclick = () => {
    clearInterval(timer);
    timer = timer ? 0 : setInterval(() => step.click(), STEP_MILLIS);
    start.textContent = timer ? "Stop" : "Start";
  };

  /** @type {(() => void)[]} */
  let marks = [];
  show.onclick = () => {
    for (const remove of marks) remove();
    const offers =
      marks.length > 0 ? [] : findActions().offers.filter(({ action }) => !action.guess);
    marks = [...Map.groupBy(offers, (offer) => offer.element)].map(([element, own]) =>
      highlight(element, [...new Set(own.map(({ action }) => action.kind))].join(" ")),
    );
    show.textContent = marks.length > 0 ? "Hide actions" : "Show actions";
  };
}
