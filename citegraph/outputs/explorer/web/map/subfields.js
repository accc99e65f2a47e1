// The sub-fields into which the map divides the listed works.
import { append, citedBy, citersOf, index, topicLabel, topics, works } from "../data.js";
import { shortTitle } from "../format.js";
import { hue, UNKNOWN } from "../palette.js";
import { view } from "../view.js";
import { communitiesAmong } from "./communities.js";

const FEWEST_TO_DIVIDE = 16;
const LEAST_SHARE = 0.012;
const LEADERS = 60;

/** @typedef {Omit<Subfield, "ink">} Part A part with no label goes among the smaller ones. */

/**
 * @template K
 * @param {number[]} ids
 * @param {(work: Work) => K} keyOf
 */
function grouped(ids, keyOf) {
  /** @type {Map<K, number[]>} */
  const groups = new Map();
  for (const id of ids) append(groups, keyOf(works[id]), id);
  return [...groups];
}

/**
 * @param {number[]} ids
 * @returns {Part[]}
 */
function byCommunity(ids) {
  return grouped(ids, (work) => work.community).map(([community, members]) => ({
    label: community ? index.communities[community] : "",
    members,
    filter: { community: String(community) },
  }));
}

/**
 * A work's topics come with the best first, so it joins the first that is a sub-topic.
 * @param {number[]} ids
 * @returns {Part[]}
 */
function bySubtopic(ids) {
  const narrower = new Set(index.topics.flatMap((t) => (t.parent === view.topic ? t.id : [])));
  const groups = grouped(ids, (work) => work.topics?.find((topic) => narrower.has(topic)));
  return groups.map(([topic, members]) =>
    topic
      ? { label: topicLabel(topic), members, filter: { topic } }
      : { label: `${topicLabel(view.topic)} in general`, members },
  );
}

/**
 * Parts that hold the list's leaders come first, and then large ones.
 * @template {{members: number[]}} T
 * @param {T[]} parts
 * @param {number[]} ids
 */
function byImportance(parts, ids) {
  const leaders = new Map(ids.slice(0, LEADERS).map((id, at) => [id, 0.1 / (at + 4)]));
  /** @param {T} part */
  const weight = ({ members }) =>
    members.slice(0, LEADERS).reduce((sum, id) => sum + (leaders.get(id) ?? 0), 0) +
    members.length / ids.length;
  return parts
    .map((part) => ({ part, weight: weight(part) }))
    .filter(({ weight }) => weight >= LEAST_SHARE)
    .sort((a, b) => b.weight - a.weight)
    .map(({ part }) => part);
}

/**
 * @param {number[]} ids
 * @param {number} most
 * @returns {Part[]}
 */
function byOwnCitations(ids, most) {
  const found = ids.length < FEWEST_TO_DIVIDE ? [] : communitiesAmong(ids);
  const parts = found.filter((members) => members.length > 2).map((members) => ({ members }));
  const kept = byImportance(parts, ids).slice(0, most);
  if (kept.length < 2) {
    const label = index.communities[Number(view.community)] ?? topicLabel(view.topic);
    return [{ label, members: ids }];
  }
  return kept.map(({ members }) => ({
    label: `Around ${shortTitle(works[members[0]].title, 22)}`,
    members,
  }));
}

/**
 * The whole corpus is divided into the build's communities, and a topic into its sub-topics.
 * A topic with none, or one community, is divided by its own citations.
 * @param {number[]} ids the list, in order
 * @param {number} most how many sub-fields have room. The others share one.
 * @returns {Subfields}
 */
export function divide(ids, most) {
  const [topic, community] = [topics.has(view.topic), view.community in index.communities];
  let parts = community ? [] : topic ? bySubtopic(ids) : byCommunity(ids);
  if (parts.length < 3 && (topic || community)) parts = byOwnCitations(ids, most - 3);
  const named = parts.filter(({ label }) => label);
  const kept = named.length <= most ? named : byImportance(named, ids).slice(0, most - 1);
  /** @type {Subfield[]} */
  const all = byImportance(kept, ids).map((part, at) => ({ ...part, ink: hue(at) }));

  const numberOf = new Int8Array(works.length).fill(-1);
  all.forEach(({ members }, at) => members.forEach((id) => (numberOf[id] = at)));
  const rest = ids.filter((id) => numberOf[id] < 0);
  for (const id of rest) numberOf[id] = all.length;
  if (rest.length) {
    const unlinked = rest.every((id) => !works[id].community);
    all.push({
      label: unlinked ? "No citations" : "Other sub-fields",
      members: rest,
      ink: UNKNOWN,
    });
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
