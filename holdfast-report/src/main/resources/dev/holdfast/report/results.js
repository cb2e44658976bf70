// Behaviour changes, golden diffs, dropped calls and single tests.

import { testItem, withoutPackage } from "./answer.js";
import { codeOfTest, index } from "./data.js";
import { address, el, link, moment, nothingYet, plural } from "./dom.js";
import { codeBlock } from "./syntax.js";

/** @import { Dropped, Result, Verdicts } from "./data.js" */

/** @type {Record<string, string>} */
const VERDICTS = { fail: "fails", xfail: "fails, as expected", xpass: "passes unexpectedly" };

/** @param {string} detail */
function diffBlock(detail) {
  const isDiff = /^@@ /m.test(detail);
  const kindOf = (/** @type {string} */ line) =>
    isDiff ? ({ "+": "added", "-": "removed", "@": "quiet" }[line[0]] ?? "") : "";
  const lines = detail.split("\n").map((line) => el("span", kindOf(line), line + "\n"));
  return el("pre", "diff", lines);
}

/** @param {Result} result */
function resultCard({ id, verdict, message, detail }) {
  const badge = el("span", verdict === "xfail" ? "badge" : "badge bad", VERDICTS[verdict]);
  const [className, name] = id.replace(/\(.*/, "").split("/");
  const isWritten = index.tests.some((each) => each.className === className);
  return el(
    "article",
    "card",
    el("h2", "", id, badge),
    el("p", "", message),
    detail !== "" && diffBlock(detail),
    isWritten && testItem({ id: `${className}#${name}`, catches: 0, failing: false }),
  );
}

/**
 * @param {Verdicts} run
 * @param {string} command
 * @param {string} noun for what it runs
 */
function runCards(run, command, noun) {
  if (!run.time) return [nothingYet("Nothing has been compared yet.", `holdfast ${command}`)];
  const tally = `${run.passed} of ${plural(run.total, noun)} passed`;
  return [
    el("p", "quiet", `${tally} in the last run of ${command}, on ${moment(run.time)}.`),
    ...run.problems.map((problem) => el("p", "card warning", problem)),
    ...run.news.map(resultCard),
  ];
}

export function changesView() {
  const conflicts = index.conflicts.map(({ test, call, pinned, now }) =>
    el(
      "article",
      "card",
      el("h2", "", withoutPackage(test), el("span", "badge bad", "differs from a new run")),
      codeBlock(call),
      el(
        "pre",
        "diff",
        el("span", "removed", `was: ${pinned}\n`),
        el("span", "added", `now: ${now}`),
      ),
    ),
  );
  return [
    el("h1", "", "Behaviour changes"),
    ...conflicts,
    ...runCards(index.check, "check", "test"),
  ];
}

export function goldenView() {
  return [el("h1", "", "Golden files"), ...runCards(index.golden, "golden", "case")];
}

/** @param {Dropped} drop */
function dropRow({ method, detail }) {
  const path = method.replace(/[#$ ].*/, "").replaceAll(".", "/") + ".java";
  const file = index.files.find((each) => each.path === path);
  const name = method.split("#")[1]?.split(" ")[0];
  const line = file?.methods.find((each) => each.name.endsWith("." + name))?.line ?? 0;
  const label = file ? link(address("code", path, line), withoutPackage(method)) : method;
  return el("tr", "", el("td", "", label), el("td", "quiet", detail));
}

export function droppedView() {
  const reasons = [...Map.groupBy(index.drops, (drop) => drop.cause)];
  reasons.sort(([, one], [, other]) => other.length - one.length);
  const cards = reasons.map(([cause, drops]) =>
    el(
      "section",
      "card",
      el("h2", "", cause[0].toUpperCase() + cause.slice(1), el("span", "badge", `${drops.length}`)),
      el("p", "", el("b", "", "To fix: "), `${drops[0].remedy}.`),
      el("table", "", el("tbody", "", drops.map(dropRow))),
    ),
  );
  const lead = cards.length ? "These calls could not become tests." : "No call was dropped.";
  return [el("h1", "", "Dropped calls"), el("p", "quiet", lead), ...cards];
}

/** @param {string} id Class#method */
export async function testView(id) {
  const code = await codeOfTest(id);
  if (!code) return [el("p", "card", `This report has no test ${id}.`)];
  return [
    el("h1", "", withoutPackage(id)),
    el("p", "quiet", `${id.split("#")[0]}, line ${code.line}`),
    codeBlock(code.text),
  ];
}
