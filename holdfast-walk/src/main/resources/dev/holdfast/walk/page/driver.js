// The page's side of a walk. It runs before the application's scripts, in every document.

import { longPolls, realDelay, render, rest, watchActivity } from "./activity.js";
import { advance, clock, pendingDelays, virtualizeTime } from "./clock.js";
import { focusedElement, hashOf, holds, mayMatch, watchShadowRoots } from "./dom.js";
import {
  brokenInvariants,
  customActions,
  extensions,
  isCustomActionOffered,
  setupSteps,
} from "./extensions.js";
import { approach, isPicked, takeFieldsRead, watchFieldReads } from "./fields.js";
import { findActions } from "./finder.js";
import { isForbidden, rules } from "./hints.js";
import { watchListeners } from "./listeners.js";
import { resolve, selectorsOf } from "./names.js";
import { highlight } from "./overlay.js";
import { generator, seedRandomness } from "./random.js";
import { isOperable, reach } from "./reach.js";

/** @typedef {import("./dom.js").Realm} Realm */
/** @typedef {{seed: number, now: number, fresh: boolean, longPolls?: string[]}} Handover */

/** Holds the clock and the generator between one document and the next, and is gone in between. */
const HANDOVER_KEY = "holdfast:handover";
const LONGEST_WAIT_MILLIS = 3_600_000;

const stringify = JSON.stringify;
const addListener = EventTarget.prototype.addEventListener;
const adopted = new WeakSet();

/** @type {HTMLElement} */
let located;

/** @type {Handover | undefined} */
let nextWalk;

/** @type {string | undefined} */
let clipboardText;

/** @type {Event | undefined} */
let dragStart;

let scriptError = "";

/** @type {{done: boolean, error?: string}} */
let setupCall = { done: true };

/** Stops what reaches a forbidden element indirectly, as Enter in a form reaches its button. @param {Event} event */
function shield(event) {
  const target = /** @type {Element} */ (event.composedPath()[0]);
  if (event.isTrusted && target.nodeType === Node.ELEMENT_NODE && isForbidden(target)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}

/** @param {Event} event */
function fillClipboard(event) {
  if (clipboardText === undefined) return;
  /** @type {ClipboardEvent} */ (event).clipboardData?.setData("text/plain", clipboardText);
  clipboardText = undefined;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {Realm} realm */
function adopt(realm) {
  if (adopted.has(realm.Object)) return;
  adopted.add(realm.Object);
  for (const type of ["mousedown", "pointerdown", "click", "dblclick", "keydown", "drop"]) {
    addListener.call(realm, type, shield, true);
  }
  addListener.call(realm, "copy", fillClipboard, true);
  addListener.call(realm, "dragstart", (event) => (dragStart = event), true);
  watchShadowRoots(realm);
  watchListeners(realm);
  watchFieldReads(realm);
  watchActivity(realm);
  seedRandomness(realm);
  virtualizeTime(realm);
  realm.print = () => {};
}

/** What can be done now, and a digest that changes whenever the page does. */
function survey() {
  const fieldsRead = takeFieldsRead();
  const { offers, pageActions, shown } = findActions();
  takeFieldsRead();
  const actions = [...offers.map((offer) => offer.action), ...pageActions];
  const { canGoBack, canGoForward } = /** @type {any} */ (window).navigation;
  if (canGoBack) actions.push({ kind: "back" });
  if (canGoForward) actions.push({ kind: "forward" });
  actions.push({ kind: "reload" });
  const delays = pendingDelays().filter((delay) => delay > 50 && delay <= LONGEST_WAIT_MILLIS);
  for (const delay of new Set([...delays.slice(0, 2), ...delays.slice(-1)])) {
    actions.push({ kind: "wait", value: String(delay) });
  }
  for (const value of customActions.keys()) {
    if (isCustomActionOffered(value)) actions.push({ kind: "custom", value });
  }
  let digest = hashOf(location.href);
  for (const element of shown) {
    const text =
      element.childElementCount === 0 ? element.textContent : element.firstChild?.nodeValue;
    digest = hashOf(`${element.getAttribute("class")}${text?.slice(0, 200)}`, digest);
  }
  for (const { field } of actions) digest = hashOf(field?.value ?? "", digest);
  return { actions, digest, fieldsRead, path: location.pathname + location.hash };
}

/** The calls that the controller makes. */
const commands = {
  /** @param {{millis: number, frames: number, survey: boolean}} request */
  async settle(request) {
    await rest();
    await rest();
    const timerDelay = await advance(request.millis, rest);
    await render(request.frames);
    const broken = setupCall.done ? await brokenInvariants() : [];
    return { timerDelay, broken, survey: request.survey ? survey() : undefined };
  },

  survey,

  /** @param {{target: import("./names.js").Target, lenient: boolean, caption?: string}} request */
  async locate({ target, lenient, caption }) {
    for (const candidate of resolve(target, lenient)) {
      const point = reach(candidate.element);
      if (!point) continue;
      located = candidate.element;
      const link = located.closest("a[target=_blank], form[target=_blank]");
      link?.setAttribute("target", "_self");
      if (point.scrolled) await render(1);
      if (caption) await realDelay(300).then(highlight(located, caption));
      const box = /** @type {HTMLInputElement} */ (
        /** @type {HTMLLabelElement} */ (located).control ?? located
      );
      const found = {
        ...point,
        target: { ...candidate.target, selectors: selectorsOf(located) },
        checked: box.checked === true,
        picked: isPicked(located),
        focused: holds(located, focusedElement()),
      };
      takeFieldsRead(); // Those were the walker's own reads.
      return found;
    }
    return null;
  },

  /** @param {string} value */
  approach: (value) => approach(located, value),

  /** Whether the located element, or one inside it, has or can take the keyboard. */
  focus() {
    if (!holds(located, focusedElement())) {
      const inner = located.querySelector("input, textarea, button, a[href], [tabindex]");
      for (const element of [located, /** @type {HTMLElement | null} */ (inner)]) {
        if (element && !holds(located, focusedElement()) && isOperable(element)) element.focus();
      }
    }
    return holds(located, focusedElement());
  },

  /** Keeps keys from a focused element that has since been covered. */
  releaseFocus() {
    const focused = focusedElement();
    if (focused && focused.localName !== "body" && !isOperable(focused)) focused.blur();
  },

  /** Makes the next copy put this text on the clipboard. @param {string} text */
  offerClipboard(text) {
    clipboardText = text;
  },

  /** @param {"back" | "forward"} direction */
  async traverse(direction) {
    const { navigation } = /** @type {any} */ (window);
    if (!(direction === "back" ? navigation.canGoBack : navigation.canGoForward)) return false;
    const { committed, finished } = navigation[direction]();
    await Promise.race([Promise.allSettled([committed, finished]), realDelay(2000)]);
    return true;
  },

  reload: () => location.reload(),

  /** Whether the browser has begun a drag of its own since the last call. */
  isDragging() {
    const begun = dragStart !== undefined && !dragStart.defaultPrevented;
    dragStart = undefined;
    return begun;
  },

  /** @param {string} name */
  runCustom(name) {
    if (!isCustomActionOffered(name)) return false;
    Promise.resolve().then(customActions.get(name)?.run).catch(reportError);
    return true;
  },

  setupSteps: () => setupSteps.map((step) => (typeof step === "function" ? {} : step)),

  /** Starts a set-up function, which may need the clock to move before it ends. @param {number} index */
  startSetup(index) {
    const call = (setupCall = /** @type {typeof setupCall} */ ({ done: false }));
    Promise.resolve()
      .then(/** @type {() => unknown} */ (setupSteps[index]))
      .catch((error) => (call.error = String(error)))
      .finally(() => (call.done = true));
  },

  setupCall: () => setupCall,

  /** What is wrong with the user's selectors or script; empty if nothing. */
  problem() {
    const bad = [rules.within, ...Object.keys(rules.hints)].find(
      (selector) => selector && !mayMatch(document.documentElement, `*, ${selector}`),
    );
    return bad ? `"${bad}" is not a CSS selector` : scriptError;
  },

  /** Words that the page shows, some of which may be meant for typing. */
  words: () => document.body?.innerText.slice(0, 5000) ?? "",

  /** Marks a target for a screenshot. @param {import("./names.js").Target} target */
  mark(target) {
    const [found] = resolve(target, false);
    if (found) highlight(found.element, "");
  },

  /** Makes the next document the start of a new walk. @param {Handover} handover */
  async leave(handover) {
    nextWalk = handover;
    // Storage.clearDataForOrigin leaves named buckets in place.
    const buckets = /** @type {any} */ (navigator).storageBuckets;
    for (const name of (await buckets?.keys()) ?? []) await buckets.delete(name);
    return true;
  },
  /** From another address, opening one with a fragment is never a mere jump within the document. */
  stepAside: () =>
    History.prototype.replaceState.call(history, null, "", `${origin}/holdfast-leaving`),
};

/**
 * @param {import("./hints.js").Rules} settings
 * @param {Handover} first how the tab's first walk begins
 */
export function startDriver(settings, first) {
  if (window !== top) {
    const isSameOrigin = [...location.ancestorOrigins].every((outer) => outer === origin);
    if (isSameOrigin) /** @type {any} */ (top).__holdfast?.adopt(window);
    return;
  }
  if (!location.protocol.startsWith("http")) return;
  Object.assign(rules, settings);
  /** @type {Handover} */
  const handover = JSON.parse(sessionStorage.getItem(HANDOVER_KEY) ?? "null") ?? first;
  sessionStorage.removeItem(HANDOVER_KEY);
  if (handover.fresh) {
    // Not earlier, since the application may save its state while it is unloaded.
    localStorage.clear();
    sessionStorage.clear();
    window.name = "";
  }
  generator.state = handover.seed;
  clock.now = handover.now;
  for (const path of handover.longPolls ?? []) longPolls.add(path);
  addListener.call(window, "pagehide", () => {
    const onward = nextWalk ?? { seed: generator.state, now: clock.now, fresh: false };
    sessionStorage.setItem(HANDOVER_KEY, stringify({ ...onward, longPolls: [...longPolls] }));
  });
  adopt(window);
  /** @param {keyof typeof commands} name @param {any} argument */
  const call = async (name, argument) =>
    stringify((await commands[name](/** @type {never} */ (argument))) ?? null);
  /** @param {(holdfast: typeof extensions) => void} script */
  const extend = (script) => {
    try {
      script(extensions);
    } catch (error) {
      scriptError = `The script failed with ${error}`;
    }
  };
  Object.defineProperty(window, "__holdfast", { value: { adopt, call, extend } });
}
