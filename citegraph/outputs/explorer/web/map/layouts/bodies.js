// What the network and time layouts share: which works lead, and the room that each needs.
import { citedBy, citersOf, works } from "../../data.js";
import { wordings } from "../nodes.js";

// Text is estimated and not measured, so that every browser gives the same layout.
const LETTER = 6.2;
const LINE = 14;

/**
 * The screens that layouts are made for. The map stretches one to the real size.
 * `leaders` are always named, `named` usually are, and `marked` get a mark before any zoom.
 * @type {Record<"wide" | "compact", Stage>}
 */
export const STAGES = {
  wide: { width: 1040, height: 720, radius: 19, subfields: 16, leaders: 15, named: 34, marked: 84 },
  compact: { width: 400, height: 600, radius: 12, subfields: 6, leaders: 8, named: 11, marked: 36 },
};

/**
 * A number from 0 to 1 that looks random, and is always the same for the same arguments.
 * @param {number} id
 * @param {number} salt
 */
export function scatter(id, salt) {
  let bits = Math.imul(id + 1, 0x9e3779b1) ^ Math.imul(salt + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 13), 0x297a2d39);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** @param {string[]} lines */
export function textSize(lines) {
  return {
    width: LETTER * Math.max(0, ...lines.map((line) => line.length)),
    height: LINE * lines.length,
  };
}

/**
 * The works that the first view shows: the list's leaders, the first of each sub-field, and
 * the scanned papers that cite most of those.
 * @param {LayoutInput} input
 * @param {number} papersEach how many such papers each sub-field shows
 * @param {number[]} extra works that must be shown, and named if there is room
 */
export function chooseShown({ ids, subfields, stage }, papersEach, extra = []) {
  /** @param {number} count */
  const firstOfEach = (count) => subfields.all.flatMap(({ members }) => members.slice(0, count));
  const named = new Set([...ids.slice(0, stage.leaders), ...firstOfEach(1), ...extra]);
  for (const id of [...firstOfEach(2), ...ids.slice(0, stage.named)].sort(byPlaceIn(ids))) {
    if (named.size < stage.named) named.add(id);
  }
  if (ids.length <= 1.5 * stage.marked) return { named, shown: [...new Set([...named, ...ids])] };

  const shown = new Set([...named, ...firstOfEach(stage.marked / 20)]);
  for (const id of ids.slice(0, stage.marked)) if (shown.size < stage.marked) shown.add(id);
  /** @param {number} paper */
  const reach = (paper) => citedBy(paper).filter((id) => shown.has(id)).length;
  const citers = [...new Set([...shown].flatMap(citersOf))]
    .filter((id) => subfields.numberOf[id] >= 0 && !shown.has(id))
    .map((id) => ({ id, reach: reach(id) }))
    .sort((a, b) => b.reach - a.reach || a.id - b.id);
  const papers = subfields.all.flatMap((_, number) => {
    const own = (/** @type {number} */ id) => subfields.numberOf[id] === number;
    const present = [...shown].filter((id) => own(id) && works[id].scanned).length;
    return citers.filter(({ id }) => own(id)).slice(0, Math.max(papersEach - present, 0));
  });
  return { named, shown: [...shown, ...papers.map(({ id }) => id)] };
}

/** @param {number[]} ids */
function byPlaceIn(ids) {
  return (/** @type {number} */ a, /** @type {number} */ b) => ids.indexOf(a) - ids.indexOf(b);
}

/**
 * The box of a node with its label under it. The node lies `lift` above the box's centre.
 * @param {number} id
 * @param {boolean} named
 * @param {LayoutInput} input
 * @returns {NodeBox}
 */
export function bodyOf(id, named, { sizeOf, stage }) {
  const across = 2 * Math.max(stage.radius * sizeOf(id), 4) + 9;
  const label = textSize(named ? wordings(id, stage === STAGES.wide ? "full" : "brief")[0] : []);
  const width = Math.max(across, label.width + 8);
  return { id, x: 0, y: 0, width, height: across + label.height, lift: label.height / 2 };
}

/**
 * Push overlapping boxes apart, along the shorter way out. The smaller box moves more.
 * @param {NodeBox[]} bodies
 * @param {number} strength from 0 to 1
 */
export function separate(bodies, strength) {
  for (let first = 0; first < bodies.length; first++) {
    const a = bodies[first];
    for (let second = first + 1; second < bodies.length; second++) {
      const b = bodies[second];
      const across = (a.width + b.width) / 2 - Math.abs(a.x - b.x);
      const down = (a.height + b.height) / 2 - Math.abs(a.y - b.y);
      if (across <= 0 || down <= 0) continue;
      const share = b.width / (a.width + b.width);
      const dx = across < down ? strength * across * (a.x < b.x ? -1 : 1) : 0;
      const dy = across < down ? 0 : strength * down * (a.y < b.y ? -1 : 1);
      a.x += share * dx;
      a.y += share * dy;
      b.x -= (1 - share) * dx;
      b.y -= (1 - share) * dy;
    }
  }
}

/** @type {(value: number, least: number, most: number) => number} */
export function clamp(value, least, most) {
  return least > most ? (least + most) / 2 : Math.min(Math.max(value, least), most);
}
