// Drawing nodes and labels. Sizes are in screen pixels, so zooming reveals and does not magnify.
import { isRetracted } from "../badges.js";
import { works } from "../data.js";
import { ink, textInk } from "../palette.js";
import { onScreen } from "./camera.js";
import { clamp } from "./layouts/bodies.js";
import { centred, lineHeight } from "./space.js";

const DIMMED = 0.2;
const DIMMED_LEADER = 0.45;

/** @type {Record<LabelStyle, [usual: string, small: string]>} */
const FONTS = {
  heading: ["700 12px", "700 10.5px"],
  selected: ["700 13px", "700 12px"],
  leader: ["500 11.5px", "500 10.5px"],
  work: ["400 11px", "400 10px"],
  theme: ["italic 400 11.5px", "italic 400 10px"],
};

/**
 * Kinds differ in width or dashes as well as in colour. A link's weight adds to its width.
 * @type {Record<LinkKind, LinkLook>}
 */
export const LINK_STYLES = {
  together: { ink: "muted", opacity: 0.4, width: 0.5, arrow: 0 },
  across: { ink: "muted", opacity: 0.2, width: 0.5, arrow: 0 },
  citation: { ink: "muted", opacity: 0.42, width: 0.7, arrow: 0.32 },
  flagged: { ink: "flag", opacity: 0.42, width: 1, arrow: 0, dashes: [4, 3] },
  relies: { ink: "link-relies", opacity: 0.8, width: 2.2, arrow: 0.5 },
  disputes: { ink: "link-disputes", opacity: 0.9, width: 2.2, arrow: 0.5, dashes: [7, 4] },
  mentions: { ink: "link-mentions", opacity: 0.6, width: 1, arrow: 0.35 },
  unexplained: { ink: "link-unexplained", opacity: 0.6, width: 1, arrow: 0.35, dashes: [2, 2] },
  reference: { ink: "link-reference", opacity: 0.7, width: 1.1, arrow: 0.4 },
};

/** @param {string} weightAndSize */
export function font(weightAndSize) {
  return `${weightAndSize} ${ink("sans")}`;
}

/** @returns {Ruler} */
export function makeRuler() {
  const pen = /** @type {Pen} */ (document.createElement("canvas").getContext("2d"));
  /** @type {Map<string, number>} */
  const widths = new Map();
  return (line, style, small = false) => {
    const key = `${style} ${small} ${line}`;
    if (!widths.has(key)) {
      pen.font = font(FONTS[style][Number(small)]);
      widths.set(key, pen.measureText(line).width);
    }
    return widths.get(key) ?? 0;
  };
}

/**
 * Trace a shape round the origin. Each has about the area of a circle of this radius.
 * @param {Pen} pen
 * @param {Shape} shape
 * @param {number} r
 */
function trace(pen, shape, r) {
  pen.beginPath();
  if (shape === "work") pen.arc(0, 0, r, 0, 2 * Math.PI);
  else if (shape === "paper") pen.roundRect(-0.9 * r, -0.9 * r, 1.8 * r, 1.8 * r, 0.3 * r);
  else
    for (const [x, y] of [
      [0, -1.05],
      [1.1, 0.9],
      [-1.1, 0.9],
    ])
      pen.lineTo(x * r, y * r);
  pen.closePath();
}

/**
 * A solid square is a scanned paper, a pale circle a cited work, and a triangle a theme.
 * @param {Pen} pen
 * @param {Shape} shape
 * @param {number} radius
 * @param {string} colour
 */
export function paintShape(pen, shape, radius, colour) {
  const alpha = pen.globalAlpha;
  trace(pen, shape, radius);
  pen.fillStyle = pen.strokeStyle = ink("map");
  pen.lineWidth = 2;
  if (shape !== "work") pen.stroke();
  pen.fill();
  pen.fillStyle = pen.strokeStyle = colour;
  pen.globalAlpha = alpha * { work: 0.36, theme: 0.78, paper: 1 }[shape];
  pen.fill();
  pen.globalAlpha = alpha;
  pen.lineWidth = radius > 6 ? 1.5 : 1.1;
  if (shape === "work") pen.stroke();
}

/**
 * @param {Pen} pen
 * @param {number} radius
 */
export function paintCross(pen, radius) {
  const r = Math.max(0.8 * radius, 4);
  pen.beginPath();
  for (const side of [-r, r]) {
    pen.moveTo(side, -r);
    pen.lineTo(-side, r);
  }
  pen.strokeStyle = ink("ink");
  pen.lineWidth = 1.8;
  pen.stroke();
}

/**
 * @param {Scene} scene
 * @param {number | undefined} id
 */
function opacityOf({ lit, leaders }, id) {
  if (!lit || id === undefined || lit.has(id)) return 1;
  return leaders.has(id) ? DIMMED_LEADER : DIMMED;
}

/**
 * A leader carries its rank in the list, if its mark is large enough.
 * @param {Pen} pen whose origin is the node's centre
 * @param {Mark} mark
 * @param {Scene} scene
 */
export function paintMark(pen, { node, radius }, scene) {
  pen.globalAlpha = opacityOf(scene, node.id);
  paintShape(pen, node.shape, radius, ink(node.ink));
  const rank = scene.leaders.get(node.id);
  if (isRetracted(works[node.id])) paintCross(pen, radius);
  else if (rank && radius > 6.5) {
    pen.font = font(`700 ${radius > 10 ? 11 : 9}px`);
    pen.fillStyle = ink(node.shape === "paper" ? "surface" : "ink");
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    pen.fillText(String(rank), 0, 0.5);
  }
  if (node.id !== scene.around?.centre) return;
  trace(pen, node.shape, radius + 4);
  pen.strokeStyle = ink("ink");
  pen.lineWidth = 2;
  pen.stroke();
}

/**
 * The line from a mark to a label that found no room beside it.
 * @param {Pen} pen
 * @param {Point} mark
 * @param {number} radius
 * @param {Box} box
 */
function paintCallout(pen, mark, radius, box) {
  const [x, y] = [clamp(mark.x, box.left, box.right), clamp(mark.y, box.top, box.bottom)];
  const share = radius / Math.hypot(x - mark.x, y - mark.y);
  pen.beginPath();
  pen.moveTo(mark.x + share * (x - mark.x), mark.y + share * (y - mark.y));
  pen.lineTo(x, y);
  pen.strokeStyle = ink("ink");
  pen.lineWidth = 0.8;
  pen.stroke();
}

/** @type {(pen: Pen, plan: Plan, camera: Camera, pointed: Target) => void} */
export function paintLabels(pen, { scene, labels, small }, camera, pointed) {
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  for (const label of labels) {
    const { dx, dy, lines, box } = label;
    const { x, y } = onScreen(camera, label.anchor);
    const [width, height] = [box.right - box.left, box.bottom - box.top];
    pen.globalAlpha = opacityOf(scene, label.id);
    if (label.callout)
      paintCallout(pen, { x, y }, label.callout, centred(x + dx, y + dy, width, height));
    if (box === pointed.box) {
      pen.strokeStyle = ink("accent");
      pen.lineWidth = 2;
      pen.strokeRect(box.left - 1, box.top - 2, width + 2, height + 3);
    }
    pen.font = font(FONTS[label.style][Number(small)]);
    pen.fillStyle = textInk(label.ink);
    pen.strokeStyle = ink("map", 0.85);
    pen.lineWidth = 3.5;
    // Beside its mark, a name is flush with it.
    const flush = dy === 0 ? Math.sign(dx) : 0;
    const start = x + dx - flush * (width / 2 - 3);
    pen.textAlign = flush ? (flush > 0 ? "left" : "right") : "center";
    lines.forEach((line, at) => {
      const down = y + dy + lineHeight(small) * (at - (lines.length - 1) / 2);
      pen.strokeText(line, start, down);
      pen.fillText(line, start, down);
    });
  }
}
