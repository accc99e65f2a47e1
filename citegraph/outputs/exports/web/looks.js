// How each node is drawn: by name, by its rank alone, or as a dot, as the window has room.

import { FULLEST, areaOf } from "./arrange.js";

/**
 * @typedef {object} Node
 * @property {string} id
 * @property {string} name
 * @property {"chosen" | "citer" | "theme"} role
 * @property {string} group
 * @property {number | null} [rank]
 * @property {number[]} near
 * @property {string[]} facts
 * @property {string} [url]
 * @typedef {"long" | "name" | "short" | "rank" | "spaced dot" | "dot"} Form
 * @typedef {import("./arrange.js").Size} Size
 */

const FACE = "system-ui, sans-serif";
const INK = "#1b2430";
const FONT_SIZE = 13;
const PADDING = 4;
// `gap` is the room around a box, in which the arrows end.
const BOXES = {
  long: { lines: 3, width: 160, gap: 18 },
  name: { lines: 2, width: 150, gap: 10 },
  short: { lines: 1, width: 96, gap: 6 },
  rank: { lines: 1, width: 96, gap: 6 },
};
// The library leaves out text this small, so a dot's name appears only as the user zooms in.
const DOT_FONT_SIZES = { "spaced dot": 3.5, dot: 1.8 };

const palette = getComputedStyle(document.documentElement);
const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
ruler.font = `${FONT_SIZE}px ${FACE}`;

/**
 * The fullest forms that fit. Chosen works come before themes, and better ranks first.
 * @param {Node[]} nodes in that order
 * @param {Size} window
 */
export function formsFor(nodes, window) {
  /** @type {Map<string, Form>} */
  const forms = new Map(nodes.map(({ id }) => [id, "dot"]));
  /** @type {(node: Node, form?: Form) => number} */
  const area = (node, form = forms.get(node.id)) => areaOf([lookOf(node, form ?? "dot").room]);
  let spare = nodes.reduce((rest, node) => rest - area(node), FULLEST * areaOf([window]));
  /** @type {(some: Node[], form: Form) => boolean} */
  const give = (some, form) => {
    const cost = some.reduce((sum, node) => sum + area(node, form) - area(node), 0);
    if (cost > spare) return false;
    spare -= cost;
    for (const { id } of some) forms.set(id, form);
    return true;
  };
  const chosen = nodes.filter(({ role }) => role === "chosen");
  const themes = nodes.filter(({ role }) => role === "theme");
  const areNamed = give(chosen, "name");
  if (!areNamed && !give(chosen, "short")) {
    give(chosen, "rank");
    chosen.every((node) => give([node], "short"));
  }
  if (!give(themes, "name")) themes.every((node) => give([node], "short"));
  give(
    nodes.filter(({ id }) => forms.get(id) === "dot"),
    "spaced dot",
  );
  if (areNamed) give(chosen, "long");
  return forms;
}

/**
 * The library's options for a node, and the room that it needs.
 * @param {Node} node
 * @param {Form} form
 */
export function lookOf(node, form) {
  const color = `--${node.group}`;
  const words = node.rank ? `${node.rank}. ${node.name}` : node.name;
  if (form === "dot" || form === "spaced dot") {
    const size = node.role === "citer" ? 4 : 6;
    const shape = { citer: "dot", chosen: "square", theme: "diamond" }[node.role];
    const fontSize = DOT_FONT_SIZES[form];
    const font = { size: fontSize, face: FACE, color: INK, strokeWidth: fontSize / 4 };
    const label = wrap(words, BOXES.short.width, 2).join("\n");
    const options = { shape, size, font, label, color: colours(color, color) };
    const side = 2 * size + 4;
    const nameWidth = (BOXES.short.width * fontSize) / FONT_SIZE;
    const room =
      form === "dot"
        ? { width: side, height: side }
        : { width: nameWidth, height: side + 2 * fontSize };
    return { options, room };
  }
  const isTheme = node.role === "theme";
  const lines =
    form === "rank"
      ? [String(node.rank ?? "–")]
      : wrap(isTheme ? `◆ ${words}` : words, BOXES[form].width, BOXES[form].lines);
  const options = {
    shape: "box",
    label: lines.join("\n"),
    font: { size: FONT_SIZE, face: FACE, color: isTheme ? palette.getPropertyValue(color) : INK },
    margin: PADDING,
    labelHighlightBold: false,
    borderWidth: isTheme ? 0 : 1.5,
    color: colours(color, `${color}-light`),
  };
  const around = 2 * PADDING + BOXES[form].gap;
  const width = Math.max(...lines.map(widthOf)) + around;
  return { options, room: { width, height: lines.length * FONT_SIZE + around } };
}

/**
 * @param {string} border a variable of the style sheet
 * @param {string} background another
 */
function colours(border, background) {
  const fill = palette.getPropertyValue(background);
  return {
    border: palette.getPropertyValue(border),
    background: fill,
    highlight: { border: INK, background: fill },
  };
}

/** @param {string} text */
function widthOf(text) {
  return ruler.measureText(text).width;
}

/**
 * At most `count` lines, broken between words where there is a choice.
 * @param {string} text
 * @param {number} width
 * @param {number} count
 * @returns {string[]}
 */
function wrap(text, width, count) {
  const letters = [...text.replace(/\s+/g, " ")].slice(0, 60 * count);
  if (widthOf(letters.join("")) <= width) return [letters.join("")];
  let end = 0;
  for (let used = widthOf("…"); (used += widthOf(letters[end] ?? "…")) < width;) end += 1;
  if (count === 1) return [`${letters.slice(0, end).join("").trimEnd()}…`];
  const space = letters.lastIndexOf(" ", end);
  if (space > end / 4) end = space;
  const rest = letters.slice(end).join("").trimStart();
  return [letters.slice(0, end).join(""), ...wrap(rest, width, count - 1)];
}
