// What there is to draw for the current view, before any zoom.
import { citedBy, citersOf, findWork, papersWith, roleOf, works } from "../data.js";
import { currentColouring, UNKNOWN } from "../palette.js";
import { currentConnection } from "../paths.js";
import { currentResults, filteredWorks, inFocus, isSearching } from "../results.js";
import { stanceOf, STANCES } from "../roles.js";
import { view } from "../view.js";
import { STAGES } from "./layouts/bodies.js";
import { flagsLayout, focusLayout, pathLayout } from "./layouts/columns.js";
import { networkLayout } from "./layouts/network.js";
import { timeLayout } from "./layouts/time.js";
import { sizesFor, themeAt, themeNode, themeNodesOf } from "./nodes.js";
import { divide } from "./subfields.js";

// This goes by the window and not the map, so that opening the panel does not change the layout.
const COMPACT = matchMedia("(max-width: 900px)");
const STANCE_ORDER = Object.keys(STANCES);

/** @returns {Neighbours | undefined} */
function neighbours() {
  const centre = findWork(view.work);
  if (centre >= 0) {
    const citing = citersOf(centre)
      .map((id) => ({ id, order: STANCE_ORDER.indexOf(stanceOf(roleOf(id, centre))) }))
      .sort((a, b) => a.order - b.order)
      .map(({ id }) => id);
    return { centre, citing, cited: citedBy(centre), flagged: themeNodesOf(centre) };
  }
  const flagged = papersWith(view.flag);
  return flagged.length
    ? { centre: themeNode(view.flag), citing: [], cited: [], flagged }
    : undefined;
}

/** @type {LayoutInput & {layouts: Partial<Record<string, Layout>>} | undefined} */
let latest;

/** Only the filters and the measure lay the map out anew. A search or a selection does not. */
function layoutInput() {
  const ids = filteredWorks();
  const stage = COMPACT.matches ? STAGES.compact : STAGES.wide;
  if (latest?.ids !== ids || latest.stage !== stage) {
    const subfields = divide(ids, stage.subfields);
    latest = { ids, stage, subfields, sizeOf: sizesFor(ids), layouts: {} };
  }
  return latest;
}

/**
 * @param {Neighbours | undefined} around
 * @param {Size} size
 */
function currentLayout(around, size) {
  const input = layoutInput();
  const connection = currentConnection();
  if (connection) return pathLayout(connection, size);
  if (around && (inFocus() || !input.ids.length)) {
    return focusLayout(around, currentResults().ids, size);
  }
  if (view.layout === "flags" || !input.ids.length) {
    return flagsLayout(around, currentResults().ids, size);
  }
  if (view.layout === "time") return (input.layouts.time ??= timeLayout(input));
  return (input.layouts.network ??= networkLayout(input));
}

/**
 * The nodes that stand out from the rest, if any do, the most important first.
 * @param {Layout} layout
 * @param {Neighbours | undefined} around
 */
function highlighted(layout, around) {
  if (currentConnection() || inFocus()) return undefined;
  if (around) return [around.centre, ...around.flagged, ...around.citing, ...around.cited];
  return isSearching() && !layout.inColumns ? currentResults().ids : undefined;
}

/**
 * @param {Size} size of the map
 * @returns {Scene}
 */
export function currentScene(size) {
  const around = neighbours();
  const { ids, subfields, sizeOf, stage } = layoutInput();
  const layout = currentLayout(around, size);
  const colouring = currentColouring();
  const stretch = { x: size.width / layout.size.width, y: size.height / layout.size.height };
  const lit = highlighted(layout, around);

  /** @type {(id: number) => MapNode | undefined} */
  const nodeFor = (id) => {
    const place = layout.placeOf(id);
    if (!place) return undefined;
    const work = themeAt(id) ? undefined : works[id];
    const own = subfields.all[subfields.numberOf[id]]?.ink ?? UNKNOWN;
    return {
      id,
      x: place.x * stretch.x,
      y: place.y * stretch.y,
      side: place.side,
      oneLine: place.oneLine,
      size: sizeOf(id) * (place.side ? 0.62 : 1),
      shape: !work ? "theme" : work.scanned ? "paper" : "work",
      ink: work ? (colouring.of?.(work) ?? own) : "flag",
    };
  };
  const results = currentResults();
  const leaders = layout.inColumns ? [] : results.ids.slice(0, stage.leaders);
  const all = new Set([...(lit ?? []), ...leaders, ...layout.named, ...layout.shown]);
  if (!layout.inColumns) for (const id of ids) all.add(id);
  return {
    layout,
    stretch,
    nodes: [...all].map(nodeFor).filter((node) => node !== undefined),
    leaders: new Map(leaders.map((id, at) => [id, results.ranks[at]])),
    lit: lit && new Set(lit),
    around,
    bySubfield: !colouring.of,
  };
}
