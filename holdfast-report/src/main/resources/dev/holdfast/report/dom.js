// Small pieces of page. Text only ever becomes text nodes.

import { index, sum } from "./data.js";

/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, string>} attributes or just the class
 * @param {...(Child | Child[])} children
 */
export function el(tag, attributes, ...children) {
  const element = document.createElement(tag);
  const named = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(named)) {
    if (value) element.setAttribute(name, value);
  }
  for (const child of children.flat()) {
    if (child) element.append(child);
  }
  return element;
}

/** @param {...(string | number)} words the view, and what it is to show */
export function address(...words) {
  return "#" + words.map(encodeURIComponent).join("/");
}

/**
 * @param {string} href
 * @param {...Child} children
 */
export function link(href, ...children) {
  return el("a", { href }, ...children);
}

/**
 * @param {number} count
 * @param {string} one
 */
export function plural(count, one, many = one + "s") {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/**
 * Rounded down, so that 100% means all.
 * @param {number} part
 * @param {number} whole
 */
export function percent(part, whole) {
  return `${Math.floor((100 * part) / (whole || 1))}%`;
}

/** @param {number} time */
export function moment(time) {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/**
 * A background with a band for each state's share of the lines.
 * @param {number[]} counts
 */
export function bands(counts, towards = "right") {
  const total = sum(counts);
  let end = 0;
  const stops = counts.flatMap((count, state) => {
    const start = end;
    end += (100 * count) / total;
    return count ? [`var(--${index.states[state].name}) ${start}% ${end}%`] : [];
  });
  return `linear-gradient(to ${towards}, ${stops.join(", ")})`;
}

/** @param {number[]} counts */
export function countsInWords(counts) {
  const shares = counts.map((count, state) => count && `${index.states[state].label}: ${count}`);
  return shares.filter(Boolean).join("; ");
}

/** @param {number[]} counts */
export function bar(counts) {
  const words = countsInWords(counts);
  const element = el("div", { class: "bar", role: "img", "aria-label": words, title: words });
  element.style.background = bands(counts);
  return element;
}

/** @param {string} state */
export function mark(state) {
  return el("span", { class: "mark", "data-state": state, "aria-hidden": "true" });
}

/**
 * A titled list, or nothing if it would be empty.
 * @param {string} title
 * @param {(Child | Child[])[]} items
 */
export function listing(title, items, total = items.length) {
  const entries = items.map((item) => el("li", "", item));
  const rest = total > items.length && el("li", "quiet", `and ${total - items.length} more`);
  return items.length > 0 && el("section", "", el("h3", "", title), el("ul", "", entries, rest));
}

/**
 * @param {string} text
 * @param {string} command that would give something to show
 */
export function nothingYet(text, command) {
  return el("p", "card quiet", text, " Run ", el("code", "", command), ", then report again.");
}
