// Marks on top of the page, which neither the mouse nor the finder meets.

import { frameOf } from "./dom.js";

/**
 * Draws a frame around an element.
 * @param {Element} element
 * @param {string} caption
 * @returns {() => void} removes the mark
 */
export function highlight(element, caption) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const page = frameOf(element) ? element.ownerDocument : document;
  const mark = page.createElement("holdfast-mark");
  mark.setAttribute("data-walkabout-disable", "1");
  mark.popover = "manual";

  mark.style.cssText = `position: fixed; margin: 0; padding: 0; border: 0; overflow: visible;
    inset: ${y}px auto auto ${x}px; width: ${width}px; height: ${height}px; pointer-events: none;
    outline: 2px solid #c2185b; background: #c2185b18`;
  if (caption) {
    const label = mark.appendChild(page.createElement("holdfast-caption"));
    label.textContent = caption;
    label.style.cssText = `position: absolute; ${y < 20 ? "top" : "bottom"}: 100%; left: -2px;
      padding: 1px 4px; background: #c2185b; color: white; font: 11px sans-serif; white-space: nowrap`;
  }
  page.documentElement.append(mark);
  mark.showPopover();
  return () => mark.remove();
}
