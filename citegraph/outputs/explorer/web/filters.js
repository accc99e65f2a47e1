// The controls for filters, measure and colour.
import { findWork, topics, works } from "./data.js";
import { button, byId, field, fill, h, text } from "./dom.js";
import { number, shortTitle } from "./format.js";
import { currentMeasure, MEASURES } from "./measures.js";
import { COLOURINGS } from "./palette.js";
import { filtersAreAside, isSearching } from "./results.js";
import { activeFilters, FILTERS, TRAITS, wantedBy } from "./selection.js";
import { FILTER_LINKS, go, NO_FILTERS, NO_PANEL, view, watch } from "./view.js";

const FEEDBACK = "human-feedback";

/** @param {Filter} filter */
function wantedWords(filter) {
  /** @param {string} value */
  const label = (value) =>
    filter.trait === "cites"
      ? shortTitle(works[findWork(value)]?.title ?? value, 30)
      : (TRAITS[filter.trait].choices.find(({ id }) => id === value)?.label ?? value);
  return wantedBy(filter, view).map(label).join(" or ");
}

/** @param {Filter} filter */
function captionOf(filter) {
  return filter.caption.split("{}").join(wantedWords(filter));
}

export function filterCaptions() {
  return filtersAreAside() ? [] : activeFilters(view).map(captionOf);
}

/**
 * @param {string} value
 * @param {string} label
 */
function option(value, label = value) {
  return h("option", { value }, label);
}

/**
 * The choices that some work has, each followed by those under it.
 * @param {Filter} filter
 * @returns {HTMLOptionElement[]}
 */
function optionsOf(filter, under = "", depth = 0) {
  const counted = filter.rule === "any" || filter.rule === "none";
  return TRAITS[filter.trait].choices
    .filter(({ parent = "", works: size }) => parent === under && size !== 0)
    .flatMap(({ id, label, works: size }) => [
      option(id, `${"\u2003".repeat(depth)}${label}${counted && size ? ` (${number(size)})` : ""}`),
      ...optionsOf(filter, id, depth + 1),
    ]);
}

/**
 * A menu for each value that the filter has, and one more that adds another.
 * @param {Filter} filter
 */
function menusOf(filter) {
  const { link, rule, label } = filter;
  const values = wantedBy(filter, view);
  const takesMore = (rule === "any" || rule === "none") && optionsOf(filter).length > 2;
  return [...values, ...(takesMore || !values.length ? [""] : [])].map((value, at) => {
    const blank = !at ? (rule === "none" ? "None" : "Any") : value ? "Remove" : "or…";
    const offered = optionsOf(filter).filter((o) => o.value === value || !values.includes(o.value));
    const isOffered = !value || offered.some((each) => each.value === value);
    /** @type {HTMLSelectElement} */
    const menu = h(
      "select",
      {
        id: `filter-${link}${at ? `-${at + 1}` : ""}`,
        "aria-label": at ? `${label}, choice ${at + 1}` : label,
        oninput: () =>
          refilter({ [link]: values.toSpliced(at, 1, menu.value).filter(Boolean).join() }),
      },
      option("", blank),
      offered,
      !isOffered && option(value),
    );
    menu.value = value;
    return menu;
  });
}

/** @param {Filter} filter */
function controlOf(filter) {
  const { link, trait, label } = filter;
  if (trait === "cited_by") {
    const names = { id: `filter-${link}`, "data-view": link };
    const box = h("input", {
      ...names,
      type: "number",
      min: 0,
      placeholder: 0,
      inputmode: "numeric",
    });
    return h("label", {}, label, box);
  }
  const control = h("div", { class: "several" });
  watch([link], () => {
    const focused = control.contains(document.activeElement) && document.activeElement?.id;
    const menus = menusOf(filter);
    fill(control, h("label", { for: menus[0].id }, label), menus);
    if (focused) (menus.find(({ id }) => id === focused) ?? menus.at(-1))?.focus();
  });
  return control;
}

/** @param {Partial<View>} change */
function refilter(change) {
  go({ ...change, at: "", focus: view.focus && "1" });
}

/** A search may also be ranked by how well works fit, which it is until a measure is chosen. */
function startRanking() {
  const menu = field("rank-by");
  const byFit = option("", "Best match");
  menu.append(...MEASURES.map(({ id, label }) => option(id, label)));
  menu.addEventListener("input", () =>
    go({ by: menu.value === MEASURES[0].id && !isSearching() ? "" : menu.value }),
  );
  watch(["by", "q", "focus"], () => {
    if (!isSearching()) byFit.remove();
    else if (!byFit.isConnected) menu.prepend(byFit);
    menu.value = isSearching() && !view.by ? "" : currentMeasure().id;
  });
}

function compare() {
  go({ ...NO_PANEL, compare: "1", focus: "" });
}

function renderChips() {
  const active = activeFilters(view);
  const chips = active
    .filter(({ link }) => link !== "topic" || view.topic !== "safety")
    .map((filter) => {
      const [name, caption] = [filter.link, captionOf(filter)];
      const chip = button(
        "chip",
        () => remove({ [name]: "", ...(name === "cites" && { role: "" }) }),
        text(caption),
      );
      chip.setAttribute("aria-label", `Remove the filter: ${caption}`);
      return chip;
    });
  /** @param {Partial<View>} change */
  const remove = (change) => {
    refilter(change);
    byId("filters-toggle").focus();
  };
  fill(
    byId("chips"),
    chips,
    chips.length > 1 && button("link", () => remove(NO_FILTERS), "Clear all"),
    active.length > 0 && button("link", compare, "Compare with the rest"),
    view.topic === "safety" &&
      !view.without &&
      topics.get(FEEDBACK)?.works &&
      button("link", () => remove({ without: FEEDBACK }), "Leave out human feedback"),
  );
  byId("topic-all").setAttribute("aria-pressed", String(!view.topic));
  byId("topic-safety").setAttribute("aria-pressed", String(view.topic === "safety"));
}

export function startFilters() {
  const labelled = FILTERS.filter(({ label }) => label);
  fill(byId("filters"), labelled.map(controlOf));
  startRanking();
  byId("colour-by").append(...Object.entries(COLOURINGS).map(([id, c]) => option(id, c.label)));
  for (const element of document.querySelectorAll("[data-view]")) {
    const control = field(element.id);
    const name = String(control.dataset.view);
    const isFilter = name in NO_FILTERS;
    control.addEventListener("input", () => (isFilter ? refilter : go)({ [name]: control.value }));
    watch([name], () => {
      if (control.value !== view[name]) control.value = view[name];
    });
  }
  byId("topic-safety").hidden = !topics.get("safety")?.works;
  byId("topic-safety").title = topics.get("safety")?.definition ?? "";
  byId("topic-safety").addEventListener("click", () => refilter({ topic: "safety" }));
  byId("topic-all").addEventListener("click", () => refilter({ topic: "" }));
  byId("filters-toggle").addEventListener("click", () => {
    const form = byId("filters");
    form.hidden = !form.hidden;
    byId("list-scroll").scrollTop = 0;
    byId("filters-toggle").setAttribute("aria-expanded", String(!form.hidden));
  });
  watch(FILTER_LINKS, renderChips);
  watch(["focus"], () => byId("chips").classList.toggle("aside", filtersAreAside()));
}
