// The sub-fields into which the map divides the listed works.
import { append, citedBy, citersOf, index, works } from "../data.js";
import { hue, UNKNOWN } from "../palette.js";

// `citegraph communities` leaves out the same small parts of a filtered list.
const LEAST_SHARE = 0.01;
const LEADERS = 60;

/**
 * Parts that hold the list's leaders come first, and then large ones.
 * @param {[number, number[]][]} parts
 * @param {number[]} ids
 */
function byImportance(parts, ids) {
  const leaders = new Map(ids.slice(0, LEADERS).map((id, at) => [id, 0.1 / (at + 4)]));
  /** @param {number[]} members */
  const weight = (members) =>
    members.slice(0, LEADERS).reduce((sum, id) => sum + (leaders.get(id) ?? 0), 0) +
    members.length / ids.length;
  return parts
    .map(([community, members]) => ({ community, members, weight: weight(members) }))
    .sort((a, b) => b.weight - a.weight);
}

/**
 * The build's communities, cut down to the listed works.
 * @param {number[]} ids the list, in order
 * @param {number} most how many regions have room. The other works share the last.
 * @returns {Subfields}
 */
export function divide(ids, most) {
  /** @type {Map<number, number[]>} */
  const groups = new Map();
  for (const id of ids) append(groups, works[id].community ?? 0, id);
  const large = [...groups].filter(([own, all]) => own && all.length >= LEAST_SHARE * ids.length);
  const room = large.length === groups.size && large.length <= most ? most : most - 1;
  /** @type {Subfield[]} */
  const all = byImportance(large, ids).map(({ community, members }, at) => ({
    label: index.communities[community],
    members,
    filter: { community: String(community) },
    ink: hue(at),
  }));
  const joined = all.splice(room).sort((a, b) => b.members.length - a.members.length);

  const numberOf = new Int8Array(works.length).fill(-1);
  all.forEach(({ members }, at) => members.forEach((id) => (numberOf[id] = at)));
  const rest = ids.filter((id) => numberOf[id] < 0);
  for (const id of rest) numberOf[id] = all.length;
  if (rest.length) {
    const label = rest.some((id) => works[id].community) ? "Other works" : "No sub-field";
    all.push({ label, members: rest, ink: UNKNOWN, joined });
  }
  return { all, numberOf };
}

/**
 * The citations between each two sub-fields, in either direction. A citer that is not listed
 * counts for the sub-field that it cites most.
 * @param {Subfields} subfields
 */
export function citationsBetween({ all, numberOf }) {
  const table = all.map(() => all.map(() => 0));
  const citers = new Set(all.flatMap(({ members }) => members.flatMap(citersOf)));
  for (const citer of citers) {
    const cited = all.map(() => 0);
    for (const id of citedBy(citer)) if (numberOf[id] >= 0) cited[numberOf[id]]++;
    const own = numberOf[citer] < 0 ? cited.indexOf(Math.max(...cited)) : numberOf[citer];
    cited.forEach((citations, other) => {
      if (other === own) return;
      table[own][other] += citations;
      table[other][own] += citations;
    });
  }
  return table;
}
