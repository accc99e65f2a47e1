// The controls for filters, measure and colour.
import { findWork, topics, works } from "./data.js";
import { button, byId, field, fill, h, text } from "./dom.js";
import { number, shortTitle } from "./format.js";
import { MEASURES } from "./measures.js";
import { COLOURINGS } from "./palette.js";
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
  return activeFilters(view).map(captionOf);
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

/** @param {Filter} filter */
function controlOf(filter) {
  const { link, trait, rule } = filter;
  const names = { id: `filter-${link}`, "data-view": link };
  if (trait === "cited_by") {
    return h("input", { ...names, type: "number", min: 0, placeholder: 0, inputmode: "numeric" });
  }
  const offered = [option("", rule === "none" ? "None" : "Any"), ...optionsOf(filter)];
  const control = h("select", names);
  // A link may ask for several values at once, which none of the options shows.
  watch([link], () => {
    const isOffered = offered.some(({ value }) => value === view[link]);
    fill(control, offered, !isOffered && option(view[link], wantedWords(filter)));
  });
  return control;
}

/** @param {Partial<View>} change */
function refilter(change) {
  go({ ...change, at: "" });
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
  fill(
    byId("filters"),
    labelled.map((filter) => h("label", {}, filter.label, controlOf(filter))),
  );
  byId("rank-by").append(...MEASURES.map(({ id, label }) => option(id, label)));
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
  byId("topic-safety").hidden = !topics.has("safety");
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
}
