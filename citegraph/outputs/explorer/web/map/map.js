// The map: it follows the view, and turns clicks, drags and keys into changes of the view.
import { detailsOf, findWork, flagsAreKnown, works } from "../data.js";
import { afterFrame, byId, fill } from "../dom.js";
import { count, number } from "../format.js";
import { currentMeasure } from "../measures.js";
import { currentResults, inFocus, RESULT_INPUTS } from "../results.js";
import { go, inSight, NO_PANEL, select, selectTheme, view, watch } from "../view.js";
import { fromLayout } from "./background.js";
import { fitted, fromAddress, LEAST_ZOOM, MOST_ZOOM, onScreen, toAddress } from "./camera.js";
import { Drawing } from "./drawing.js";
import { saveImage } from "./image.js";
import { clamp } from "./layouts/bodies.js";
import { keyFor, showLegend } from "./legend.js";
import { showMore, showSubfields, startMore } from "./more.js";
import { themeAt } from "./nodes.js";
import { makeRuler } from "./paint.js";
import { planMap } from "./plan.js";
import { describe, showTooltip, under } from "./pointer.js";
import { currentScene } from "./scene.js";
import { centred } from "./space.js";

const SETTLE_MS = 150;
const TYPING_PAUSE_MS = 300;
const ZOOM_STEP = 1.6;
const PAN_STEP = 80;
const LAYOUTS = ["network", "time", "flags"];

const container = byId("map");
const drawing = new Drawing(container);
const ruler = makeRuler();

/** @type {Scene} */
let scene;
let settling = 0;
let fingers = 0;
let typing = 0;
let drawnFor = "";

const selection = () => JSON.stringify([view.work, view.flag, view.path]);

/** @param {number[]} ids */
function whyEmpty(ids) {
  if (!ids.length) return "No work is listed.";
  return flagsAreKnown(ids.map((id) => works[id]))
    ? "No listed paper has a red flag."
    : "Red flags are unknown, since no listed work has an appraisal that lists them.";
}

function draw() {
  const plan = planMap(scene, drawing.camera, ruler);
  drawing.pointed = {};
  drawing.show(plan);
  showTooltip();
  const { ids } = currentResults();
  const marked = ids.filter((id) => plan.marks.has(id)).length;
  const status = `${number(marked)} of ${count(ids.length, "work")} marked`;
  const more = marked < ids.length && !scene.layout.inColumns;
  fill(byId("map-status"), more && `${status}; zoom in for more. `, "Size: ");
  byId("map-status").append(currentMeasure().meaning.replace(/^The/, "the"));
  byId("map-empty").hidden = scene.nodes.length > 0;
  byId("save-image").toggleAttribute("disabled", !scene.nodes.length);
  if (!scene.nodes.length) fill(byId("map-empty"), whyEmpty(ids));
  const names = plan.labels.map(({ lines }) => lines.join(" ")).join("; ");
  container.setAttribute("aria-label", `Citation map, ${status}. Named: ${names}`);
  return plan;
}

/** The camera that the address gives, moved if a new selection would be out of sight. */
function wantedCamera(/** @type {number | undefined} */ selectedBefore) {
  const { size } = drawing;
  const camera = fromAddress(view.at, scene.nodes) ?? fitted(size);
  const selected = scene.nodes.find(({ id }) => id === scene.around?.centre);
  if (!selected || selected.id === selectedBefore) return camera;
  const { x, y } = onScreen({ ...camera, ...size }, selected);
  if (x > 0 && y > 0 && x < size.width && y < size.height) return camera;
  noteCameraSoon();
  return { x: selected.x, y: selected.y, scale: camera.scale };
}

function refresh() {
  stopSettling();
  clearTimeout(typing);
  const inDetail = inFocus() || Boolean(view.path);
  const layout = LAYOUTS.includes(view.layout) ? view.layout : LAYOUTS[0];
  for (const name of LAYOUTS) {
    byId(`layout-${name}`).setAttribute("aria-pressed", String(name === layout && !inDetail));
  }
  byId("leave-focus").hidden = !inDetail;
  // A hidden map is drawn when it is next shown.
  if (!drawing.resize()) return void (drawing.plan = undefined);
  const selectedBefore = scene?.around?.centre;
  scene = currentScene(drawing.size);
  drawnFor = selection();
  drawing.look(wantedCamera(selectedBefore));
  // The legend can change the map's height, so it waits until a zoom or a drag has ended.
  showLegend(keyFor(draw()));
}

function stopSettling() {
  clearTimeout(settling);
  settling = 0;
}

function noteCamera() {
  stopSettling();
  go({ at: toAddress(drawing.camera, scene.nodes) }, true);
}

function noteCameraSoon() {
  stopSettling();
  settling = setTimeout(() => (fingers ? noteCameraSoon() : noteCamera()), SETTLE_MS);
}

/** @type {(factor: number, dx?: number, dy?: number) => void} */
function steer(factor, dx = 0, dy = 0) {
  const { x, y, scale, width, height } = drawing.camera;
  drawing.look({
    x: clamp(x + dx / scale, 0, width),
    y: clamp(y + dy / scale, 0, height),
    scale: clamp(scale * factor, LEAST_ZOOM, MOST_ZOOM),
  });
  draw();
  noteCameraSoon();
}

function fit() {
  if (view.at) go({ at: "" });
  else refresh();
}

/** @param {Target} target */
function open({ id, subfield, band, more }) {
  const theme = id === undefined ? undefined : themeAt(id);
  const region = scene.layout.regions?.find((each) => each.subfield === subfield);
  if (more) showMore(more);
  else if (theme) selectTheme(theme.id, inSight("map"));
  else if (id !== undefined) select(works[id], inSight("map"));
  else if (subfield?.filter) go({ ...subfield.filter, ...NO_PANEL, q: "", at: "" });
  else if (subfield?.joined?.length)
    showSubfields(subfield.joined, (own) => open({ subfield: own }));
  else if (region) {
    const [x, y] = [region.x * scene.stretch.x, region.y * scene.stretch.y];
    const scale = Math.max(1, scene.layout.size.height / region.ry / 2);
    go({ at: toAddress({ x, y, scale }, scene.nodes) });
  } else if (!band && !inFocus() && !view.path) select();
}

/**
 * Move the keyboard's cursor to the next or the previous label or band.
 * @param {1 | -1} direction
 */
function step(direction) {
  /** @type {(Target & {box: Box})[]} */
  const stops = (drawing.plan?.labels ?? []).filter((label) => describe(label));
  // Works and themes come before sub-fields, each in the order of their importance.
  stops.sort((a, b) => Number(Boolean(a.subfield)) - Number(Boolean(b.subfield)));
  for (const band of scene.layout.bands ?? []) {
    const { x, y } = fromLayout(scene, drawing.camera, band.points[band.points.length >> 1]);
    stops.push({ band, box: centred(x, y, 0, 0) });
  }
  const { pointed } = drawing;
  const at = stops.findIndex(({ box, band }) =>
    band ? band === pointed.band : box === pointed.box,
  );
  const stop = stops.at(at < 0 ? Math.min(direction, 0) : (at + direction) % stops.length);
  if (!stop) return;
  drawing.point(stop);
  const { left, top } = container.getBoundingClientRect();
  showTooltip(stop, { x: left + stop.box.left, y: top + stop.box.bottom - 10 });
  fill(byId("map-cursor"), describe(stop)?.join(". "));
}

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: () => steer(1, -PAN_STEP, 0),
  ArrowRight: () => steer(1, PAN_STEP, 0),
  ArrowUp: () => steer(1, 0, -PAN_STEP),
  ArrowDown: () => steer(1, 0, PAN_STEP),
  "+": () => steer(ZOOM_STEP),
  "=": () => steer(ZOOM_STEP),
  "-": () => steer(1 / ZOOM_STEP),
  0: fit,
  n: () => step(1),
  p: () => step(-1),
  Enter: () => drawing.pointed.box && open(drawing.pointed),
};

/** @param {Point} point */
function targetAt(point) {
  return drawing.plan ? under(drawing.plan, drawing.camera, point) : {};
}

/** @param {PointerEvent} event */
function hover(event) {
  const idle = event.type === "pointermove" && event.pointerType === "mouse" && !event.buttons;
  const target = idle ? targetAt({ x: event.offsetX, y: event.offsetY }) : {};
  container.classList.toggle(
    "over-node",
    target.id !== undefined || Boolean(target.subfield ?? target.more),
  );
  drawing.point(target);
  showTooltip(target, { x: event.clientX, y: event.clientY });
}

function startControls() {
  container.addEventListener("keydown", (event) => {
    const action = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
    if (event.ctrlKey || event.metaKey || event.altKey || !action) return;
    event.preventDefault();
    action();
  });
  container.addEventListener("blur", () => showTooltip());
  byId("zoom-in").addEventListener("click", KEYS["+"]);
  byId("zoom-out").addEventListener("click", KEYS["-"]);
  byId("zoom-fit").addEventListener("click", fit);
  const whole = { focus: "", path: "", at: "" };
  byId("leave-focus").addEventListener("click", () => go(whole));
  for (const layout of LAYOUTS) {
    byId(`layout-${layout}`).addEventListener("click", () => go({ layout, ...whole }));
  }
  byId("save-image").addEventListener("click", () => {
    const canvas = container.querySelector("canvas");
    if (canvas && drawing.plan) saveImage(canvas, keyFor(drawing.plan));
  });
}

export function startMap() {
  const { network } = drawing;
  network.on("click", ({ pointer }) => open(targetAt(pointer.DOM)));
  network.on("zoom", () => steer(1));
  network.on("dragStart", stopSettling);
  network.on("dragEnd", () => steer(1));
  // vis makes its frame a tab stop; ours is the container, which has a name.
  container.firstElementChild?.removeAttribute("tabindex");
  container.addEventListener("pointermove", hover);
  container.addEventListener("pointerleave", hover);
  for (const type of /** @type {const} */ (["touchstart", "touchend", "touchcancel"])) {
    container.addEventListener(type, ({ touches }) => (fingers = touches.length), {
      passive: true,
    });
  }
  startControls();
  startMore();
  // The list answers each key, and the map follows once typing pauses.
  watch(["q"], () => {
    clearTimeout(typing);
    typing = setTimeout(refresh, TYPING_PAUSE_MS);
  });
  const inputs = RESULT_INPUTS.filter((name) => name !== "q");
  watch([...inputs, "layout", "colour", "tab", "at"], refresh);
  // Painting the map takes longer than filling the panel, so the panel goes first.
  watch(["work", "flag", "path"], async () => {
    const id = findWork(view.work);
    if (id >= 0) await detailsOf(id);
    await afterFrame();
    if (drawnFor !== selection()) refresh();
  });
  addEventListener("schemechange", refresh);
  new ResizeObserver(() => {
    const { width, height } = drawing.size;
    const fits = container.clientWidth === width && container.clientHeight === height;
    // A new selection is about to be drawn, at whatever size its panel leaves.
    if (drawing.plan && (fits || drawnFor !== selection())) return;
    // The map is drawn anew from the address, which must first learn of the latest zoom.
    if (settling && drawing.plan) noteCamera();
    refresh();
    network.redraw(); // This runs too late in a frame to wait for the next.
  }).observe(container);
}
