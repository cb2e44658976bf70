// Java source with its comments, literals and keywords told apart.

import { el } from "./dom.js";

const KEYWORDS =
  "abstract assert boolean break byte case catch char class continue default do double else enum " +
  "extends false final finally float for if implements import instanceof int interface long new " +
  "null package private protected public return short static super switch synchronized this " +
  "throw throws true try var void volatile while";

const TOKEN = new RegExp(
  String.raw`(?<comment>\/\/.*|\/[*][^]*?[*]\/)` +
    String.raw`|(?<literal>"""[^]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\b\d[\w.]*)` +
    String.raw`|(?<keyword>\b(?:${KEYWORDS.replaceAll(" ", "|")})\b)`,
  "g",
);

/**
 * The nodes of each line.
 * @param {string} source
 */
export function highlight(source) {
  /** @type {(Node | string)[][]} */
  const lines = [[]];
  const add = (/** @type {string} */ text, kind = "") =>
    text.split("\n").forEach((piece, at) => {
      if (at > 0) lines.push([]);
      lines[lines.length - 1].push(kind ? el("span", kind, piece) : piece);
    });
  let end = 0;
  for (const token of source.matchAll(TOKEN)) {
    add(source.slice(end, token.index));
    add(token[0], Object.entries(token.groups ?? {}).find(([, text]) => text)?.[0]);
    end = token.index + token[0].length;
  }
  add(source.slice(end));
  return lines;
}

/** @param {string} source */
export function codeBlock(source) {
  return el("pre", "", ...highlight(source).map((line) => [...line, "\n"]));
}
