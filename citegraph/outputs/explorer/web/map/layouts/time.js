// The time layout: years run from left to right, and each sub-field has a lane.
import { citedBy, works } from "../../data.js";
import { citationsAmong } from "../links.js";
import { themeAt } from "../nodes.js";
import { bodyOf, chooseShown, clamp, scatter, separate, STAGES } from "./bodies.js";

const AXIS_HEIGHT = 26;
const LANE_TITLE = 14;
const STEPS = 50;
const CITATION_GAP = 10;
const COLUMN_EDGE = 8;
const MOST_CITATIONS = 130;

/**
 * Share a length out in proportion.
 * @param {number[]} weights
 * @param {number} start
 * @param {number} end
 */
function spans(weights, start, end) {
  const unit = (end - start) / weights.reduce((sum, weight) => sum + weight, 0);
  let reached = start;
  return weights.map((weight) => ({ start: reached, end: (reached += unit * weight) }));
}

/**
 * A period for each of the latest years, one for all that is earlier, and one for no year.
 * @param {number[]} ids
 * @param {number} most
 */
function periodsOf(ids, most) {
  const years = [...new Set(ids.flatMap((id) => works[id].year ?? []))].sort((a, b) => a - b);
  const latest = years.slice(years.length > most ? 1 - most : 0);
  const undated = ids.some((id) => !works[id].year);
  const labels = [
    ...(undated ? ["No year"] : []),
    ...(latest.length < years.length ? ["Earlier"] : []),
    ...latest.map(String),
  ];
  const starts = labels.map(Number);
  /** @param {number} id */
  const numberOf = (id) => {
    const { year } = works[id];
    const reached = year ? starts.findLastIndex((start) => start <= year) : 0;
    return reached < 0 ? Number(undated) : reached;
  };
  return { labels, numberOf };
}

/**
 * How far into its year a work appeared, if its arXiv id gives the month.
 * @param {Work} work
 */
function partOfYear({ arxiv_id = "", year = 0 }) {
  const [, short, month] = /^(\d\d)(\d\d)\./.exec(arxiv_id) ?? [];
  return Number(short) === year % 100 ? (Number(month) - 0.5) / 12 : undefined;
}

/**
 * The citations within each period, and a function that moves works so that these run leftwards.
 * Where works cite each other in a circle, one citation cannot. It is drawn only for a selection.
 * @param {number[]} ids
 * @param {(id: number) => Span} columnOf
 */
function orderWithinPeriods(ids, columnOf) {
  /** @type {Span[]} */
  const columns = new Array(works.length);
  for (const id of ids) columns[id] = columnOf(id);
  /** @type {[citing: number, cited: number][]} a work's references come before its citers */
  const citations = [];
  /** @type {Map<number, boolean>} whether a work is done, or its references are being followed */
  const done = new Map();
  /** @param {number} id */
  const follow = (id) => {
    done.set(id, false);
    const own = citedBy(id).filter((to) => columns[to] === columns[id]);
    for (const cited of own) if (!done.has(cited)) follow(cited);
    for (const cited of own) if (done.get(cited)) citations.push([id, cited]);
    done.set(id, true);
  };
  for (const id of ids) if (!done.has(id) && citedBy(id).length) follow(id);

  /** @type {Map<number, number>} the longest chain of citations that leads to a work */
  const above = new Map();
  /** @type {Map<Span, number>} */
  const longest = new Map();
  for (const [citing, cited] of citations.toReversed()) {
    const length = Math.max(above.get(cited) ?? 0, (above.get(citing) ?? 0) + 1);
    above.set(cited, length);
    longest.set(columnOf(cited), Math.max(longest.get(columnOf(cited)) ?? 0, length));
  }
  /** @param {(id: number) => Point} placeOf */
  const arrange = (placeOf) => {
    for (const [citing, cited] of citations) {
      const column = columnOf(cited);
      const end = column.end - 1;
      const gap = Math.min(CITATION_GAP, (end - column.start) / 2 / (longest.get(column) ?? 1));
      const [from, to] = [placeOf(citing), placeOf(cited)];
      to.x = Math.min(to.x, end - gap * (above.get(cited) ?? 0));
      from.x = Math.max(from.x, to.x + gap);
    }
  };
  return { citations, arrange };
}

/**
 * @param {LayoutInput} input
 * @returns {Layout}
 */
export function timeLayout(input) {
  const { ids, subfields, stage } = input;
  const wide = stage === STAGES.wide;
  const { named, shown } = chooseShown(input, wide ? 3 : 2);
  const bodies = shown.map((id) => bodyOf(id, named.has(id), input));
  const periods = periodsOf(ids, wide ? 10 : 6);

  /** @type {(labels: unknown[], numberOf: (id: number) => number) => number[]} */
  const room = (labels, numberOf) => {
    const areas = labels.map(() => (stage.width * stage.height) / 400);
    for (const { id, width, height } of bodies) areas[numberOf(id)] += width * height;
    return areas.map((area) => area ** 0.6);
  };
  const columns = spans(room(periods.labels, periods.numberOf), 0, stage.width);
  const lanes = spans(
    room(subfields.all, (id) => subfields.numberOf[id]),
    AXIS_HEIGHT,
    stage.height,
  );

  /** @param {number} id */
  const cellOf = (id) => ({
    column: themeAt(id) ? { start: 0, end: stage.width } : columns[periods.numberOf(id)],
    lane: lanes[subfields.numberOf[id]] ?? { start: AXIS_HEIGHT, end: stage.height },
  });
  /** @param {number} id */
  const firstPlace = (id) => {
    const { column, lane } = cellOf(id);
    const month = works[id] && partOfYear(works[id]);
    const along = month ? month + (scatter(id, 0) - 0.5) / 12 : 0.04 + 0.92 * scatter(id, 0);
    return {
      x: column.start + along * (column.end - column.start),
      y: lane.start + (0.08 + 0.84 * scatter(id, 1)) * (lane.end - lane.start),
    };
  };
  const { citations, arrange } = orderWithinPeriods(ids, (id) => columns[periods.numberOf(id)]);
  const cells = bodies.map((body) => cellOf(Object.assign(body, firstPlace(body.id)).id));
  const bodyWith = new Map(bodies.map((body) => [body.id, body]));
  const joined = citations
    .map((ends) => ends.flatMap((id) => bodyWith.get(id) ?? []))
    .filter((ends) => ends.length === 2);
  for (let step = 0; step < STEPS; step++) {
    for (const [citing, cited] of joined) {
      const shift = Math.max(0, cited.x + 2 * CITATION_GAP - citing.x) / 2;
      citing.x += shift;
      cited.x -= shift;
    }
    separate(bodies, 0.8);
    bodies.forEach((body, at) => {
      const { column, lane } = cells[at];
      const top = lane.start + (body.x < 220 ? LANE_TITLE : 0);
      body.x = clamp(
        body.x,
        Math.max(column.start + COLUMN_EDGE, stage.radius * input.sizeOf(body.id)),
        column.end - COLUMN_EDGE,
      );
      body.y = clamp(body.y, top + body.height / 2, lane.end - body.height / 2 + body.lift);
    });
  }
  const places = new Map(bodies.map(({ id, x, y, lift }) => [id, { x, y: y - lift }]));
  /** @param {number} id */
  const placeOf = (id) => {
    const place = places.get(id) ?? firstPlace(id);
    places.set(id, place);
    return place;
  };
  // Works with no mark give way first, so that those with one stay where they have room.
  for (const [citing, cited] of citations.toReversed()) {
    const { start } = cellOf(cited).column;
    const latest = Math.max(start + 1, placeOf(citing).x - CITATION_GAP);
    if (!bodyWith.has(cited)) placeOf(cited).x = Math.min(placeOf(cited).x, latest);
  }
  arrange(placeOf);
  /** @type {(citing: number, cited: number) => boolean} */
  const isInOrder = (citing, cited) =>
    periods.numberOf(citing) !== periods.numberOf(cited) || placeOf(cited).x < placeOf(citing).x;
  return {
    size: stage,
    placeOf: (id) => places.get(id) ?? firstPlace(id),
    named: [...named],
    shown,
    periods: columns.map((column, at) => ({ ...column, label: periods.labels[at] })),
    lanes: lanes.map((lane, at) => ({ ...lane, subfield: subfields.all[at] })),
    linksAmong: (marked) => citationsAmong(marked, MOST_CITATIONS, isInOrder),
  };
}
