// Whether a person could operate an element, and where they would point.

import { frameOf, holds, nearest, parentOf, realmOf, shadowOf, styleOf } from "./dom.js";
import { isForbidden } from "./hints.js";

/** @typedef {{x: number, y: number}} Point */

export const CONTROLS = "a[href], area[href], button, input, select, textarea, summary";

/** Pages draw their own picture under these, and leave the real control transparent on top. */
const RESTYLED = "input:is([type=checkbox], [type=radio], [type=file], [type=range]), select";

/** Where to try within a box, as fractions of its size. */
const SPOTS = [
  [0.5, 0.5],
  [0.15, 0.5],
  [0.85, 0.5],
  [0.5, 0.12],
  [0.5, 0.88],
  [0.03, 0.1],
  [0.97, 0.9],
];

/** @param {Element} element @returns {boolean} */
export function isShown(element) {
  if (!element.checkVisibility({ visibilityProperty: true })) return false;
  const opaque = element.matches(RESTYLED) ? (parentOf(element) ?? element) : element;
  if (!opaque.checkVisibility({ opacityProperty: true })) return false;
  const frame = frameOf(element);
  return frame === null || isShown(frame);
}

/** @param {Element} element */
const isDisabled = (element) =>
  nearest(element, (at) => at.matches(":disabled:not(fieldset), [inert], [aria-disabled=true]")) !==
  null;

/** The innermost element at a point of an element's document. @param {Element} element @param {Point} point */
function elementAt(element, { x, y }) {
  let hit = element.ownerDocument.elementFromPoint(x, y);
  while (hit) {
    const inner = shadowOf(hit)?.elementFromPoint(x, y);
    if (!inner || inner === hit) break;
    hit = inner;
  }
  return hit;
}

/** @param {Element} element */
const boxesOf = (element) =>
  [...element.getClientRects()].filter((box) => box.width > 1 && box.height > 1).slice(0, 3);

/**
 * Moves a point from an element's document to the window's. Null if its frame is covered there.
 * @param {Element} element
 * @param {Point} point
 * @returns {Point | null}
 */
function toWindow(element, point) {
  const frame = frameOf(element);
  if (!frame) return point;
  const box = frame.getBoundingClientRect();
  const style = styleOf(frame);
  const outer = {
    x: box.x + frame.clientLeft + parseFloat(style.paddingLeft) + point.x,
    y: box.y + frame.clientTop + parseFloat(style.paddingTop) + point.y,
  };
  return elementAt(frame, outer) === frame ? toWindow(frame, outer) : null;
}

/**
 * A point of the window at which the mouse meets the element, clear of controls inside it if possible.
 * @param {Element} element
 */
function pointOn(element) {
  const realm = realmOf(element);
  let onInnerControl = null;
  for (const box of boxesOf(element)) {
    const left = Math.max(box.left, 0);
    const top = Math.max(box.top, 0);
    const width = Math.min(box.right, realm.innerWidth) - left;
    const height = Math.min(box.bottom, realm.innerHeight) - top;
    if (width <= 0 || height <= 0) continue;
    for (const [across, down] of SPOTS) {
      const spot = { x: Math.floor(left + width * across), y: Math.floor(top + height * down) };
      const hit = elementAt(element, spot);
      if (!hit || !holds(element, hit)) continue;
      if (hit !== element && (isForbidden(hit) || isDisabled(hit) || !isShown(hit))) continue;
      const point = toWindow(element, spot);
      if (!point) continue;
      if (nearest(hit, (at) => at === element || at.matches(CONTROLS)) === element) return point;
      onInnerControl ??= point;
    }
  }
  return onInnerControl;
}

/** Whether the element is out of view, and a person could scroll to it. @param {Element} element @returns {boolean} */
function isScrolledAway(element) {
  const [box] = boxesOf(element);
  const page = element.ownerDocument;
  const modal = page.querySelector("dialog:modal");
  if (!box || (modal && !holds(modal, element))) return false;
  let x = box.x + box.width / 2;
  let y = box.y + box.height / 2;
  let away = false;
  for (let at = /** @type {Element | null} */ (element); at; at = parentOf(at)) {
    const isRoot = at === page.documentElement;
    const style = styleOf(at);
    const overflow = isRoot && style.overflow === "visible" ? styleOf(page.body ?? at) : style;
    if (isRoot || (at !== element && at !== page.body && style.overflow !== "visible")) {
      const realm = realmOf(at);
      const port = isRoot
        ? new DOMRect(0, 0, realm.innerWidth, realm.innerHeight)
        : at.getBoundingClientRect();
      const offX = x < port.left || x > port.right;
      const offY = y < port.top || y > port.bottom;
      if (offX && (/hidden|clip/.test(overflow.overflowX) || x + at.scrollLeft < port.left))
        return false;
      if (offY && (/hidden|clip/.test(overflow.overflowY) || y + at.scrollTop < port.top))
        return false;
      if (offX) x = port.left + port.width / 2;
      if (offY) y = port.top + port.height / 2;
      away ||= offX || offY;
    }
    if (style.position === "fixed") break;
  }
  const frame = frameOf(element);
  return away || (frame !== null && isScrolledAway(frame));
}

/** @param {Element} element */
const isUsable = (element) => isShown(element) && !isDisabled(element) && !isForbidden(element);

/** Whether the element is worth offering. One that is out of view may yet prove covered. @param {Element} element */
export const isOperable = (element) =>
  isUsable(element) && (pointOn(element) !== null || isScrolledAway(element));

/**
 * Scrolls to the element if need be. Null, with nothing scrolled, if a person could not operate it.
 * @param {Element} element
 * @returns {(Point & {scrolled?: boolean}) | null}
 */
export function reach(element) {
  if (!isUsable(element)) return null;
  const inView = pointOn(element);
  if (inView || !isScrolledAway(element)) return inView;
  /** @type {[Element, number, number][]} */
  const positions = [];
  for (let at = parentOf(element); at; at = parentOf(at) ?? frameOf(at)) {
    positions.push([at, at.scrollLeft, at.scrollTop]);
  }
  element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  const point = pointOn(element);
  if (point) return { ...point, scrolled: true };
  for (const [at, left, top] of positions) at.scrollTo({ left, top, behavior: "instant" });
  return null;
}
