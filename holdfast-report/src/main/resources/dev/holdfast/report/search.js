// Finds classes, methods, tests and results by any words in their names.

import { withoutPackage } from "./answer.js";
import { classOf, index, packageOf } from "./data.js";
import { address, el, link, plural } from "./dom.js";

/** @typedef {{kind: string, name: string, place: string, words: (string | number)[]}} Hit */

const MOST_HITS = 100;

/** @returns {Generator<Hit>} */
function* everything() {
  for (const { path } of index.files) {
    yield { kind: "class", name: classOf(path), place: packageOf(path), words: ["code", path] };
  }
  for (const { path, methods } of index.files) {
    const place = packageOf(path);
    for (const { name, line } of methods) {
      yield { kind: "method", name, place, words: ["code", path, line] };
    }
  }
  for (const { className, names } of index.tests) {
    for (const id of names.map((name) => `${className}#${name}`)) {
      yield { kind: "test", name: withoutPackage(id), place: className, words: ["test", id] };
    }
  }
  for (const { id, message } of index.check.news) {
    yield { kind: "change", name: message, place: id, words: ["changes"] };
  }
  for (const { id, message } of index.golden.news) {
    yield { kind: "golden", name: id, place: message, words: ["golden"] };
  }
  for (const { method, cause } of index.drops) {
    yield { kind: "dropped", name: withoutPackage(method), place: cause, words: ["dropped"] };
  }
}

/** @param {string} query words, or a class and a line as in Cart.java:42 */
export function searchView(query) {
  const [, text, line] = /^(.*?)(?:\.java)?(?::(\d+))?$/s.exec(query.trim()) ?? [];
  const words = text.toLowerCase().split(/\s+/);
  const hits = [];
  for (const hit of everything()) {
    const known = `${hit.place}.${hit.name}`.toLowerCase();
    if (words.every((word) => known.includes(word)) && (!line || hit.kind === "class")) {
      hits.push(hit);
    }
  }
  const isExact = (/** @type {Hit} */ hit) => Number(hit.name.toLowerCase() === words[0]);
  const rows = hits
    .sort((one, other) => isExact(other) - isExact(one))
    .slice(0, MOST_HITS)
    .map(({ kind, name, place, words: target }) =>
      el(
        "li",
        "",
        el("span", "kind quiet", kind),
        link(address(...target, ...(line ? [line] : [])), name),
        el("span", "quiet", " " + place),
      ),
    );
  const cut = hits.length > MOST_HITS ? `, of which the first ${MOST_HITS}` : "";
  return [
    el("h1", { role: "status" }, plural(hits.length, "match", "matches") + cut),
    rows.length > 0 && el("ul", "card hits", rows),
  ];
}
