// The page as a person sees it: one tree, through shadow roots and same-origin frames.

/** @typedef {Window & typeof globalThis} Realm */

/** @type {WeakMap<Element, ShadowRoot>} */
const shadowRoots = new WeakMap();

/** Remembers closed shadow roots, which are out of reach later. @param {Realm} realm */
export function watchShadowRoots(realm) {
  const attach = realm.Element.prototype.attachShadow;
  /** @param {ShadowRootInit} options */
  realm.Element.prototype.attachShadow = function (options) {
    const root = attach.call(this, options);
    shadowRoots.set(this, root);
    return root;
  };
}

/** @param {Element} element */
export const shadowOf = (element) => element.shadowRoot ?? shadowRoots.get(element);

/** @param {Element} element */
export const realmOf = (element) => /** @type {Realm} */ (element.ownerDocument.defaultView);

/** @param {Element} element */
export const styleOf = (element) => realmOf(element).getComputedStyle(element);

/** The document inside a same-origin frame. @param {Element} element */
export const innerDocumentOf = (element) =>
  element.localName === "iframe" || element.localName === "frame"
    ? /** @type {HTMLIFrameElement} */ (element).contentDocument
    : null;

/** The frame that holds an element. @param {Element} element */
export const frameOf = (element) =>
  element.ownerDocument === document ? null : realmOf(element).frameElement;

/** The parent within one document, or the host of a shadow root. @param {Element} element */
export const parentOf = (element) =>
  element.parentElement ?? /** @type {ShadowRoot | null} */ (element.parentNode)?.host ?? null;

/**
 * The element itself or its nearest ancestor that passes a test, across frames.
 * @param {Element | null} element
 * @param {(candidate: Element) => boolean} test
 */
export function nearest(element, test) {
  let at = element;
  while (at && !test(at)) at = at.assignedSlot ?? parentOf(at) ?? frameOf(at);
  return at;
}

/** @param {Element} outer @param {Element | null} inner */
export const holds = (outer, inner) => nearest(inner, (at) => at === outer) !== null;

/**
 * Every element, in document order.
 * @param {Document | ShadowRoot} root
 * @param {HTMLElement[]} found
 */
export function allElements(root = document, found = []) {
  const elements = /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("*"));
  for (let i = 0; i < elements.length; i++) {
    const element = elements[i];
    found.push(element);
    const inner = shadowOf(element) ?? innerDocumentOf(element);
    if (inner) allElements(inner, found);
  }
  return found;
}

/** The element that gets key presses. */
export function focusedElement() {
  let at = document.activeElement;
  while (at) {
    const inner = (shadowOf(at) ?? innerDocumentOf(at))?.activeElement;
    if (!inner) break;
    at = inner;
  }
  return /** @type {HTMLElement | null} */ (at);
}

/** Like `matches`, for text that may not be a selector. @param {Element} element @param {string} selector */
export function mayMatch(element, selector) {
  try {
    return element.matches(selector);
  } catch {
    return false;
  }
}

/** @param {string} text @param {number} hash */
export function hashOf(text, hash = 0) {
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
  return hash;
}
