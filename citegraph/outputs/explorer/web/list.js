// The ranked list, and the search box that drives it.
import { badge, badges } from "./badges.js";
import { findWork, index, themes, topicLabel, works } from "./data.js";
import { bar, button, byId, field, fill, h, text } from "./dom.js";
import { foldWords } from "./folding.js";
import { byline, count, number } from "./format.js";
import { currentMeasure } from "./measures.js";
import { currentResults, filtersAreAside, inFocus, isSearching, RESULT_INPUTS } from "./results.js";
import { activeFilters, chosenRoles } from "./selection.js";
import {
  go,
  hasPanel,
  inSight,
  NO_FILTERS,
  NO_PANEL,
  select,
  selectTheme,
  view,
  watch,
} from "./view.js";

const PAGE = 30;
const ASSESSED_AMONG = 50;

const list = byId("list");
const box = field("search");

/** @type {Results | undefined} */
let shown;
let largest = 0;

/**
 * @param {number} id
 * @param {number | undefined} rank
 */
function row(id, rank) {
  const work = works[id];
  const measure = currentMeasure();
  const value = measure.of(work);
  const safety = view.topic !== "safety" && work.topics?.includes("safety");
  const by = byline(work, currentResults().authorsOf?.(id));
  const entry = button(
    "row",
    () => select(work),
    !isSearching() && h("span", { class: "rank" }, rank ? number(rank) : "–"),
    h(
      "span",
      { class: "about" },
      text(work.title, "title"),
      h(
        "span",
        { class: "facts" },
        by && h("span", {}, by),
        safety && badge(topicLabel("safety"), "topic"),
        badges(work),
      ),
    ),
    h(
      "span",
      { class: "value", title: measure.label },
      value === undefined ? h("span", { class: "tally" }, "unknown") : measure.write(value),
      value !== undefined && bar(Math.max(value ?? 0, 0) / (largest || 1)),
    ),
  );
  entry.dataset.id = String(id);
  entry.tabIndex = -1;
  return h("li", {}, entry);
}

function addRows() {
  const { ids, ranks } = currentResults();
  const start = list.children.length;
  list.append(...ids.slice(start, start + PAGE).map((id, at) => row(id, ranks[start + at])));
  byId("list-more").hidden = list.children.length >= ids.length;
  markSelected();
}

/** One row is a tab stop, and the arrow keys reach the rest. */
function markSelected() {
  const selected = String(findWork(view.work));
  const rows = [...list.querySelectorAll("button")];
  const current = rows.find((entry) => entry.dataset.id === selected);
  for (const entry of rows) {
    entry.setAttribute("aria-current", String(entry === current));
    entry.tabIndex = entry === (current ?? rows[0]) ? 0 : -1;
  }
  return current;
}

/** @param {Results} results */
function summary({ ids }) {
  const top = ids.slice(0, ASSESSED_AMONG);
  const assessed = top.filter((id) => works[id].soundness !== undefined).length;
  const among = ids.length > top.length ? `the first ${top.length}` : "them";
  return [
    h("strong", {}, count(ids.length, "work")),
    ids.length > 0 && !isSearching() && ` ${assessed} of ${among} assessed`,
  ];
}

function matchingThemes() {
  const typed = foldWords(view.q).join("");
  if (typed.length < 4 || !isSearching()) return [];
  /** @param {Theme} theme */
  const named = ({ label, id }) => foldWords(`${label} ${id}`).join("").includes(typed);
  return [...themes.values()].filter((theme) => theme.papers && named(theme)).slice(0, 3);
}

/**
 * The best match, where the filters or the measure keep it from the top of the list.
 * @param {Results} results
 */
function bestOffer({ ids, best, approximate }) {
  if (best === undefined || best === ids[0] || approximate) return undefined;
  const where = ids.includes(best) ? "" : `, outside the ${inFocus() ? "focus" : "filters"}`;
  return button(
    "offer best",
    () => select(works[best]),
    h("span", {}, `Best match${where}`),
    text(works[best].title, "title"),
  );
}

function asideOffer() {
  const parts = [activeFilters(view).length > 0 && "filters", view.q.trim() && "search"];
  const aside = parts.filter(Boolean).join(" and ");
  if (!aside || !filtersAreAside()) return undefined;
  const apply = () => go({ focus: "1", at: "" });
  return button("offer", apply, h("span", {}, "All its neighbours"), `Apply the ${aside}`);
}

/** @param {Results} results */
function advice(results) {
  const { ids, hidden, approximate } = results;
  const clear = () => go({ ...NO_FILTERS, focus: "", at: "" });
  const limit = inFocus() ? "focus" : "filters";
  const found = matchingThemes();
  const named = !filtersAreAside() && index.lists.find(({ id }) => id === view.list);
  const offers = [
    asideOffer(),
    bestOffer(results),
    view.by === "cited_everywhere" && h("p", { class: "note" }, index.credits),
    view.role &&
      h(
        "p",
        { class: "note" },
        currentMeasure().id === "cited_by"
          ? `Only citations in the role ${chosenRoles(view).join(" or ")} are counted.`
          : "The role chooses the works, but this measure counts citations in every role.",
      ),
    named && h("p", { class: "note" }, named.notes.join(" ")),
    approximate &&
      ids.length > 0 &&
      h("p", { class: "note" }, "Nothing fits exactly. These come closest."),
    found.map(({ id, label }) =>
      button("offer", () => selectTheme(id), h("span", {}, "Red-flag theme"), text(label)),
    ),
    hidden > 0 &&
      button("offer", clear, h("span", {}, `${number(hidden)} outside the ${limit}`), "Show all"),
  ];
  if (ids.length || hidden || found.length) return offers;
  const empty = view.q
    ? [h("strong", {}, "No work matches"), "Try fewer words, an author, an arXiv id or a DOI."]
    : [
        h("strong", {}, "No work passes these filters"),
        button("plain", clear, "Clear the filters"),
      ];
  return [offers, h("div", { class: "empty" }, empty)];
}

function render() {
  const results = currentResults();
  if (results === shown) {
    markSelected()?.scrollIntoView({ block: "nearest" });
    return;
  }
  shown = results;
  const measure = currentMeasure();
  const hadFocus = list.contains(document.activeElement);
  largest = results.ids.reduce((most, id) => Math.max(most, measure.of(works[id]) ?? 0), 0);
  fill(byId("list-summary"), summary(results));
  fill(byId("list-advice"), advice(results));
  fill(list);
  addRows();
  byId("list-scroll").scrollTop = 0;
  if (hadFocus) markSelected()?.focus();
}

/** @param {KeyboardEvent} event */
function moveInList(event) {
  const rows = [...list.querySelectorAll("button")];
  const at = rows.findIndex((entry) => entry === event.target);
  const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: rows.length - 1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  if (next === rows.length) addRows();
  (next < 0 ? box : list.children[next]?.querySelector("button"))?.focus();
}

function firstResult() {
  const advised = byId("list-advice");
  const [best, row] = [advised.querySelector("button.best"), list.querySelector("button")];
  return /** @type {HTMLElement | null} */ (best ?? row ?? advised.querySelector("button"));
}

function openBestMatch() {
  if (filtersAreAside()) go({ focus: "", at: "" });
  const { best, approximate } = currentResults();
  const [theme] = matchingThemes();
  if (best !== undefined && !(approximate && theme)) select(works[best]);
  else if (theme) selectTheme(theme.id);
}

/** @param {KeyboardEvent} event */
function leaveSearch(event) {
  if (event.isComposing) return;
  if (event.key === "Enter" && view.q) openBestMatch();
  else if (event.key === "ArrowDown") firstResult()?.focus();
  else if (event.key === "Escape" && view.q) go({ q: "" });
  else return;
  event.preventDefault();
}

/** @param {KeyboardEvent} event */
function jumpToSearch(event) {
  const typing = event.target instanceof HTMLInputElement;
  if (event.key !== "/" || typing || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  box.focus();
  /** @type {HTMLInputElement} */ (box).select();
}

export function startList() {
  box.addEventListener("input", () => {
    const carriesOn = Boolean(view.q) && !hasPanel();
    go({ q: box.value, ...inSight("list"), ...NO_PANEL, focus: "", at: "" }, carriesOn);
  });
  byId("search").addEventListener("keydown", leaveSearch);
  document.addEventListener("keydown", jumpToSearch);
  list.addEventListener("keydown", moveInList);
  byId("list-more").addEventListener("click", addRows);
  watch(["q"], () => {
    if (box.value !== view.q) box.value = view.q;
  });
  watch([...RESULT_INPUTS, "work", "flag"], render);
}
