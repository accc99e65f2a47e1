// Hands out space on the screen, first come first served, so that no label overlaps another.
import { onScreen } from "./camera.js";
import { wordings } from "./nodes.js";

const CALLOUT_REACHES = [16, 30, 48, 70, 100, 140, 190];
const CALLOUT_ANGLES = Array.from({ length: 16 }, (_, at) => (Math.PI * at) / 8);

/** @param {boolean} small */
export function lineHeight(small) {
  return small ? 12 : 14;
}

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
 * @param {Box} box
 * @param {Mark} mark
 */
function covers(box, { x, y, radius }) {
  const dx = Math.max(box.left - x, 0, x - box.right);
  const dy = Math.max(box.top - y, 0, y - box.bottom);
  return dx * dx + dy * dy < radius * radius;
}

/** @typedef {(width: number, height: number) => number[][]} Offsets from an anchor, best first */

export class Space {
  /** @type {Map<number, Mark>} */
  marks = new Map();
  /** @type {Label[]} */
  labels = [];
  /** @type {Set<number>} */
  named = new Set();
  /** @type {Mark[]} the marks that a label must not cover */
  obstacles = [];

  /**
   * @param {Camera} camera
   * @param {Ruler} ruler
   */
  constructor(camera, ruler) {
    this.camera = camera;
    this.ruler = ruler;
    this.largest = Math.min(23, Math.max(12, Math.sqrt(camera.width * camera.height) / 45));
    this.small = camera.width < 480;
  }

  /**
   * @param {MapNode} node
   * @param {"always" | "if-free" | "faint"} when a faint mark may be written over
   */
  mark(node, when = "if-free") {
    if (this.marks.has(node.id)) return;
    const radius = Math.max(this.largest * node.size, node.shape === "work" ? 3.5 : 4.2);
    const mark = { node, radius, ...onScreen(this.camera, node) };
    const crowded = () =>
      this.obstacles.some(
        ({ x, y, radius: r }) => (x - mark.x) ** 2 + (y - mark.y) ** 2 < (r + radius + 1) ** 2,
      ) || this.labels.some(({ box }) => covers(box, mark));
    if (when !== "always" && crowded()) return;
    if (when !== "faint") this.obstacles.push(mark);
    this.marks.set(node.id, mark);
  }

  /**
   * Write the first wording that fits, at the first offset that is on the screen and free.
   * @param {Omit<Label, "box" | "dx" | "dy" | "lines">} label
   * @param {string[][]} ways to word it
   * @param {Offsets} offsets
   */
  write(label, ways, offsets, obstacles = this.obstacles) {
    const { x, y } = onScreen(this.camera, label.anchor);
    const { width: right, height: bottom } = this.camera;
    return ways.some((lines) => {
      const width = Math.max(...lines.map((line) => this.ruler(line, label.style, this.small))) + 6;
      const height = lineHeight(this.small) * lines.length + 1;
      return offsets(width, height).some(([dx, dy]) => {
        const box = centred(x + dx, y + dy, width, height);
        const free =
          Math.min(box.left, box.top, right - box.right, bottom - box.bottom) > 0 &&
          !this.labels.some((other) => touch(box, other.box)) &&
          !obstacles.some((mark) => covers(box, mark));
        if (free) this.labels.push({ ...label, lines, dx, dy, box });
        return free;
      });
    });
  }

  /**
   * Name a marked node beside its mark. If it `must` be named and there is no room there, the
   * label goes further off, with a line to the mark.
   * @param {MapNode} node
   * @param {LabelStyle} style
   */
  name(node, style, must = false) {
    const mark = this.marks.get(node.id);
    if (!mark || this.named.has(node.id)) return;
    const gap = mark.radius + (style === "selected" ? 6 : 2);
    /** @type {Offsets} */
    const beside = (width, height) => {
      const [dx, dy] = [gap + width / 2, gap + height / 2];
      if (node.side) return [[node.side * (Math.max(gap, 0.62 * this.largest) + width / 2), 0]];
      const shifted = [width / 3, -width / 3].flatMap((shift) => [
        [shift, dy],
        [shift, -dy],
      ]);
      return [[0, dy], [dx, 0], [-dx, 0], [0, -dy], ...shifted];
    };
    /** @type {(reach: number) => Offsets} */
    const away = (reach) => (width, height) =>
      CALLOUT_ANGLES.map((angle) => [
        (gap + reach + width / 2) * Math.cos(angle),
        (gap + reach + height / 2) * Math.sin(angle),
      ]);
    const all = wordings(node.id, node.side ? "row" : this.small ? "brief" : "full");
    const ways = node.oneLine ? all.filter((lines) => lines.length === 1) : all;
    const label = {
      anchor: node,
      id: node.id,
      style,
      ink: node.shape === "theme" ? "flag" : "ink",
    };
    const called = { ...label, callout: mark.radius };
    const written =
      this.write(label, ways, beside) ||
      (must && CALLOUT_REACHES.some((reach) => this.write(called, ways, away(reach))));
    if (written) this.named.add(node.id);
  }
}
