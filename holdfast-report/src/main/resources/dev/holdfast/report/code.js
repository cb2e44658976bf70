// One source file, line by line, beside the answer for the chosen line.

import { answer } from "./answer.js";
import { classOf, index, packageOf, unpack } from "./data.js";
import { address, bar, el, link, mark, plural } from "./dom.js";
import { highlight } from "./syntax.js";

/** @import { FileReport, Line } from "./data.js" */

const AT_RISK = ["PARTLY", "UNASSERTED", "RECORDED", "UNREACHED", "STALE"];

/**
 * @param {number} number
 * @param {Line | undefined} line
 * @param {(Node | string)[]} text
 */
function sourceRow(number, line, text) {
  const label = index.states.find((state) => state.name === line?.state)?.label ?? "";
  const survivors = line?.survivors.length ?? 0;
  return el(
    "div",
    line
      ? { class: "row", id: `line${number}`, role: "option", "data-state": line.state }
      : { class: "row", role: "presentation" },
    el("span", "gutter", number > 0 && String(number)),
    line ? mark(line.state) : el("span", "mark"),
    el("span", "unseen", label),
    el("code", "", text),
    survivors > 0 && el("span", "badge", plural(survivors, "survivor")),
  );
}

/**
 * Without source, a line is shown by the method that it is in.
 * @param {FileReport} file
 */
function sourceRows({ source, lines, methods }) {
  const byNumber = new Map(lines.map((line) => [line.number, line]));
  const shown = source.length ? highlight(source.join("\n")) : [];
  const numbered = shown.map((text, at) => sourceRow(at + 1, byNumber.get(at + 1), text));
  const others = lines
    .filter((line) => line.number < 1 || line.number > shown.length)
    .map((line, at, all) => {
      const isFirst = all[at - 1]?.method !== line.method;
      return sourceRow(line.number, line, isFirst ? [methods[line.method].signature] : []);
    });
  return [...numbered, ...others];
}

/**
 * Where a key leads among the lines of code, if anywhere.
 * @param {string} key
 * @param {Line[]} lines
 * @param {number} at
 */
function lineAfterKey(key, lines, at) {
  const isAtRisk = (/** @type {Line} */ line) => AT_RISK.includes(line.state);
  if (key === "ArrowDown" || key === "j") return lines[at + 1];
  if (key === "ArrowUp" || key === "k") return lines[at - 1];
  if (key === "n") return lines.slice(at + 1).find(isAtRisk);
  if (key === "p") return lines.slice(0, at).findLast(isAtRisk);
  if (key === "Home") return lines[0];
  return key === "End" ? lines.at(-1) : undefined;
}

/**
 * @param {FileReport} file
 * @param {Line} first the line to choose
 */
function sourceWithAnswer(file, first) {
  const panel = el("aside", { "aria-label": "About the chosen line" });
  const list = el(
    "div",
    { class: "source card", role: "listbox", tabindex: "0", "aria-label": "Lines of code" },
    sourceRows(file),
  );
  let chosen = first;
  const rowOf = (/** @type {Line} */ line) => list.querySelector(`#line${line.number}`);
  const choose = (/** @type {Line} */ line) => {
    rowOf(chosen)?.removeAttribute("aria-selected");
    chosen = line;
    rowOf(line)?.setAttribute("aria-selected", "true");
    list.setAttribute("aria-activedescendant", `line${line.number}`);
    panel.replaceChildren(...answer(line, file.methods[line.method]));
    history.replaceState(null, "", address("code", file.path, line.number));
  };
  list.addEventListener("click", ({ target }) => {
    const id = /** @type {Element} */ (target).closest(".row")?.id;
    const line = file.lines.find((each) => id === `line${each.number}`);
    if (line) choose(line);
  });
  list.addEventListener("keydown", (event) => {
    const line = lineAfterKey(event.key, file.lines, file.lines.indexOf(chosen));
    if (line && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      choose(line);
      rowOf(line)?.scrollIntoView({ block: "nearest" });
    }
  });
  choose(first);
  return el("div", "columns", list, panel);
}

/**
 * @param {string} path
 * @param {string} [wanted] a line's number
 */
export async function codeView(path, wanted) {
  const entry = index.files.find((each) => each.path === path);
  if (!entry) return [el("p", "card", `This report has no code from ${path}.`)];
  /** @type {FileReport} */
  const file = await unpack(entry.part);
  const first =
    file.lines.find((line) => line.number >= Number(wanted)) ??
    file.lines.find((line) => AT_RISK.includes(line.state)) ??
    file.lines[0];
  const key = (/** @type {string} */ name) => el("kbd", "", name);
  return [
    el(
      "div",
      "title",
      el("h1", "", link(address("overview", packageOf(path)), packageOf(path)), ".", classOf(path)),
      bar(entry.counts),
      el("p", "quiet", key("↑"), key("↓"), " line ", key("n"), key("p"), " line at risk"),
    ),
    file.source.length === 0 &&
      el("p", "card warning", "Its source was not found. Name the folder or jar with --sources."),
    sourceWithAnswer(file, first),
  ];
}
