// What the page and the settings say about where to go and what to type.

import { nearest } from "./dom.js";

/**
 * @typedef {object} Rules
 * @property {string} within a selector for the part of the page to walk, or ""
 * @property {string[]} paths prefixes of the paths to stay under; empty for all
 * @property {Record<string, Record<string, unknown>>} hints by selector, then by name
 */

/** @type {Rules} */
export const rules = { within: "", paths: [], hints: {} };

/** Reads the JavaScript literals that hints are written in, without running them. @param {string} text */
function parseLiteral(text) {
  const json = text.replace(
    /"(?:\\.|[^"\\])*"|'((?:\\.|[^'\\])*)'|([A-Za-z_$][\w$]*)(?=\s*:)|,(?=\s*[\]}])/g,
    (token, single, key) => {
      if (single !== undefined) return `"${single.replace(/\\'/g, "'").replace(/\\?"/g, '\\"')}"`;
      if (key) return `"${key}"`;
      return token === "," ? "" : token;
    },
  );
  try {
    return JSON.parse(json);
  } catch {
    return text;
  }
}

/**
 * A `data-walkabout-NAME` attribute, or the same hint from the settings.
 * @param {Element} element
 * @param {string} name
 * @returns {any}
 */
export function hintOf(element, name) {
  for (const selector in rules.hints) {
    const hint = rules.hints[selector][name];
    if (hint !== undefined && element.matches(selector)) return hint;
  }
  const text = element.getAttribute(`data-walkabout-${name}`);
  return text === null ? undefined : parseLiteral(text);
}

/** A hint that may hold one value or several. @param {Element} element @param {string} name @returns {any[]} */
export const hintsOf = (element, name) => [hintOf(element, name) ?? []].flat();

/** Whether the element is marked as never to be touched. @param {Element} element */
export const isForbidden = (element) =>
  nearest(element, (at) => ![undefined, false, 0].includes(hintOf(at, "disable"))) !== null;

/** @param {Element} element */
export const isInScope = (element) =>
  !rules.within || nearest(element, (at) => at.matches(rules.within)) !== null;

/** Whether a link stays in the part of the site being walked. @param {string} address */
export function staysOnSite(address) {
  if (!URL.canParse(address)) return false;
  const url = new URL(address);
  if (url.protocol === "javascript:") return true;
  return (
    url.origin === location.origin &&
    (rules.paths.length === 0 || rules.paths.some((path) => url.pathname.startsWith(path)))
  );
}

/**
 * The keys that a hint's event properties stand for, such as "Control+code:13".
 * @param {Record<string, any>} properties
 */
export function keysOf(properties) {
  const code = properties.which ?? properties.keyCode;
  return [
    properties.ctrlKey && "Control",
    properties.altKey && "Alt",
    properties.metaKey && "Meta",
    properties.shiftKey && "Shift",
    properties.key ?? (code > 3 && `code:${code}`),
  ]
    .filter(Boolean)
    .join("+");
}
