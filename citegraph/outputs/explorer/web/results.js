// The one set of works that the list and the map both show.
import { citedBy, citersOf, findWork, papersWith, themes, works } from "./data.js";
import { currentMeasure } from "./measures.js";
import { search } from "./search.js";
import { selectWorks } from "./selection.js";
import { FILTER_LINKS, view } from "./view.js";

export const RESULT_INPUTS = [...FILTER_LINKS, "q", "by", "focus"];

/** The works next to the selected work or theme, itself included. */
function neighbourhood() {
  const id = findWork(view.work);
  return id < 0 ? papersWith(view.flag) : [id, ...citersOf(id), ...citedBy(id)];
}

export function inFocus() {
  return Boolean(view.focus) && (findWork(view.work) >= 0 || themes.has(view.flag));
}

/**
 * A function that works its value out again only when these parts of the view have changed.
 * @template T
 * @param {() => unknown[]} inputs
 * @param {() => T} compute
 */
function remembered(inputs, compute) {
  /** @type {{key: string, value: T} | undefined} */
  let latest;
  return () => {
    const key = JSON.stringify(inputs());
    if (latest?.key !== key) latest = { key, value: compute() };
    return latest.value;
  };
}

/** Whether a focus has set the filters and the search aside, until the whole map returns. */
export function filtersAreAside() {
  return view.focus === "all" && inFocus();
}

export function isSearching() {
  return Boolean(view.q.trim()) && !filtersAreAside();
}

const filterValues = () => [view.by, filtersAreAside(), ...FILTER_LINKS.map((name) => view[name])];

/**
 * A work with no value comes last.
 * @param {number[]} ids
 */
function byMeasure(ids) {
  const measure = currentMeasure();
  const values = works.map((each) => measure.of(each) ?? -Number.MAX_VALUE);
  return ids.toSorted((a, b) => values[b] - values[a]);
}

/** The works that pass the filters, by the measure. */
export const filteredWorks = remembered(filterValues, () => {
  const ids = selectWorks(filtersAreAside() ? {} : view);
  const isStoredOrder = currentMeasure().id === "cited_by" && !view.role;
  return isStoredOrder ? ids : byMeasure(ids);
});

/**
 * Ties share a rank, and a work with no value has none.
 * @param {number[]} ids
 */
function ranksOf(ids) {
  const measure = currentMeasure();
  /** @type {number[]} */
  const ranks = [];
  let before;
  for (const id of ids) {
    const value = measure.of(works[id]);
    if (value === undefined) break;
    ranks.push(value === before ? ranks[ranks.length - 1] : ranks.length + 1);
    before = value;
  }
  return ranks;
}

/** @type {() => Results} */
export const currentResults = remembered(
  () => [...filterValues(), view.q, view.focus && [view.work, view.flag]],
  () => {
    const near = inFocus() && new Set(neighbourhood());
    const ids = near ? filteredWorks().filter((id) => near.has(id)) : filteredWorks();
    if (!isSearching()) return { ids, ranks: ranksOf(ids), hidden: 0 };
    const { found, approximate, authorsOf, outdoes } = search(view.q.trim());
    const listed = ids.length < works.length && new Set(ids);
    const kept = listed ? found.filter((id) => listed.has(id)) : found;
    return {
      ids: view.by ? byMeasure(kept) : kept,
      ranks: [],
      hidden: found.length - kept.length,
      best: !kept.length || outdoes?.(found[0], kept[0]) ? found[0] : kept[0],
      approximate,
      authorsOf,
    };
  },
);
