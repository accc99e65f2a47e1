// Which works pass the filters. The build supplies the table of answers/choosing/filters.py, and
// this applies its rules. It reads only the values that it is given, and touches no element.
import { citedBy, citersOf, findWork, index, roleOf, works } from "./data.js";

const theme = /** @type {Filter} */ (index.filters.find(({ link }) => link === "theme"));

/** @type {Filter[]} The page adds a second theme, for pairs of themes, and the shortlists. */
export const FILTERS = [
  ...index.filters,
  { ...theme, link: "also", label: "" },
  { link: "list", trait: "list", rule: "any", caption: "{}", label: "Shortlist" },
];

/** @type {Record<string, Trait>} */
export const TRAITS = {
  ...index.traits,
  list: { choices: index.lists.map(({ id, label }) => ({ id, label })), kinds: [], places: [] },
};

/** @type {Record<Rule, (own: string, wanted: string) => boolean>} */
const MATCHES = {
  any: (own, wanted) => own === wanted,
  none: (own, wanted) => own === wanted,
  "at-least": (own, wanted) => Number(own) >= Number(wanted),
  "at-most": (own, wanted) => Number(own) <= Number(wanted),
  "in-span": (own, span) => {
    const [first, last = first] = span.split("-");
    return Number(first || own) <= Number(own) && Number(own) <= Number(last || own);
  },
};

/** @param {Chosen} chosen */
export function activeFilters(chosen) {
  return FILTERS.filter(({ link }) => chosen[link]);
}

/**
 * The values that a filter asks for. Commas part them, except within a known name or key.
 * @param {Pick<Filter, "link" | "trait">} filter
 * @param {Chosen} chosen
 */
export function wantedBy({ link, trait }, chosen) {
  /** @param {string} value */
  const isKnown = (value) =>
    trait === "cites" ? findWork(value) >= 0 : TRAITS[trait].choices.some(({ id }) => id === value);
  const parts = (chosen[link] ?? "").split(",");
  const values = [];
  while (parts.length) {
    const last = parts.findLastIndex((_, at) => !at || isKnown(parts.slice(0, at + 1).join()));
    values.push(parts.splice(0, last + 1).join());
  }
  return values.filter(Boolean);
}

/** @param {Chosen} chosen */
export function chosenRoles(chosen) {
  return wantedBy({ link: "role", trait: "role" }, chosen);
}

/** @param {Chosen} chosen */
function citedWorks(chosen) {
  return wantedBy({ link: "cites", trait: "cites" }, chosen)
    .map(findWork)
    .filter((id) => id >= 0);
}

/**
 * The papers that cite a work in one of the roles, or in any if none is given.
 * @param {number} id
 * @param {string[]} roles
 */
function citersIn(id, roles) {
  return citersOf(id).filter((citer) => !roles.length || roles.includes(roleOf(citer, id)));
}

/**
 * For each work, how many of its citations count.
 * @param {Chosen} chosen
 */
export function citationCounts(chosen) {
  const roles = chosenRoles(chosen);
  if (!roles.length) return /** @type {number[]} */ (index.columns.cited_by);
  const counts = works.map(({ id }) => citersIn(id, roles).length);
  for (const [id, role, papers] of index.absent_citers) {
    if (roles.includes(role)) counts[id] += papers;
  }
  return counts;
}

/**
 * @param {Filter} filter
 * @param {Chosen} chosen
 * @returns {(id: number) => boolean}
 */
function testOf(filter, chosen) {
  const wanted = wantedBy(filter, chosen);
  /** @param {string[] | null} own the work's values, or null if they are unknown */
  const meets = (own) =>
    own !== null &&
    own.some((value) => wanted.some((one) => MATCHES[filter.rule](value, one))) !==
      (filter.rule === "none");
  /** @param {number[]} ids */
  const among = (ids) => Set.prototype.has.bind(new Set(ids));
  switch (filter.trait) {
    case "cites":
      return among(citedWorks(chosen).flatMap((id) => citersIn(id, chosenRoles(chosen))));
    case "list":
      return among(index.lists.flatMap((list) => (wanted.includes(list.id) ? list.works : [])));
    case "cited_by": {
      const counts = citationCounts(chosen);
      return (id) => meets([String(counts[id])]);
    }
    case "role": {
      // With `cites`, a role asks how papers cite that work, so they need not be cited themselves.
      const counts = citationCounts(chosen);
      return (id) => Boolean(chosen.cites) || counts[id] > 0;
    }
    default: {
      const { kinds, places } = TRAITS[filter.trait];
      const met = kinds.map(meets);
      return (id) => met[places[id]];
    }
  }
}

/**
 * The works that pass every filter, the most cited first.
 * @param {Chosen} chosen
 */
export function selectWorks(chosen) {
  const tests = activeFilters(chosen).map((filter) => testOf(filter, chosen));
  return [...works.keys()].filter((id) => tests.every((test) => test(id)));
}

/**
 * A function that says why the filters can tell nothing of a paper, or else gives "".
 * @param {Chosen} chosen
 */
export function undecidedBy(chosen) {
  const cited = citedWorks(chosen);
  const asked = activeFilters(chosen).map(({ trait }) => TRAITS[trait]);
  return (/** @type {number} */ id) => {
    if (cited.includes(id)) return "that is the cited work";
    if (chosen.role && cited.some((work) => citedBy(id).includes(work) && !roleOf(id, work))) {
      return "citing the work with no note";
    }
    if (cited.length && !citedBy(id).length) return "with no references";
    const lacking = asked.findLast(({ unknown, kinds, places }) => unknown && !kinds[places[id]]);
    return lacking?.unknown ?? "";
  };
}

/**
 * The themes that the filters name, with those under them.
 * @param {Chosen} chosen
 */
export function themesInFilters(chosen) {
  const named = new Set(FILTERS.flatMap((f) => (f.trait === "theme" ? wantedBy(f, chosen) : [])));
  for (const broader of named) {
    for (const { id, parent } of TRAITS.theme.choices) if (parent === broader) named.add(id);
  }
  return named;
}
