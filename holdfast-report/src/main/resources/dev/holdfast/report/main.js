// The frame of the page, and which view an address shows.

import { codeView } from "./code.js";
import { index } from "./data.js";
import { address, el, link, moment } from "./dom.js";
import { overview } from "./overview.js";
import { changesView, droppedView, goldenView, testView } from "./results.js";
import { searchView } from "./search.js";
import { walksView } from "./walks.js";

/** @import { Child } from "./dom.js" */

/** @type {Map<string, (...words: string[]) => Child[] | Promise<Child[]>>} */
const VIEWS = new Map(
  Object.entries({
    code: codeView,
    changes: changesView,
    dropped: droppedView,
    golden: goldenView,
    overview,
    search: searchView,
    test: testView,
    walks: walksView,
  }),
);

/**
 * @param {string} view
 * @param {string} label
 */
function tab(view, label, count = 0, isBad = true) {
  const badge = count > 0 && el("span", isBad ? "badge bad" : "badge", String(count));
  return link(address(view), label, badge);
}

const tabs = [
  tab("overview", "Code"),
  tab("changes", "Changes", index.check.news.length + index.conflicts.length),
  tab("golden", "Golden", index.golden.news.filter((each) => each.verdict !== "xfail").length),
  tab("walks", "Walks", index.walkFaults),
  tab("dropped", "Dropped", index.drops.length, false),
];
const searchBox = el("input", {
  type: "search",
  placeholder: "Class, method, test or Cart:42    /",
  "aria-label": "Search",
});
const themeButton = el("button", { "aria-label": "Switch between light and dark" }, "◐");
const main = el("main", { tabindex: "-1" });
let latestView = 0;

async function showView() {
  const [name, ...words] = location.hash.slice(1).split("/").map(decodeURIComponent);
  const turn = ++latestView;
  const content = await (VIEWS.get(name) ?? (() => overview()))(...words);
  if (turn !== latestView) return;
  main.replaceChildren(el("div", "", content));
  const current = address(name === "code" || !VIEWS.has(name) ? "overview" : name);
  tabs.forEach((each) => (each.ariaCurrent = each.hash === current ? "page" : null));
  scrollTo(0, 0);
  main.querySelector('[aria-selected="true"]')?.scrollIntoView({ block: "center" });
  searchBox.value = name === "search" ? words[0] : "";
  if (name !== "search") {
    /** @type {HTMLElement} */ (main.querySelector(".source") ?? main).focus({
      preventScroll: true,
    });
  }
}

function searchAsTyped() {
  const method = location.hash.startsWith("#search/") ? "replaceState" : "pushState";
  history[method](null, "", address("search", searchBox.value));
  return showView();
}

/** @param {KeyboardEvent} event */
function moveAmongHits(event) {
  const stops = [
    searchBox,
    .../** @type {NodeListOf<HTMLElement>} */ (main.querySelectorAll(".hits a")),
  ];
  const at = stops.findIndex((stop) => stop === event.target);
  if (event.key === "/" && at !== 0) {
    searchBox.select();
    searchBox.focus();
  } else if (event.key === "Enter" && at === 0) {
    stops[1]?.click();
  } else if ((event.key === "ArrowDown" || event.key === "ArrowUp") && at >= 0) {
    stops[at + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
  } else {
    return;
  }
  event.preventDefault();
}

function switchTheme() {
  const { style } = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : prefersDark;
  style.colorScheme = isDark ? "light" : "dark";
}

document.title = `${index.project}: Holdfast report`;
document.body.prepend(
  el(
    "header",
    "",
    el("span", "brand", el("b", "", "Holdfast"), " ", index.project),
    el("nav", "", tabs),
    searchBox,
    themeButton,
  ),
  main,
  el(
    "footer",
    "quiet",
    `Written on ${moment(index.time)}. Only tests that Holdfast wrote are counted. `,
    "Secrets that it recognises are replaced; all other data is real, and so are the screenshots.",
  ),
);
searchBox.addEventListener("input", searchAsTyped);
themeButton.addEventListener("click", switchTheme);
addEventListener("keydown", moveAmongHits);
addEventListener("hashchange", showView);
await showView();
