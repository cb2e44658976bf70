// The report's data, as the Java records of the same names write it.

/**
 * @typedef {{name: string, label: string, meaning: string}} State
 * @typedef {{name: string, line: number}} MethodEntry
 * @typedef {{path: string, part: number, counts: number[], survivors: number,
 *   methods: MethodEntry[]}} FileEntry
 * @typedef {{className: string, part: number, names: string[]}} TestEntry
 * @typedef {{method: string, cause: string, remedy: string, detail: string}} Dropped
 * @typedef {{test: string, call: string, pinned: string, now: string}} Conflict
 * @typedef {{id: string, verdict: string, message: string, detail: string}} Result
 * @typedef {{time: number, total: number, passed: number, news: Result[],
 *   problems: string[]}} Verdicts
 * @typedef {{project: string, time: number, states: State[], files: FileEntry[],
 *   tests: TestEntry[], drops: Dropped[], conflicts: Conflict[], check: Verdicts,
 *   golden: Verdicts, walks: number, walkFaults: number, warnings: string[]}} Index
 * @typedef {{id: string, catches: number, failing: boolean}} Test
 * @typedef {{number: number, method: number, state: string, tests: Test[], testCount: number,
 *   otherTests: Test[], otherTestCount: number, walks: string[], caught: number,
 *   survivors: string[]}} Line
 * @typedef {{label: string, path: string, line: number}} Place
 * @typedef {{name: string, signature: string, line: number, types: string[], calls: string[],
 *   callers: Place[], callerCount: number, dropped: Dropped[]}} Method
 * @typedef {{path: string, source: string[], lines: Line[], methods: Method[]}} FileReport
 * @typedef {{path: string, screenshot: string}} View
 * @typedef {{from: number, to: number, step: string}} Move
 * @typedef {{message: string, steps: string[], replay: string, screenshot: string}} Fault
 * @typedef {{time: number, start: string, views: View[], moves: Move[], faults: Fault[]}} Walk
 */

const parts = document.querySelectorAll('script[type="application/gzip"]');

/**
 * @template T
 * @param {number} part
 * @returns {Promise<T>}
 */
export function unpack(part) {
  const text = atob(parts[part].textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

/** @type {Index} */
export const index = await unpack(parts.length - 1);

/** @param {string} path such as com/acme/Cart.java */
export function classOf(path) {
  return path.slice(path.lastIndexOf("/") + 1).replace(/\.java$/, "");
}

/** @param {string} path */
export function packageOf(path) {
  return path.split("/").slice(0, -1).join(".") || "(no package)";
}

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((total, each) => total + each, 0);
}

/**
 * The lines of some files, by state.
 * @param {FileEntry[]} files
 */
export function countsOf(files) {
  return index.states.map((_, state) => sum(files.map((file) => file.counts[state])));
}

/**
 * @param {number[]} counts
 * @param {...string} names of states
 */
export function countIn(counts, ...names) {
  return sum(counts.filter((_, state) => names.includes(index.states[state].name)));
}

/**
 * @param {string} id Class#method
 * @returns {Promise<{line: number, text: string} | undefined>}
 */
export async function codeOfTest(id) {
  const [className, name] = id.split("#");
  const entry = index.tests.find((each) => each.className === className);
  return entry && (await unpack(entry.part))[name];
}
