// What there is to draw, in map units: the whole graph, or the focus on one work or theme.
import { citedBy, citersOf, findWork, index, papersWith, works } from "../data.js";
import { count } from "../format.js";
import { currentMeasure } from "../measures.js";
import { communityInk, currentColouring } from "../palette.js";
import { currentResults, inFocus } from "../results.js";
import { view } from "../view.js";

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const FOCUS_RADIUS = 1000;

const themeIds = new Map(index.themes.map(({ id }, at) => [id, works.length + at]));
const mostFlagged = Math.max(1, ...index.themes.map(({ papers }) => papers));

/** @param {number} id */
export function themeAt(id) {
  return /** @type {Theme | undefined} */ (index.themes[id - works.length]);
}

/** @param {number} id of a work */
function themesOf(id) {
  return (works[id].paper?.themes ?? []).flatMap((theme) => themeIds.get(theme) ?? []);
}

/** @returns {Surroundings | undefined} */
function surroundings() {
  const work = findWork(view.work);
  if (work >= 0) {
    return { centre: work, citing: citersOf(work), cited: citedBy(work), flagged: themesOf(work) };
  }
  const theme = themeIds.get(view.flag);
  if (theme === undefined) return undefined;
  return { centre: theme, citing: [], cited: [], flagged: papersWith(view.flag) };
}

/** A function that gives each node's look. Area follows the measure, over the whole corpus. */
function spotMaker() {
  const measure = currentMeasure();
  const colouring = currentColouring();
  let [least, most] = [0, 0];
  for (const work of works) {
    const value = measure.of(work) ?? 0;
    [least, most] = [Math.min(least, value), Math.max(most, value)];
  }
  // Where nothing is cited often, nothing should look huge.
  const ceiling = ["soundness", "pass_rate"].includes(measure.id)
    ? 0.25
    : Math.min(1, (works[0]?.cited_by ?? 0) / 6);
  /** @type {(id: number) => Spot} */
  return (id) => {
    const theme = themeAt(id);
    if (theme) {
      const size = 0.45 * Math.sqrt(theme.papers / Math.max(mostFlagged, 4));
      return { id, x: theme.x, y: theme.y, size, shape: "theme", ink: "flag" };
    }
    const work = works[id];
    const size = Math.sqrt((ceiling * ((measure.of(work) ?? least) - least)) / (most - least || 1));
    const shape = work.paper ? "paper" : "work";
    return { id, x: work.x, y: work.y, size, shape, ink: colouring.of(work) };
  };
}

/**
 * @param {Spot[]} spots
 * @param {Disc} disc
 * @returns {Spot[]}
 */
function spread(spots, { x, y, radius }) {
  // The first few dozen are spaced over the whole disc, and the rest lie between them.
  const leading = Math.min(spots.length, 24);
  return spots.map((spot, at) => {
    const share =
      at < leading ? (at + 0.5) / leading : (at - leading + 0.5) / (spots.length - leading);
    const reach = spots.length > 1 ? 0.88 * radius * Math.sqrt(share) : 0;
    const angle = at * GOLDEN_ANGLE + 1;
    return { ...spot, x: x + reach * Math.cos(angle), y: y + reach * Math.sin(angle) };
  });
}

/**
 * Citers on the left, and what is cited on the right, so that citation runs one way.
 * @param {Surroundings} around
 * @param {(id: number) => Spot} spotOf
 * @returns {Scene}
 */
function focusScene(around, spotOf) {
  const { ids } = currentResults();
  const near = (/** @type {number[]} */ side) => {
    const members = new Set(side);
    return ids.filter((id) => members.has(id));
  };
  const radius = FOCUS_RADIUS;
  const citing = near(around.citing);
  const both = new Set(citing);
  const cited = near(around.cited);
  const sides = themeAt(around.centre)
    ? [{ members: near(around.flagged), label: "Flagged", x: 1.6 * radius, y: 0, radius }]
    : [
        { members: citing, label: "Cited by", x: -1.4 * radius, y: 0, radius },
        { members: cited, label: "Cites", x: 1.4 * radius, y: 0, radius },
        {
          members: around.flagged,
          label: "Red flags in",
          x: 0,
          y: 1.35 * radius,
          radius: 0.55 * radius,
        },
      ];
  const filled = sides.filter(({ members }) => members.length);
  const spots = filled.flatMap((side) => {
    const own = side.members === cited ? cited.filter((id) => !both.has(id)) : side.members;
    return spread(own.map(spotOf), side);
  });
  const islands = filled.map(({ members, label, ...disc }) => {
    const noun = themeAt(members[0]) ? "theme" : members === cited ? "work" : "paper";
    return { ...disc, label: `${label} ${count(members.length, noun)}`, ink: "muted" };
  });
  const centre = { ...spotOf(around.centre), x: 0, y: 0 };
  return {
    spots: [centre, ...spots],
    islands,
    around,
    frame: [{ x: 0, y: 0, radius: 0.45 * radius }, ...islands],
  };
}

/**
 * @param {Surroundings | undefined} around
 * @param {(id: number) => Spot} spotOf
 * @returns {Scene}
 */
function wholeScene(around, spotOf) {
  const { ids } = currentResults();
  const used = new Set(ids.flatMap((id) => works[id].paper?.themes ?? []));
  const flags = index.themes.flatMap(({ id }, at) => (used.has(id) ? works.length + at : []));
  const lit = around ? [around.centre, ...around.cited, ...around.flagged, ...around.citing] : [];
  const spots = [...new Set([...lit, ...ids, ...flags])].map(spotOf);

  const inhabited = new Set(ids.map((id) => works[id].island));
  const islands = index.islands.map((island, at) => ({
    ...island,
    ink: island.themes
      ? "flag"
      : view.colour === "community"
        ? communityInk(island.community)
        : "unknown",
    deserted: island.themes ? flags.length === 0 : !inhabited.has(at),
  }));
  const chosen = islands.filter(({ community }) => String(community) === view.community);
  return { spots, islands, around, frame: chosen.length && !around ? chosen : islands };
}

export function currentScene() {
  const around = surroundings();
  return around && inFocus() ? focusScene(around, spotMaker()) : wholeScene(around, spotMaker());
}
