// Packages and their classes as tiles, each as large as its code.

import { classOf, countsOf, index, packageOf, sum } from "./data.js";
import { address, bands, countsInWords, el } from "./dom.js";

/** @import { FileEntry } from "./data.js" */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

const TITLE_HEIGHT = 20;

/**
 * Fills rows along the box's shorter side for as long as that makes the tiles squarer.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} sizeOf
 * @param {Box} box
 * @returns {[T, Box][]}
 */
function squarify(items, sizeOf, box) {
  const scale = (box.width * box.height) / sum(items.map(sizeOf));
  const open = items.map((item) => ({ item, area: sizeOf(item) * scale }));
  open.sort((one, other) => other.area - one.area);
  const free = { ...box };
  /** @type {[T, Box][]} */
  const placed = [];
  while (open.length) {
    const side = Math.min(free.width, free.height);
    const worst = (/** @type {number} */ count) => {
      const depth = sum(open.slice(0, count).map((each) => each.area)) / side;
      return Math.max(open[0].area / depth ** 2, depth ** 2 / open[count - 1].area);
    };
    let count = 1;
    while (count < open.length && worst(count + 1) <= worst(count)) count++;
    const row = open.splice(0, count);
    const depth = sum(row.map((each) => each.area)) / side;
    const isColumn = free.width >= free.height;
    let along = 0;
    for (const { item, area } of row) {
      const length = area / depth;
      const column = { x: free.x, y: free.y + along, width: depth, height: length };
      placed.push([
        item,
        isColumn ? column : { x: free.x + along, y: free.y, width: length, height: depth },
      ]);
      along += length;
    }
    free[isColumn ? "x" : "y"] += depth;
    free[isColumn ? "width" : "height"] -= depth;
  }
  return placed;
}

/**
 * @param {HTMLElement} element
 * @param {Box} box
 */
export function putAt(element, { x, y, width, height }) {
  Object.assign(element.style, {
    left: `${x}px`,
    top: `${y}px`,
    width: `${width}px`,
    height: `${height}px`,
  });
  return element;
}

/**
 * The colour of the middle line, when lines are ordered by state.
 * @param {number[]} counts
 */
function medianColour(counts) {
  const middle = counts.findIndex((_, at) => 2 * sum(counts.slice(0, at + 1)) > sum(counts));
  return `var(--${index.states[middle].name})`;
}

/**
 * The table of classes is the way in by keyboard, so tiles take no tab stops.
 * @param {FileEntry} file
 * @param {Box} box
 */
function tile(file, box) {
  const name = classOf(file.path);
  const title = `${packageOf(file.path)}.${name}\n${countsInWords(file.counts)}`;
  const element = el(
    "a",
    { class: "tile", href: address("code", file.path), title, tabindex: "-1" },
    box.width > 56 && box.height > 26 && el("span", "", name),
  );
  const fitsBands = Math.min(box.width, box.height) > 24;
  element.style.background = fitsBands ? bands(file.counts, "top") : medianColour(file.counts);
  return putAt(element, box);
}

/**
 * @param {FileEntry[]} files
 * @param {Box} whole
 */
function tilesOf(files, whole) {
  const linesOf = (/** @type {FileEntry[]} */ some) => sum(countsOf(some));
  const packages = [...Map.groupBy(files, (file) => packageOf(file.path))];
  return squarify(packages, ([, members]) => linesOf(members), whole).flatMap(
    ([[name, members], box]) => {
      const top = box.height > 3 * TITLE_HEIGHT && box.width > 50 ? TITLE_HEIGHT : 0;
      const inner = { ...box, y: box.y + top };
      inner.width = Math.max(1, box.width - 3);
      inner.height = Math.max(1, box.height - top - 3);
      const href = address("overview", name);
      const title = el("a", { class: "package", href, title: name }, el("bdi", "", name));
      return [
        ...(top ? [putAt(title, { ...inner, y: box.y, height: top })] : []),
        ...squarify(members, (file) => sum(file.counts), inner).map((each) => tile(...each)),
      ];
    },
  );
}

/** @param {FileEntry[]} files */
export function treemap(files) {
  const map = el("div", { class: "treemap", role: "group", "aria-label": "Classes by package" });
  new ResizeObserver(([{ contentRect }]) => {
    const { width, height } = contentRect;
    if (width > 0) map.replaceChildren(...tilesOf(files, { x: 0, y: 0, width, height }));
  }).observe(map);
  return map;
}
