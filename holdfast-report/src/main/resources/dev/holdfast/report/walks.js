// What each walk found, and the graph of the views that it went through.

import { index, unpack } from "./data.js";
import { el, listing, moment, nothingYet, plural } from "./dom.js";
import { putAt } from "./treemap.js";

/** @import { Fault, Walk } from "./data.js" */
/** @typedef {{left: number, top: number}} Corner */

const NODE = { width: 150, height: 122, across: 215, down: 142 };

/**
 * @param {string} png in Base64
 * @param {string} alt
 */
function picture(png, alt) {
  return png
    ? el("img", { src: `data:image/png;base64,${png}`, alt, loading: "lazy" })
    : el("span", "blank quiet", "No picture");
}

/**
 * Views stand in columns, by how many steps they lie from the start.
 * @param {Walk} walk
 * @returns {Corner[]}
 */
function cornersOf({ views, moves }) {
  const depths = new Map([[0, 0]]);
  for (const [view, depth] of depths) {
    for (const { from, to } of moves) {
      if (from === view && !depths.has(to)) depths.set(to, depth + 1);
    }
  }
  /** @type {number[]} */
  const filled = [];
  return views.map((_, view) => {
    const column = depths.get(view) ?? 0;
    filled[column] = (filled[column] ?? 0) + 1;
    return { left: column * NODE.across, top: (filled[column] - 1) * NODE.down };
  });
}

/**
 * @param {Corner} from
 * @param {Corner} to
 */
function arrow(from, to) {
  const [x1, y1] = [from.left + (to.left < from.left ? 0 : NODE.width), from.top + NODE.height / 2];
  const [x2, y2] = [to.left + (to.left > from.left ? 0 : NODE.width), to.top + NODE.height / 2];
  const out = to.left < from.left ? -40 : 40;
  const back = to.left > from.left ? -1 : 1;
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  const head = `m${back * 7},-4 l${-back * 7},4 l${back * 7},4`;
  path.setAttribute(
    "d",
    `M${x1},${y1} C${x1 + out},${y1} ${x2 + back * 40},${y2} ${x2},${y2} ${head}`,
  );
  return path;
}

/** @param {Walk} walk */
function stateGraph(walk) {
  const corners = cornersOf(walk);
  const panel = el("aside", "card");
  const arrows = walk.moves.map((move) => arrow(corners[move.from], corners[move.to]));
  const nameOf = (/** @type {number} */ view) => `${view + 1}. ${walk.views[view].path}`;
  const choose = (/** @type {number} */ view) => {
    nodes.forEach((node, at) => node.setAttribute("aria-pressed", String(at === view)));
    arrows.forEach((path, at) => path.classList.toggle("chosen", walk.moves[at].from === view));
    const steps = (/** @type {"from" | "to"} */ here, /** @type {"from" | "to"} */ there) =>
      walk.moves
        .filter((move) => move[here] === view)
        .map((move) => [move.step, el("span", "quiet", ` (${there} ${nameOf(move[there])})`)]);
    panel.replaceChildren(
      el("h2", "", nameOf(view)),
      picture(walk.views[view].screenshot, `View ${view + 1}`),
      listing("Ways out", steps("from", "to")) || "",
      listing("Ways in", steps("to", "from")) || "",
    );
  };
  const nodes = walk.views.map((view, at) => {
    const node = el("button", "view", picture(view.screenshot, " "), el("span", "", nameOf(at)));
    const { left, top } = corners[at];
    putAt(node, { x: left, y: top, width: NODE.width, height: NODE.height });
    node.addEventListener("click", () => choose(at));
    return node;
  });
  const lines = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  lines.setAttribute("width", `${Math.max(...corners.map((each) => each.left)) + NODE.across}`);
  lines.setAttribute("height", `${Math.max(...corners.map((each) => each.top)) + NODE.height}`);
  lines.append(...arrows);
  choose(0);
  return el("div", "columns", el("div", "card graph", el("div", "", lines, nodes)), panel);
}

/** @param {Fault} fault */
function faultCard({ message, steps, replay, screenshot }) {
  const numbered = steps.map((step) => el("li", "", step));
  return el(
    "article",
    "card columns",
    el(
      "div",
      "",
      el("h2", "", message, el("span", "badge bad", "finding")),
      el("ol", "", numbered),
      el("pre", "", `holdfast replay ${replay}`),
    ),
    screenshot !== "" && picture(screenshot, "The page at the last step"),
  );
}

export async function walksView() {
  /** @type {Walk[]} */
  const walks = await unpack(index.walks);
  if (!walks.length) return [nothingYet("No site has been walked.", "holdfast walk URL")];
  return walks.flatMap((walk) => [
    el("h1", "", `Walk of ${walk.start}`),
    el(
      "p",
      "quiet",
      `${plural(walk.views.length, "view")} and ${plural(walk.faults.length, "finding")}, on `,
      `${moment(walk.time)}. A view is all the states of a page that offer the same controls.`,
    ),
    walk.views.length > 0 && stateGraph(walk),
    ...walk.faults.map(faultCard),
  ]);
}
