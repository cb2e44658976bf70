// The panel that says whether one line is safe to change.

import { codeOfTest, index } from "./data.js";
import { address, el, link, listing, mark } from "./dom.js";
import { codeBlock } from "./syntax.js";

/** @import { Line, Method, Test } from "./data.js" */

/** @param {string} id Class#method */
export function withoutPackage(id) {
  return id.replace(/^[^#]*\./, "");
}

/**
 * A test that opens to show its code.
 * @param {Test} test
 */
export function testItem({ id, catches, failing }) {
  const summary = el(
    "summary",
    { title: id },
    el("span", "name", withoutPackage(id)),
    failing && el("span", "badge bad", "fails"),
    catches > 0 && el("span", "badge", `catches ${catches}`),
  );
  const item = el("details", "", summary);
  const show = async () => item.append(codeBlock((await codeOfTest(id))?.text ?? ""));
  item.addEventListener("toggle", show, { once: true });
  return item;
}

/**
 * A test whose code the report does not hold.
 * @param {Test} test
 */
function otherTest({ id, failing }) {
  return [
    el("code", { title: id }, withoutPackage(id)),
    failing && el("span", "badge bad", "fails"),
  ];
}

/** @param {Line} line */
function aboutLine(line) {
  const state = index.states.find((each) => each.name === line.state);
  const survivors = [...Map.groupBy(line.survivors, (fault) => fault)].map(([fault, same]) =>
    same.length > 1 ? `${fault} (${same.length} ways)` : fault,
  );
  const mutants = line.caught + line.survivors.length;
  const tests = line.state === "STALE" ? "Tests that reached this method" : "Tests that reach it";
  return [
    el("h2", "", mark(line.state), line.number > 0 && `Line ${line.number}: `, state?.label),
    el("p", "quiet", state?.meaning),
    listing(`Surviving mutants (${line.survivors.length} of ${mutants})`, survivors),
    listing(tests, line.tests.map(testItem), line.testCount),
    listing("Other tests that reach it", line.otherTests.map(otherTest), line.otherTestCount),
    listing("Walks that reach it", line.walks),
  ];
}

/** @param {Method} method */
function aboutMethod(method) {
  const asCode = (/** @type {string} */ text) => el("code", "", text);
  const callers = method.callers.map(({ label, path, line }) =>
    link(address("code", path, line), line > 0 ? `${label}, line ${line}` : label),
  );
  const dropped = method.dropped.map((drop) => [
    `${drop.cause}. `,
    el("b", "", "To fix: "),
    `${drop.remedy}.`,
  ]);
  return [
    el("h2", "method", method.signature),
    listing("Types seen", method.types.map(asCode)),
    listing("Real calls", method.calls.map(asCode)),
    listing("Called from", callers, method.callerCount) ||
      el("p", "quiet", "No included class calls it."),
    listing("Dropped calls", dropped),
  ];
}

/**
 * @param {Line} line
 * @param {Method} method
 */
export function answer(line, method) {
  return [el("div", "card", aboutLine(line)), el("div", "card", aboutMethod(method))];
}
