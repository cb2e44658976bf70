// The whole program, or one package, at a glance.

import { classOf, countIn, countsOf, index, packageOf, sum } from "./data.js";
import { address, bar, el, link, mark, nothingYet, percent, plural } from "./dom.js";
import { treemap } from "./treemap.js";

/** @import { FileEntry } from "./data.js" */

const FIRST_ROWS = 50;

/** @param {FileEntry} file */
function unguarded(file) {
  return countIn(file.counts, "UNASSERTED", "RECORDED", "UNREACHED", "STALE");
}

/** @param {number[]} counts */
function legend(counts) {
  const entries = index.states.map((state, at) =>
    el(
      "li",
      counts[at] ? "" : "quiet",
      mark(state.name),
      el("b", "", state.label),
      el("span", "number", counts[at].toLocaleString("en")),
      el("small", "", state.meaning),
    ),
  );
  return el("ul", { class: "legend card", "aria-label": "What the states mean" }, entries);
}

/** @param {FileEntry} file */
function classRow(file) {
  const lines = sum(file.counts);
  const figures = [lines, percent(countIn(file.counts, "PINNED"), lines), unguarded(file)];
  return el(
    "tr",
    "",
    el(
      "td",
      "",
      link(address("code", file.path), classOf(file.path)),
      el("span", "quiet", " " + packageOf(file.path)),
    ),
    el("td", "shares", bar(file.counts)),
    [...figures, file.survivors].map((figure) => el("td", "number", String(figure))),
  );
}

/** @param {FileEntry[]} files */
function classTable(files) {
  const sorted = files.toSorted((a, b) => unguarded(b) - unguarded(a) || b.survivors - a.survivors);
  const body = el("tbody", "", sorted.slice(0, FIRST_ROWS).map(classRow));
  const more = el("button", "", `Show all ${plural(files.length, "class", "classes")}`);
  more.addEventListener("click", () => {
    body.append(...sorted.slice(FIRST_ROWS).map(classRow));
    body.rows[FIRST_ROWS].querySelector("a")?.focus();
    more.remove();
  });
  const titles = ["Lines", "Pinned", "Unguarded lines", "Surviving mutants"];
  const head = el(
    "tr",
    "",
    el("th", "", "Class"),
    el("th", "", "States"),
    titles.map((title) => el("th", "number", title)),
  );
  return el(
    "section",
    "card",
    el("h2", "", "Riskiest to change"),
    el("p", "quiet", "Unguarded lines are those not asserted, without a test, unreached or stale."),
    el("table", "", el("thead", "", head), body),
    files.length > FIRST_ROWS && more,
  );
}

/** @param {string} [only] a package */
export function overview(only) {
  const files = index.files.filter((file) => !only || packageOf(file.path) === only);
  const warnings = index.warnings.map((warning) => el("p", "card warning", warning));
  if (!files.length) {
    return [...warnings, nothingYet("No class has tests yet.", "holdfast record")];
  }
  const counts = countsOf(files);
  const lines = sum(counts);
  const pinned = percent(countIn(counts, "PINNED"), lines);
  const run = percent(countIn(counts, "PINNED", "PARTLY", "TESTED", "UNASSERTED"), lines);
  const tests = sum(index.tests.map((each) => each.names.length));
  const untried = countIn(counts, "TESTED") > 0 && countIn(counts, "PINNED", "PARTLY") === 0;
  return [
    ...warnings,
    el("h1", "", `Tests run ${run} of ${only ?? "the code"}`, !untried && `, and pin ${pinned}`),
    el(
      "p",
      "quiet",
      `${plural(lines, "line")} of code in ${plural(files.length, "class", "classes")}. `,
      only ? link(address("overview"), "All packages") : `${plural(tests, "test")} by Holdfast. `,
      untried && [
        " To try the tests against faults, run ",
        el("code", "", "holdfast explore"),
        ".",
      ],
    ),
    bar(counts),
    el("div", "columns", treemap(files), legend(counts)),
    classTable(files),
  ];
}
