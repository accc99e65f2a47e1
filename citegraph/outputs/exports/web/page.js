// The exported network: the drawing, the list of chosen works, and the facts of one node.

import { arrange } from "./arrange.js";
import { formsFor, lookOf } from "./looks.js";

/**
 * @typedef {import("./arrange.js").Point} Point
 * @typedef {import("./looks.js").Node & Partial<Point> & { form?: Form }} Node
 * @typedef {import("./looks.js").Form} Form
 * @typedef {object} Network
 * @property {(data: object) => void} setData
 * @property {(view: { position: Point, scale: number }) => void} moveTo
 * @property {() => number} getScale
 * @property {() => Point} getViewPosition
 * @property {() => Record<string, Point>} getPositions
 * @property {(point: Point) => string | undefined} getNodeAt
 * @property {(point: Point) => Point} canvasToDOM
 * @property {(ids: string[]) => void} selectNodes
 * @property {(name: string, listener: (event: { pointer: { DOM: Point } }) => void) => void} on
 */

const SMALLEST_READABLE_SCALE = 0.85;
const ZOOM_STEP = 1.6;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {{nodes: Node[], edges: {from: string, to: string}[], options: object, arranged?: boolean}} */
const data = JSON.parse(element("data").textContent ?? "");
const blankPage = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
const drawing = element("network");
const advice = [...element("facts").childNodes];
const rows = [...element("chosen").querySelectorAll("button")];
/** @type {Network} */
const network = new (Reflect.get(Object(globalThis), "vis").Network)(drawing, {}, data.options);

/** The nodes as they are drawn now. */
let nodes = data.nodes;
/** Whether the user has placed any node, which a change of the window's size must not undo. */
let isUsersOwn = Boolean(data.arranged);
/** @type {string | undefined} */
let described;

function windowSize() {
  return { width: Math.max(drawing.clientWidth, 200), height: Math.max(drawing.clientHeight, 200) };
}

function arrangeAgain() {
  const forms = formsFor(data.nodes, windowSize());
  const items = data.nodes.map((node) => ({
    ...lookOf(node, forms.get(node.id) ?? "dot").room,
    id: node.id,
    near: node.near,
    isMain: node.role !== "citer",
    linked: data.edges.filter(({ from }) => from === node.id).map(({ to }) => to),
  }));
  const places = arrange(items, windowSize());
  nodes = data.nodes.map((node) => ({ ...node, ...places.get(node.id), form: forms.get(node.id) }));
  isUsersOwn = false;
  draw();
}

function draw() {
  network.setData({
    nodes: nodes.map((node) => {
      const { id, x, y, form = "dot" } = node;
      return { id, x, y, ...lookOf(node, form).options };
    }),
    edges: structuredClone(data.edges),
  });
  if (described) network.selectNodes([described]);
  showAll(SMALLEST_READABLE_SCALE);
}

function placedNodes() {
  const positions = network.getPositions();
  return nodes.map((node) => ({ ...node, ...positions[node.id] }));
}

/** @param {number} smallestScale */
function showAll(smallestScale) {
  if (!nodes.length) return;
  const boxes = placedNodes().map((node) => ({
    ...node,
    ...lookOf(node, node.form ?? "dot").room,
  }));
  /** @type {(axis: "x" | "y", side: "width" | "height") => {middle: number, scale: number}} */
  const extent = (axis, side) => {
    const low = Math.min(...boxes.map((box) => box[axis] - box[side] / 2));
    const high = Math.max(...boxes.map((box) => box[axis] + box[side] / 2));
    return { middle: (low + high) / 2, scale: windowSize()[side] / (high - low) };
  };
  const [across, down] = [extent("x", "width"), extent("y", "height")];
  const hasNames = boxes.some(({ form }) => !form?.endsWith("dot"));
  const scale = Math.max(Math.min(1, across.scale, down.scale), hasNames ? smallestScale : 0);
  network.moveTo({ position: { x: across.middle, y: down.middle }, scale });
}

/** @param {number} factor */
function zoom(factor) {
  network.moveTo({ position: network.getViewPosition(), scale: network.getScale() * factor });
}

/** @param {string | undefined} id */
function describe(id) {
  const node = nodes.find((candidate) => candidate.id === (described = id));
  for (const row of rows) row.ariaCurrent = row.value === id ? "true" : null;
  if (!node) return element("facts").replaceChildren(...advice);
  const name = Object.assign(
    document.createElement(node.url ? "a" : "b"),
    { textContent: node.name },
    node.url ? { href: node.url, rel: "noreferrer" } : {},
  );
  element("facts").replaceChildren(name, `\n${node.facts.join("\n")}`);
  element("facts").scrollTop = 0;
  const row = rows.find(({ value }) => value === id);
  const list = row?.closest("aside");
  // In a narrow window the list has no scroll bar, and the whole page would move under the finger.
  if (list && list.scrollHeight > list.clientHeight) row?.scrollIntoView({ block: "nearest" });
}

/**
 * Select a node, and bring it into view if it is outside.
 * @param {string} id
 */
function find(id) {
  const position = network.getPositions()[id];
  const { x, y } = network.canvasToDOM(position);
  if (x < 0 || y < 0 || x > drawing.clientWidth || y > drawing.clientHeight) {
    network.moveTo({ position, scale: network.getScale() });
  }
  network.selectNodes([id]);
  describe(id);
}

/** Download a copy of this page that opens with the nodes where they are now. */
function saveArrangement() {
  const stored = /** @type {HTMLElement} */ (blankPage.querySelector("#data"));
  const saved = JSON.stringify({ ...data, nodes: placedNodes(), arranged: true });
  stored.textContent = saved.replaceAll("<", "\\u003c");
  // eslint-disable-next-line no-restricted-syntax -- this reads markup and writes none
  const page = new Blob(["<!doctype html>", blankPage.outerHTML], { type: "text/html" });
  const href = URL.createObjectURL(page);
  Object.assign(document.createElement("a"), { href, download: "network.html" }).click();
}

network.on("click", ({ pointer }) => describe(network.getNodeAt(pointer.DOM)));
// Dragging a node selects it, and the library sends no click for that.
network.on("dragStart", ({ pointer }) => {
  const id = network.getNodeAt(pointer.DOM);
  if (id === undefined) return;
  isUsersOwn = true;
  describe(id);
});
network.on("resize", () => setTimeout(() => isUsersOwn || arrangeAgain()));
for (const row of rows) row.addEventListener("click", () => find(row.value));
element("arrange").addEventListener("click", arrangeAgain);
element("save").addEventListener("click", saveArrangement);
element("zoom-in").addEventListener("click", () => zoom(ZOOM_STEP));
element("zoom-out").addEventListener("click", () => zoom(1 / ZOOM_STEP));
element("fit").addEventListener("click", () => showAll(0));
if (isUsersOwn) draw();
else arrangeAgain();
document.documentElement.dataset.ready = "";
