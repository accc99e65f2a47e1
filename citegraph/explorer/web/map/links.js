// Which links are drawn between the marked nodes: a selection's own, or else a sparse backbone.
import { citedBy, works } from "../data.js";

const MOST_IN_BACKBONE = 170;
const MOST_OF_A_KIND = 45;

/**
 * @param {Surroundings} around
 * @param {Plan["marks"]} marks
 * @returns {Link[]}
 */
function spokes({ centre, citing, cited, flagged }, marks) {
  const drawn = (/** @type {number[]} */ ids) =>
    ids.filter((id) => marks.has(id)).slice(0, MOST_OF_A_KIND);
  /** @type {(from: number, to: number, kind: LinkKind) => Link} */
  const link = (from, to, kind) => ({ from, to, kind });
  return [
    ...drawn(flagged).map((id) => link(Math.min(centre, id), Math.max(centre, id), "flagged")),
    ...drawn(citing).map((id) => link(id, centre, "citing")),
    ...drawn(cited).map((id) => link(centre, id, "cited")),
  ];
}

/**
 * @param {Plan["marks"]} marks
 * @returns {Link[]}
 */
function backbone(marks) {
  /** @type {Link[]} */
  const links = [];
  for (const from of marks.keys()) {
    for (const to of citedBy(from)) {
      const kind = works[from].island === works[to].island ? "near" : "far";
      if (marks.has(to)) links.push({ from, to, kind });
    }
  }
  if (links.length <= MOST_IN_BACKBONE) return links;
  return links.filter(({ kind }) => kind === "near").slice(0, MOST_IN_BACKBONE);
}

/**
 * @param {Scene} scene
 * @param {Plan} plan
 */
export function linksFor({ around }, { marks }) {
  return around ? spokes(around, marks) : backbone(marks);
}
