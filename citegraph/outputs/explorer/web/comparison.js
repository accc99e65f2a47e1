// The scanned papers that pass the filters, set against the rest, as answers/findings/comparison.py does.
import { append, works } from "./data.js";
import { filteredWorks } from "./results.js";
import { themesInFilters, undecidedBy } from "./selection.js";
import { meanDifference, qValues, shareDifference, sum } from "./statistics.js";
import { view } from "./view.js";

/**
 * The group and the rest, as places in the data's `papers`.
 * @param {ComparisonData} data
 */
export function chooseSides({ papers }) {
  const [listed, undecided] = [new Set(filteredWorks()), undecidedBy(view)];
  /** @type {Sides<number[]>} */
  const sides = [[], []];
  /** @type {Map<string, number[]>} */
  const leftOut = new Map();
  papers.forEach((id, at) => {
    const reason = undecided(id);
    if (listed.has(id)) sides[0].push(at);
    else if (reason) append(leftOut, reason, at);
    else sides[1].push(at);
  });
  return { sides, leftOut };
}

/**
 * Split both sides by a value, such as the year.
 * @param {Sides<number[]>} sides
 * @param {unknown[]} values of each paper; with none, all are one stratum
 */
export function stratify(sides, values = []) {
  /** @type {Map<unknown, Sides<number[]>>} */
  const strata = new Map();
  sides.forEach((papers, side) => {
    for (const at of papers) {
      if (!strata.has(values[at])) strata.set(values[at], [[], []]);
      strata.get(values[at])?.[side].push(at);
    }
  });
  return strata;
}

/**
 * The share of one side that would have to change its value to match the other, and the value in
 * which they differ most.
 * @param {Sides<number[]>} sides
 * @param {unknown[]} values
 */
export function unlikeness(sides, values) {
  const gaps = [...stratify(sides, values)].map(([value, own]) => {
    const shares = own.map(({ length }, side) => length / sides[side].length);
    return { value, shares, gap: Math.abs(shares[0] - shares[1]) };
  });
  const [widest] = gaps.sort((a, b) => b.gap - a.gap);
  return { ...widest, share: Number((sum(gaps.map(({ gap }) => gap)) / 2).toFixed(9)) };
}

/** @type {(paper: Work, theme: string) => number} 1, 0, or NaN if it is unknown */
const hasTheme = ({ themes = [], lacks_flags }, theme) =>
  lacks_flags ? NaN : Number(themes.includes(theme));

/**
 * Soundness comes first, and then the clearest differences.
 * @param {ComparisonData} data
 * @param {Sides<number[]>[]} strata
 * @returns {Difference[]}
 */
export function differences({ papers, scores, themes, questions }, strata) {
  /** @type {(kind: Difference["kind"], subject: string, of: (at: number) => number) => Difference} */
  const row = (kind, subject, of) => {
    /** @param {number[]} side */
    const known = (side) => side.map(of).filter((value) => !Number.isNaN(value));
    const parts = strata.map(([a, b]) => /** @type {Sides<number[]>} */ ([known(a), known(b)]));
    const values = [0, 1].map((side) => parts.flatMap((part) => part[side]));
    const effect = (kind === "soundness" ? meanDifference : shareDifference)(parts);
    return { kind, subject, values, effect };
  };
  const rows = [
    row("soundness", "soundness", (at) => scores[at] ?? NaN),
    ...themes
      .filter((theme) => !themesInFilters(view).has(theme))
      .map((theme) => row("theme", theme, (at) => hasTheme(works[papers[at]], theme))),
    ...questions.map(([name, answers]) =>
      row("question", name, (at) => (answers[at] === "-" ? NaN : Number(answers[at] === "y"))),
    ),
  ];
  const adjusted = qValues(rows.map(({ effect }) => effect?.p));
  const [first, ...others] = rows.map((each, at) => ({ ...each, q: adjusted[at] }));
  /** @param {Difference} difference */
  const chance = ({ effect }) => Number((effect?.p ?? 2).toFixed(12));
  /** @param {Difference} difference */
  const size = ({ effect }) => Math.abs(effect?.size ?? 0);
  return [first, ...others.sort((a, b) => chance(a) - chance(b) || size(b) - size(a))];
}
