// The key to the map, under it and on the saved image.
import { isRetracted } from "../badges.js";
import { PAPER, works } from "../data.js";
import { byId, fill, h, text } from "../dom.js";
import { words } from "../format.js";
import { currentColouring, ink } from "../palette.js";
import { STANCES } from "../roles.js";
import { LINK_STYLES, paintCross, paintShape } from "./paint.js";

const SWATCH = { width: 24, height: 16 };

/** @type {Record<Shape, string>} */
const SHAPES = { paper: words(PAPER), work: "Cited work", theme: "Red-flag theme" };

/** @type {Partial<Record<LinkKind, string>>} */
const LINKS = {
  together: "Cited together",
  citation: "Cites",
  ...Object.fromEntries(Object.entries(STANCES).map(([stance, { link }]) => [stance, link])),
  reference: "It cites",
  flagged: "Has the flag",
};

/**
 * The key explains only what is drawn.
 * @param {Plan} plan
 * @returns {KeyEntry[]}
 */
export function keyFor({ scene, marks, links }) {
  const nodes = [...marks.values()].map(({ node }) => node);
  const shapes = /** @type {Shape[]} */ (Object.keys(SHAPES))
    .filter((shape) => nodes.some((node) => node.shape === shape))
    .map((shape) => ({ label: SHAPES[shape], ink: shape === "theme" ? "flag" : "muted", shape }));
  const lines = /** @type {LinkKind[]} */ (Object.keys(LINKS))
    .filter((kind) => links.some((link) => link.kind === kind))
    .map((kind) => ({ label: LINKS[kind] ?? "", ink: LINK_STYLES[kind].ink, link: kind }));
  const retracted = nodes.some(({ id }) => isRetracted(works[id]));
  const banded = scene.layout.bands?.length && !scene.lit;
  return [
    ...shapes,
    ...(retracted ? [{ label: "Retracted or withdrawn", ink: "ink", cross: true }] : []),
    ...lines,
    ...(banded ? [{ label: "Citations between sub-fields", ink: "unknown" }] : []),
    ...currentColouring().key,
  ];
}

/**
 * @param {Pen} pen
 * @param {LinkKind} kind
 */
function paintLine(pen, kind) {
  const { width, dashes = [], arrow } = LINK_STYLES[kind];
  pen.lineWidth = kind === "together" ? 2.5 : width;
  pen.setLineDash(dashes);
  pen.moveTo(-10, 0);
  pen.lineTo(arrow ? 4 : 10, 0);
  pen.stroke();
  pen.setLineDash([]);
  if (arrow) pen.fill(new Path2D("M3 -3.5L10 0L3 3.5"));
}

/**
 * @param {Pen} pen whose origin is the swatch's centre
 * @param {KeyEntry} entry
 */
export function paintSwatch(pen, entry) {
  pen.fillStyle = pen.strokeStyle = ink(entry.ink);
  pen.beginPath();
  if (entry.cross) paintCross(pen, 5);
  else if (entry.link) paintLine(pen, entry.link);
  else if (entry.shape) paintShape(pen, entry.shape, 5.5, ink(entry.ink));
  else pen.fillRect(-8, -4, 16, 8);
}

/** @param {KeyEntry} entry */
function swatch(entry) {
  const ratio = 2 * devicePixelRatio;
  const canvas = h("canvas", {
    width: Math.round(SWATCH.width * ratio),
    height: Math.round(SWATCH.height * ratio),
  });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.setTransform(ratio, 0, 0, ratio, canvas.width / 2, canvas.height / 2);
  paintSwatch(pen, entry);
  return canvas;
}

let shown = "";

/** @param {KeyEntry[]} entries */
export function showLegend(entries) {
  const wanted = JSON.stringify([entries, ink("map")]);
  if (wanted === shown) return;
  shown = wanted;
  fill(
    byId("legend"),
    entries.map((entry) => h("li", {}, swatch(entry), text(entry.label))),
  );
}
