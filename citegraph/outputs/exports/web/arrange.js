// Placing nodes in a window at their true size, so that none covers another.

/**
 * `near` is a point that lies near those of linked nodes, on any scale. The main items are spread
 * evenly, and each of the others goes between the main ones that it is linked to.
 * @typedef {{ width: number, height: number }} Size
 * @typedef {{ x: number, y: number }} Point
 * @typedef {Size & { id: string, near: number[], isMain: boolean, linked: string[] }} Item
 */

/** The share of a window that nodes may cover. The rest shows the arrows. */
export const FULLEST = 0.62;
const STEP = 4; // pixels

/** @param {Size[]} sizes */
export function areaOf(sizes) {
  return sizes.reduce((sum, { width, height }) => sum + width * height, 0);
}

/**
 * The centre of each item. Where the window is too small, a larger area of its shape is filled.
 * @param {Item[]} items
 * @param {Size} window
 */
export function arrange(items, window) {
  const needed = Math.sqrt(areaOf(items) / areaOf([window]) / FULLEST);
  for (let scale = Math.max(1, needed); ; scale *= 1.1) {
    const places = placeAll(items, { width: window.width * scale, height: window.height * scale });
    if (places) return places;
  }
}

/**
 * @param {Item[]} items
 * @param {Size} area
 * @returns {Map<string, Point> | undefined} nothing if an item found no room
 */
function placeAll(items, area) {
  const main = items.filter((item) => item.isMain).sort((a, b) => areaOf([b]) - areaOf([a]));
  const wanted = spread(main, area);
  const take = freeSpace(area);
  const middle = { x: area.width / 2, y: area.height / 2 };
  /** @type {Map<string, Point>} */
  const places = new Map();
  for (const item of [...main, ...items.filter((other) => !other.isMain)]) {
    const linked = item.linked.flatMap((id) => places.get(id) ?? []);
    const place = take(item, wanted.get(item.id) ?? centreOf(linked) ?? middle);
    if (!place) return undefined;
    places.set(item.id, place);
  }
  return places;
}

/** @param {Point[]} points */
function centreOf(points) {
  /** @param {"x" | "y"} axis */
  const mean = (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return points.length ? { x: mean("x"), y: mean("y") } : undefined;
}

/**
 * Even columns that keep the items' order from left to right, and from top to bottom.
 * @param {Item[]} items
 * @param {Size} area
 */
function spread(items, area) {
  const flatness = items.reduce((sum, item) => sum + item.width / item.height, 0) / items.length;
  const balanced = Math.sqrt((items.length * area.width) / area.height / Math.sqrt(flatness));
  const fitting = area.width / Math.sqrt((areaOf(items) / items.length) * flatness);
  const columns = Math.max(1, Math.min(Math.round(balanced), Math.floor(fitting), items.length));
  const waiting = items.toSorted((a, b) => a.near[0] - b.near[0]);
  /** @type {Map<string, Point>} */
  const points = new Map();
  for (let column = 0; column < columns; column += 1) {
    const members = waiting.splice(0, Math.ceil(waiting.length / (columns - column)));
    // Every other column is lower, so that an arrow seldom runs along a row of names.
    const shift = column % 2 ? 0.7 : 0.3;
    members.sort((a, b) => a.near[1] - b.near[1]);
    members.forEach(({ id }, row) => {
      const x = ((column + 0.5) * area.width) / columns;
      points.set(id, { x, y: ((row + shift) * area.height) / members.length });
    });
  }
  return points;
}

/**
 * A function that takes the free place nearest to a point, for an item of some size.
 * @param {Size} area
 * @returns {(size: Size, wanted: Point) => Point | undefined}
 */
function freeSpace(area) {
  const [columns, rows] = [Math.floor(area.width / STEP), Math.floor(area.height / STEP)];
  const taken = new Uint8Array(columns * rows);
  return (size, wanted) => {
    const [across, down] = [Math.ceil(size.width / STEP), Math.ceil(size.height / STEP)];
    /** @type {(left: number, top: number) => boolean} */
    const isFree = (left, top) => {
      for (let row = top; row < top + down; row += 1) {
        for (let at = row * columns + left, end = at + across; at < end; at += 1) {
          if (taken[at]) return false;
        }
      }
      return true;
    };
    const [bestLeft, bestTop] = [wanted.x / STEP - across / 2, wanted.y / STEP - down / 2];
    let best = { left: 0, top: 0, distance: Infinity };
    for (let top = 0; top + down <= rows; top += 1) {
      for (let left = 0; left + across <= columns; left += 1) {
        const distance = (left - bestLeft) ** 2 + (top - bestTop) ** 2;
        if (distance < best.distance && isFree(left, top)) best = { left, top, distance };
      }
    }
    if (best.distance === Infinity) return undefined;
    for (let row = best.top; row < best.top + down; row += 1) {
      taken.fill(1, row * columns + best.left, row * columns + best.left + across);
    }
    return { x: (best.left + across / 2) * STEP, y: (best.top + down / 2) * STEP };
  };
}
