// Which events the application listens for, on which elements.

import { mayMatch } from "./dom.js";

/** @typedef {import("./dom.js").Realm} Realm */

/**
 * A listener on an ancestor, which may be meant for some of the elements under it.
 * @typedef {object} Delegate
 * @property {string} type
 * @property {string[]} selectors what it is known or likely to look for
 * @property {boolean} exact whether it looks for nothing else
 */

const HANDLER_PROPERTIES =
  "click dblclick contextmenu mousedown mouseup pointerdown mouseover mouseenter keydown keyup keypress dragstart dragover drop scroll wheel paste".split(
    " ",
  );

/** @type {WeakMap<object, Map<string, Set<unknown>>>} */
const registered = new WeakMap();

/** @type {WeakMap<object, string[]>} */
const selectorsByListener = new WeakMap();

/** Every type of event that anything on the page has listened for. @type {Set<string>} */
export const typesHeard = new Set();

/** @param {Realm} realm */
export function watchListeners(realm) {
  const prototype = realm.EventTarget.prototype;
  const { addEventListener: add, removeEventListener: remove } = prototype;
  /** @this {EventTarget | undefined} */
  prototype.addEventListener = function (type, listener, options) {
    const target = this ?? realm;
    add.call(target, type, listener, options);
    const byType = registered.get(target) ?? new Map();
    registered.set(target, byType.set(type, (byType.get(type) ?? new Set()).add(listener)));
    typesHeard.add(type);
  };
  /** @this {EventTarget | undefined} */
  prototype.removeEventListener = function (type, listener, options) {
    const target = this ?? realm;
    remove.call(target, type, listener, options);
    registered.get(target)?.get(type)?.delete(listener);
  };
}

/** The strings in a listener's source, read as the selectors it may test for. @param {unknown} listener */
function selectorsIn(listener) {
  if (typeof listener !== "function") return [];
  let selectors = selectorsByListener.get(listener);
  if (!selectors) {
    const source = Function.prototype.toString.call(listener);
    const strings = [...source.matchAll(/(["'`])([\w.#[][^"'`\n]{0,60})\1/g)].map((m) => m[2]);
    const probe = document.createElement("p");
    selectors = strings
      .flatMap((text) => (/^[\w-]+$/.test(text) ? [text, `.${text}`, `#${text}`] : [text]))
      .filter((selector) => mayMatch(probe, `p, ${selector}`))
      .slice(0, 40);
    selectorsByListener.set(listener, selectors);
  }
  return selectors;
}

/** The types that React or Vue has handlers for on an element. @param {any} target */
function frameworkTypes(target) {
  const key = Object.keys(target).find((name) => /^__react(Props|EventHandlers)\$/.test(name));
  const handlers = key ? target[key] : (target.__vnode?.props ?? target._vei ?? {});
  return Object.keys(handlers)
    .filter((name) => /^on[A-Z]/.test(name) && handlers[name])
    .map((name) =>
      name
        .slice(2)
        .replace(/Capture$/, "")
        .toLowerCase()
        .replace("double", "dbl"),
    );
}

/** React listens for every event at its root, which says nothing about the application. @param {object} target */
const isReactRoot = (target) =>
  Object.keys(target).some((name) => name.startsWith("_reactListening"));

/**
 * @param {any} target an element, shadow root, document or window
 * @param {any} realm the window that it belongs to
 * @returns {{own: Set<string>, delegates: Delegate[]}}
 */
export function listenersOf(target, realm) {
  const own = new Set(frameworkTypes(target));
  /** @type {Delegate[]} */
  const delegates = [];
  const byType = registered.get(target);
  const viaJQuery = realm.jQuery?._data?.(target, "events") ?? {};
  for (const type in viaJQuery) {
    for (const { selector } of viaJQuery[type]) {
      if (selector) delegates.push({ type, selectors: [selector], exact: true });
      else own.add(type);
    }
  }
  /** @param {string} type @param {unknown[]} listeners */
  const hear = (type, listeners) => {
    own.add(type);
    delegates.push({ type, selectors: listeners.flatMap(selectorsIn), exact: false });
  };
  for (const [type, listeners] of byType ?? []) {
    const dispatchers = (viaJQuery[type] ? 1 : 0) + (isReactRoot(target) ? 2 : 0);
    if (listeners.size > dispatchers) hear(type, [...listeners]);
    else if (viaJQuery[type] && own.has(type)) {
      hear(
        type,
        viaJQuery[type].map((/** @type {any} */ entry) => entry.handler),
      );
    }
  }
  for (const type of HANDLER_PROPERTIES) {
    const handler = target[`on${type}`];
    if (handler && !own.has(type)) hear(type, [handler]);
  }
  return { own, delegates };
}

/** @type {WeakMap<CSSStyleSheet, {rules: number, selectors: string[]}>} */
const hoverSelectorsBySheet = new WeakMap();

/** @param {CSSRuleList} rules @returns {string[]} */
function hoverSelectorsIn(rules) {
  return [.../** @type {Iterable<CSSStyleRule>} */ (/** @type {unknown} */ (rules))].flatMap(
    (rule) => {
      if (!rule.selectorText) return rule.cssRules ? hoverSelectorsIn(rule.cssRules) : [];
      if (!(rule.style.display || rule.style.visibility || rule.style.opacity)) return [];
      return rule.selectorText
        .split(",")
        .flatMap((part) => /^(.+):hover\S*[\s>+~]/.exec(part.trim())?.[1] ?? []);
    },
  );
}

/** Style rules that show something while the mouse is over an element, as a delegate. @param {Document | ShadowRoot} root @returns {Delegate} */
export function hoverRulesOf(root) {
  const selectors = [...root.styleSheets, ...root.adoptedStyleSheets].flatMap((sheet) => {
    if (sheet.href && !sheet.href.startsWith(`${location.origin}/`)) return [];
    try {
      let known = hoverSelectorsBySheet.get(sheet);
      if (known?.rules !== sheet.cssRules.length) {
        known = { rules: sheet.cssRules.length, selectors: hoverSelectorsIn(sheet.cssRules) };
        hoverSelectorsBySheet.set(sheet, known);
      }
      return known.selectors;
    } catch {
      return []; // A sheet that failed to load may not be read.
    }
  });
  return { type: "mouseover", selectors, exact: true };
}
