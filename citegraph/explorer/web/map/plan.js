// Which nodes get a mark and a name at this zoom. The important ones come first.
import { works } from "../data.js";
import { centred, Room } from "./room.js";

const MOST_MARKS = 300;
const PIXELS_A_SPECK = 70;
const PIXELS_A_MARK = 3200;
const PIXELS_A_LABEL = 19_000;
const FEW = 160;
const NEAR = 30;
const LEAST_NAMED_RADIUS = 20;

/**
 * @param {Spot[]} spots
 * @param {Camera} camera
 */
function inSight(spots, { x, y, scale, width, height }) {
  const { left, right, top, bottom } = centred(x, y, width / scale, height / scale);
  return spots.filter((spot) => spot.x > left && spot.x < right && spot.y > top && spot.y < bottom);
}

/**
 * The first of each island.
 * @param {Spot[]} spots
 */
function heads(spots) {
  /** @type {Map<number | undefined, Spot>} */
  const first = new Map();
  for (const spot of spots) {
    const island = works[spot.id]?.island;
    if (!first.has(island)) first.set(island, spot);
  }
  return [...first.values()];
}

/**
 * Who is named, in order: the leaders, each island's first, the scanned papers while they are
 * few, the commonest themes, and then the rest by rank.
 * @param {Spot[]} spots
 * @param {number} wanted
 */
function toName(spots, wanted) {
  const papers = spots.filter(({ shape }) => shape === "paper");
  const order = [
    ...spots.slice(0, wanted / 3),
    ...heads(spots).slice(0, wanted / 3),
    ...(papers.length <= wanted / 4 ? papers : []),
    ...spots.filter(({ shape }) => shape === "theme").slice(0, wanted / 12),
    ...spots.slice(0, wanted),
  ];
  return [...new Set(order)].slice(0, wanted);
}

/**
 * @param {Scene} scene
 * @param {Camera} camera
 * @param {Ruler} ruler
 * @returns {Plan}
 */
export function planMap({ spots, islands, around, focused }, camera, ruler) {
  const room = new Room(camera, ruler);
  const area = camera.width * camera.height;
  const most = Math.min(MOST_MARKS, area / PIXELS_A_MARK);
  const visible = inSight(spots, camera);
  const lit =
    around && new Set([around.centre, ...around.citing, ...around.cited, ...around.flagged]);
  const nameable = lit ? visible.filter(({ id }) => lit.has(id)) : visible;
  const wanted = Math.max(lit ? 12 : 6, Math.round(area / PIXELS_A_LABEL));
  const named = focused ? visible.filter(({ minor }) => !minor) : toName(nameable, wanted);
  const few = nameable.length <= Math.min(FEW, most);
  const sparse = visible.length < most / 3;
  if (sparse) room.smallest *= 1.5;

  const centre = around && spots[0];
  if (centre) {
    room.mark(centre, true);
    for (const spot of named.slice(0, NEAR)) room.mark(spot, focused);
    room.name(centre, "selected", true);
  }
  const roomy = (/** @type {Disc} */ { radius }) => radius * camera.scale > LEAST_NAMED_RADIUS;
  for (const island of islands) {
    if (!island.deserted && (focused || roomy(island) || !room.small))
      room.nameIsland(island, islands);
  }
  named.forEach((spot, at) => {
    // A name may push a much lesser mark aside. Among few nodes, only the first names may.
    const leads = at < Math.max(4, named.length / 4);
    const spared = few && (lit || sparse || !leads) ? nameable : named.slice(0, at + 14);
    for (const other of spared) room.mark(other);
    if (spot !== centre) room.name(spot, spot.shape === "theme" ? "theme" : "work", leads);
  });

  const flags = visible.filter(({ shape }) => shape === "theme").slice(0, most / 5);
  for (const spot of [...heads(visible), ...flags, ...visible.slice(0, 3 * most)]) {
    if (room.marks.size < (lit ? 0.7 * most : most)) room.mark(spot);
  }
  // A near neighbour keeps its link, even where it is off the screen or half hidden.
  if (lit) for (const spot of spots.slice(0, Math.min(lit.size, NEAR))) room.mark(spot, true);

  const { marks, labels, small } = room;
  // Specks reach past the edges, so that there is something to drag into sight.
  const specks = inSight(spots, { ...camera, scale: camera.scale / 2 })
    .filter(({ id }) => !marks.has(id))
    .slice(0, area / PIXELS_A_SPECK);
  return { marks, labels, specks, lit, islands, small, selected: centre?.id };
}
