// Which nodes get a mark and a name at this zoom, in screen pixels. Nothing here overlaps.
import { works } from "../data.js";
import { shortTitle } from "../format.js";
import { themeAt } from "./scene.js";

const MOST_MARKS = 320;
const MOST_SPECKS = 14_000;
const PIXELS_A_MARK = 2600;
const PIXELS_A_LABEL = 17_000;
export const LINE = 15;

/**
 * @param {Box} a
 * @param {Box} b
 */
export function touch(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** @type {(x: number, y: number, width: number, height: number) => Box} */
export function centred(x, y, width, height) {
  return { left: x - width / 2, right: x + width / 2, top: y - height / 2, bottom: y + height / 2 };
}

/**
 * @param {Camera} camera
 * @param {Point} point in map units
 */
export function onScreen({ x, y, scale, width, height }, point) {
  return { x: (point.x - x) * scale + width / 2, y: (point.y - y) * scale + height / 2 };
}

/** @param {number} id */
export function nameOf(id) {
  return themeAt(id)?.label ?? works[id].title;
}

/** Hands out room on the screen, first come first served. */
class Planner {
  /**
   * @param {Camera} camera
   * @param {Ruler} ruler
   */
  constructor(camera, ruler) {
    this.camera = camera;
    this.ruler = ruler;
    this.largest = Math.min(22, Math.max(11, Math.min(camera.width, camera.height) / 36));
    /** @type {Map<number, Mark>} */
    this.marks = new Map();
    /** @type {Label[]} */
    this.labels = [];
    /** @type {Box[]} */
    this.taken = [];
  }

  /** @param {Box} box */
  isFree(box) {
    const { width, height } = this.camera;
    const inside =
      box.left >= 2 && box.top >= 2 && box.right <= width - 2 && box.bottom <= height - 2;
    return inside && !this.taken.some((other) => touch(box, other));
  }

  /** @param {Spot} spot */
  mark(spot, always = false) {
    if (this.marks.has(spot.id)) return;
    const { x, y } = onScreen(this.camera, spot);
    const radius = Math.max(
      this.largest * spot.size,
      this.largest / 6,
      spot.shape === "theme" ? 4 : 0,
    );
    const box = centred(x, y, 2 * radius + 2, 2 * radius + 2);
    if (!always && this.taken.some((other) => touch(box, other))) return;
    this.taken.push(box);
    this.marks.set(spot.id, { spot, radius });
  }

  /**
   * Write at the first place that is free.
   * @param {Omit<Label, "box">} label
   * @param {(width: number, height: number) => number[][]} places offsets from the label's anchor
   */
  write(label, places) {
    const width = Math.max(...label.lines.map((line) => this.ruler(line, label.style))) + 8;
    const height = LINE * label.lines.length + 2;
    const { x, y } = onScreen(this.camera, label.anchor);
    for (const [dx, dy] of places(width, height)) {
      const box = centred(x + dx, y + dy, width, height);
      if (!this.isFree(box)) continue;
      this.taken.push(box);
      this.labels.push({ ...label, dx, dy, box });
      return true;
    }
    return false;
  }

  /**
   * @param {Mark} mark
   * @param {LabelStyle} style
   */
  name({ spot, radius }, style) {
    const gap = radius + (style === "selected" ? 5 : 1.5);
    const title = shortTitle(nameOf(spot.id));
    /** @type {(width: number, height: number) => number[][]} */
    const places = (width, height) => {
      const [dx, dy] = [gap + width / 2, gap + height / 2];
      return [
        [0, dy],
        [0, -dy],
        [dx, 0],
        [-dx, 0],
        [width / 3, dy],
        [-width / 3, dy],
        [width / 3, -dy],
        [-width / 3, -dy],
      ];
    };
    const label = { anchor: spot, id: spot.id, style, dx: 0, dy: 0 };
    return (
      this.write({ ...label, lines: [title] }, places) ||
      this.write({ ...label, lines: halves(title) }, places)
    );
  }

  /** @param {SceneIsland} island */
  nameIsland(island) {
    const reach = island.radius * this.camera.scale;
    const { x, y } = onScreen(this.camera, island);
    const style = this.largest < 14 ? "small-island" : "island";
    const room = Math.max(2 * reach + 20, 110);
    const lines = this.ruler(island.label, style) > room ? halves(island.label) : [island.label];
    /** @type {(width: number, height: number) => number[][]} */
    const places = (width, height) => {
      const dy = reach + height / 2;
      const inward =
        Math.max(width / 2 + 4 - x, 0) + Math.min(this.camera.width - width / 2 - 4 - x, 0);
      const dx = Math.abs(inward) < reach ? inward : 0;
      // Zoomed in, the shore is off the screen, and the name stays at the screen's top.
      const pinned = height / 2 + 6 - y;
      return [[dx, -dy], ...(Math.hypot(dx, pinned) < dy ? [[dx, pinned]] : []), [dx, dy]];
    };
    this.write({ anchor: island, island, lines, style, dx: 0, dy: 0 }, places);
  }
}

/**
 * Two lines of about equal length, where there is a space to break at.
 * @param {string} line
 */
function halves(line) {
  const middle = line.length / 2;
  const spaces = [...line.matchAll(/ (?!·)/g)].map(({ index }) => index);
  const [at] = spaces.sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle));
  return at ? [line.slice(0, at), line.slice(at + 1)] : [line];
}

/**
 * The first of all, then the first of each island, so that none goes unnamed.
 * @param {Spot[]} spots
 * @param {number} wanted
 */
function leaders(spots, wanted) {
  /** @type {Map<number, Spot>} */
  const heads = new Map();
  for (const spot of spots) {
    const island = works[spot.id]?.island ?? -1;
    if (!heads.has(island)) heads.set(island, spot);
  }
  const first = spots.slice(0, Math.ceil(wanted / 2));
  const flags = spots.filter(({ shape }) => shape === "theme").slice(0, 3);
  return [
    ...new Set([
      ...first,
      ...[...heads.values()].slice(0, wanted / 3),
      ...flags,
      ...spots.slice(0, wanted),
    ]),
  ];
}

/**
 * @param {Scene} scene
 * @param {Camera} camera
 * @param {Ruler} ruler
 * @returns {Plan}
 */
export function planMap({ spots, islands, around }, camera, ruler) {
  const planner = new Planner(camera, ruler);
  const screen = centred(
    camera.x,
    camera.y,
    camera.width / camera.scale,
    camera.height / camera.scale,
  );
  const visible = spots.filter(
    ({ x, y }) => x > screen.left && x < screen.right && y > screen.top && y < screen.bottom,
  );
  const lit =
    around && new Set([around.centre, ...around.citing, ...around.cited, ...around.flagged]);
  const area = camera.width * camera.height;
  const wanted = Math.max(10, Math.round(area / PIXELS_A_LABEL));
  const nameable = lit ? visible.filter(({ id }) => lit.has(id)) : visible;
  const named = leaders(nameable, wanted);

  const centre = around && spots[0];
  if (centre) planner.mark(centre, true);
  for (const spot of named.slice(0, wanted / 4)) planner.mark(spot);
  const selected = centre && planner.marks.get(centre.id);
  if (selected) planner.name(selected, "selected");
  for (const island of islands) if (!island.deserted) planner.nameIsland(island);
  // A selection's few neighbours are all marked; elsewhere a name may push a lesser mark aside.
  if (lit) for (const spot of named) planner.mark(spot);
  named.forEach((spot, at) => {
    for (const next of named.slice(at, 2 * at + 8)) planner.mark(next);
    const mark = planner.marks.get(spot.id);
    if (mark && mark !== selected) planner.name(mark, spot.shape === "theme" ? "theme" : "work");
  });

  const most = Math.min(MOST_MARKS, area / PIXELS_A_MARK);
  const flags = visible.filter(({ shape }) => shape === "theme");
  for (const spot of [...flags, ...visible.slice(0, 3 * most)]) {
    if (planner.marks.size < most) planner.mark(spot);
  }
  // Links to neighbours beyond the screen's edge still show where they lead.
  if (lit) for (const spot of spots.slice(0, Math.min(lit.size, 40))) planner.mark(spot, true);

  const { marks, labels } = planner;
  const specks = visible.filter(({ id }) => !marks.has(id)).slice(0, MOST_SPECKS);
  return { marks, labels, specks, lit, islands, selected: centre?.id };
}
