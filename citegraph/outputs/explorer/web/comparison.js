// The scanned papers that pass the filters, set against the rest, as answers/findings/comparison.py does.
import { append, findWork, works } from "./data.js";
import { filteredWorks } from "./results.js";
import { activeFilters, themesInFilters, undecidedBy, wantedBy } from "./selection.js";
import { meanDifference, qValues, shareDifference, sum } from "./statistics.js";
import { view } from "./view.js";

/**
 * The group and the rest, as places in the data's `papers`.
 * @param {ComparisonData} data
 */
export function chooseSides({ papers }) {
  const [listed, undecided] = [new Set(filteredWorks()), undecidedBy(view)];
  const cited = wantedBy({ link: "cites", trait: "cites" }, view).map(findWork);
  const first = cited.length ? Math.min(...cited.map((id) => works[id]?.year ?? 0)) : 0;
  /** @type {Sides<number[]>} */
  const sides = [[], []];
  /** @type {Map<string, number[]>} */
  const leftOut = new Map();
  papers.forEach((id, at) => {
    const older = (works[id].year ?? first) < first;
    const reason = undecided(id) || (older ? "older than the cited work" : "");
    if (listed.has(id)) sides[0].push(at);
    else if (reason) append(leftOut, reason, at);
    else sides[1].push(at);
  });
  return { sides, leftOut };
}

/** @param {string} trait */
const asks = (trait) => activeFilters(view).some((filter) => filter.trait === trait);

/**
 * Split both sides into the papers that are alike in some causes, and in `also`.
 * @param {ComparisonData} data
 * @param {Sides<number[]>} sides
 * @param {string[]} causes
 * @param {unknown[]} also a value for each paper
 */
export function stratify(data, sides, causes, also = []) {
  /** @type {Map<string, Sides<number[]>>} */
  const strata = new Map();
  sides.forEach((papers, side) => {
    for (const at of papers) {
      const stratum = JSON.stringify([also[at], ...causes.map((name) => data.causes[name][at])]);
      if (!strata.has(stratum)) strata.set(stratum, [[], []]);
      strata.get(stratum)?.[side].push(at);
    }
  });
  return [...strata.values()];
}

/**
 * How many papers have their like on the other side.
 * @type {(data: ComparisonData, sides: Sides<number[]>, causes: string[]) => number}
 */
export function countCompared(data, sides, causes) {
  const mixed = stratify(data, sides, causes).filter(([a, b]) => a.length && b.length);
  return mixed.flat(2).length;
}

/**
 * Of causes that together part the sides, those that do so alone, or else all.
 * @type {(data: ComparisonData, sides: Sides<number[]>, causes: string[]) => string[]}
 */
export function parting(data, sides, causes) {
  const alone = causes.filter((name) => !countCompared(data, sides, [name]));
  return alone.length ? alone : causes;
}

/**
 * The causes that are allowed for, and those that are not since they define the group.
 * @param {ComparisonData} data
 * @param {Sides<number[]>} sides
 */
export function chooseCauses(data, sides) {
  const all = Object.keys(data.causes);
  const asked = all.filter((name) => view.within.split(",").includes(name));
  if (asked.length || view.within === "none") return { causes: asked, defining: [] };
  const named = ["year", "scan-version"].filter((name) => asks(name.replace("-", "_")));
  const defining = countCompared(data, sides, named) ? [] : parting(data, sides, named);
  if (defining.includes("scan-version")) {
    const typed = sides.every((side) => side.some((at) => data.causes["paper-type"][at]));
    if (!typed) defining.push("paper-type");
    if (!countCompared(data, sides, ["rater"])) defining.push("rater");
  }
  return { causes: all.filter((name) => !defining.includes(name)), defining };
}

/** @type {(paper: Work, theme: string) => number} 1, 0, or NaN if it is unknown */
const hasTheme = ({ themes = [], lacks_flags }, theme) =>
  lacks_flags ? NaN : Number(themes.includes(theme));

/**
 * Each side's values in each stratum, without the unknown ones.
 * @param {Sides<number[]>[]} strata
 * @param {(at: number) => number} of
 * @returns {Sides<number[]>[]}
 */
function valuesIn(strata, of) {
  /** @param {number[]} side */
  const known = (side) => side.map(of).filter((value) => !Number.isNaN(value));
  return strata.map(([a, b]) => [known(a), known(b)]);
}

/** @type {(data: ComparisonData, sides: Sides<number[]>, causes: string[]) => Difference} */
function soundness(data, sides, causes) {
  const { scores, scales, raters } = data;
  const strata = stratify(data, sides, causes, scales);
  const moved = (causes.includes("rater") ? [] : data.rater_errors).map((error, rater) => {
    const own = valuesIn(strata, (at) =>
      scores[at] === null ? NaN : Number(raters[at] === rater),
    );
    return (error * (meanDifference(own)?.size ?? 0)) ** 2;
  });
  /** @param {number} at */
  const score = (at) => scores[at] ?? NaN;
  const effect = meanDifference(valuesIn(strata, score), sum(moved));
  // A difference in soundness lies between -1 and 1.
  if (effect?.interval) {
    effect.interval = [Math.max(effect.interval[0], -1), Math.min(effect.interval[1], 1)];
  }
  return { kind: "soundness", subject: "soundness", values: valuesIn([sides], score)[0], effect };
}

/**
 * The rows, with soundness first and then the clearest, and the notes on what is missing.
 * @param {ComparisonData} data
 * @param {Sides<number[]>} sides
 * @param {string[]} causes
 */
export function differences(data, sides, causes) {
  const strata = stratify(data, sides, causes);
  const [chosenBy, byVerdict] = [themesInFilters(view), asks("verdict")];
  const byFlags = chosenBy.size > 0 && causes.length > 0;
  const sameWeakness = data.themes.flatMap(([id, questions]) =>
    chosenBy.has(id) ? questions : [],
  );
  /** @type {(kind: Difference["kind"], subject: string, of: (at: number) => number) => Difference} */
  const row = (kind, subject, of) => ({
    kind,
    subject,
    values: valuesIn([sides], of)[0],
    effect: kind === "theme" && byFlags ? undefined : shareDifference(valuesIn(strata, of)),
  });
  const first = byVerdict ? [] : [soundness(data, sides, causes)];
  const rows = [
    ...first,
    ...data.themes
      .filter(([id]) => !chosenBy.has(id))
      .map(([id]) => row("theme", id, (at) => hasTheme(works[data.papers[at]], id))),
    ...(byVerdict ? [] : data.questions)
      .filter(([name]) => !sameWeakness.includes(name.slice(name.lastIndexOf(".") + 1)))
      .map(([name, halves]) => row("question", name, (at) => Number(halves[at]) / 2))
      .filter(({ values }) => values.flat().length),
  ];
  const adjusted = qValues(rows.map(({ effect }) => effect?.p));
  /** @param {Difference} difference */
  const chance = ({ kind, effect }) =>
    kind === "soundness" ? -1 : Number((effect?.p ?? 2).toFixed(12));
  /** @param {Difference} difference */
  const size = ({ effect }) => Math.abs(effect?.size ?? 0);
  const lacksScale = first.some(({ values, effect }) => !effect && values.every((v) => v.length));
  const missing = {
    scale: lacksScale && countCompared(data, sides, causes) > 0,
    verdict: byVerdict,
    theme: chosenBy.size > 0,
    flags: byFlags,
  };
  return {
    rows: rows
      .map((each, at) => ({ ...each, q: adjusted[at] }))
      .sort((a, b) => chance(a) - chance(b) || size(b) - size(a)),
    notes: Object.entries(missing).flatMap(([name, is]) => (is ? data.left_out_notes[name] : [])),
  };
}
