// Which nodes get a mark and a name at this zoom, and which links join them.
import { onScreen } from "./camera.js";
import { clamp } from "./layouts/bodies.js";
import { linksAround } from "./links.js";
import { halves } from "./nodes.js";
import { centred, Space } from "./space.js";

const PIXELS_A_LABEL = 19_000;
const PIXELS_A_MARK = 3600;
const PIXELS_A_DOT = 150;
const MOST_MARKS = 220;
const MOST_HIGHLIGHTED = 70;

/**
 * @param {MapNode[]} nodes
 * @param {Camera} camera
 */
function inSight(nodes, { x, y, scale, width, height }) {
  const { left, right, top, bottom } = centred(x, y, width / scale, height / scale);
  return nodes.filter((node) => node.x > left && node.x < right && node.y > top && node.y < bottom);
}

/**
 * A region's name stands at its top, and stays on the screen while the region fills it.
 * @param {Space} space
 * @param {Scene} scene
 */
function nameRegions(space, { layout, stretch, bySubfield }) {
  const { scale, width: across } = space.camera;
  for (const { x, y, rx, ry, subfield } of layout.regions ?? []) {
    const anchor = { x: x * stretch.x, y: y * stretch.y };
    const [reachX, reachY] = [rx * stretch.x * scale, ry * stretch.y * scale];
    const centre = onScreen(space.camera, anchor);
    const ways = [[subfield.label], halves(subfield.label)];
    if (space.ruler(subfield.label, "heading", space.small) > 1.25 * reachX) ways.reverse();
    const ink = bySubfield ? subfield.ink : "muted";
    space.write({ anchor, style: "heading", ink, subfield }, ways, (width, height) => {
      const dx = clamp(centre.x, width / 2 + 2, across - width / 2 - 2) - centre.x;
      const dy = Math.max(height / 2 + 5 - reachY, height / 2 + 2 - centre.y);
      if (Math.hypot(dx / reachX, dy / reachY) > 1) return [];
      return [0, -8, -16, -24, -34, 10, 2 * reachY - height].map((down) => [dx, dy + down]);
    });
  }
}

/**
 * The years stay at the top of the screen, and the lanes' names at its left.
 * @param {Space} space
 * @param {Scene} scene
 */
function nameAxes(space, { layout, stretch, bySubfield }) {
  const { x, y, scale, width, height } = space.camera;
  const sight = centred(x, y, width / scale, height / scale);
  for (const { start, end, label } of layout.periods ?? []) {
    const left = Math.max(start * stretch.x, sight.left);
    const right = Math.min(end * stretch.x, sight.right);
    const anchor = { x: (left + right) / 2, y: Math.max(sight.top, 0) };
    const ways = [[label], [label.replace(/^\d\d/, "’").replace("No year", "?")]];
    if (left < right)
      space.write({ anchor, style: "heading", ink: "muted" }, ways, () => [[0, 13]], []);
  }
  for (const { start, end, subfield } of layout.lanes ?? []) {
    const top = Math.max(start * stretch.y, sight.top + 24 / scale);
    const anchor = { x: Math.max(sight.left, 0), y: top };
    const ink = bySubfield ? subfield.ink : "muted";
    if (top + 12 / scale > end * stretch.y) continue;
    space.write({ anchor, style: "heading", ink, subfield }, [[subfield.label]], (length) =>
      [8, 60, 120, 200].map((dx) => [dx + length / 2, 10]),
    );
  }
}

/**
 * @param {Space} space
 * @param {Scene} scene
 */
function writeCaptions(space, { layout }) {
  for (const { text, ink, more, side = 0, ...anchor } of layout.captions ?? []) {
    const style = more ? "leader" : "heading";
    space.write({ anchor, style, ink, more }, [[text], halves(text)], (width) =>
      [8, 30, 60].map((inset) => [side * (width / 2 - inset), 0]),
    );
  }
}

/**
 * @param {Scene} scene
 * @param {Camera} camera
 * @param {Ruler} ruler
 * @returns {Plan}
 */
export function planMap(scene, camera, ruler) {
  const { layout, nodes, leaders, lit, around } = scene;
  const area = camera.width * camera.height;
  const zoom = Math.max(0, Math.log2(camera.scale));
  const visible = layout.inColumns ? nodes : inSight(nodes, camera);
  const space = new Space(camera, ruler);
  /** @param {MapNode} node */
  const name = (node, must = false) => {
    const usual = node.shape === "theme" ? "theme" : leaders.has(node.id) ? "leader" : "work";
    space.name(node, node.id === around?.centre ? "selected" : usual, must);
  };

  // The selection and the leaders come first, and nothing can crowd them out.
  const first = visible.filter(({ id }) => id === around?.centre || leaders.has(id));
  const required = layout.inColumns ? nodes : first;
  for (const node of required) space.mark(node, "always");
  nameAxes(space, scene);
  nameRegions(space, scene);
  writeCaptions(space, scene);

  const [named, shown] = [new Set(layout.named), new Set(layout.shown)];
  const standing = visible.filter(({ id }) => (lit ? lit.has(id) : shown.has(id)));
  const wanted = Math.max(named.size, area / PIXELS_A_LABEL) * Math.min(1 + zoom / 3, 1.8);
  const next = lit ? standing.slice(0, MOST_HIGHLIGHTED) : standing.filter((n) => named.has(n.id));
  for (const node of next) space.mark(node);
  for (const node of required) name(node, !node.side);
  if (!lit) for (const node of next) name(node);
  for (const node of lit ? [] : standing) space.mark(node);

  // Zooming in makes room for works further down the list.
  const most = Math.min(MOST_MARKS, area / PIXELS_A_MARK) * Math.min(1, 0.45 + zoom / 3);
  for (const node of lit ? next : visible.slice(0, 5 * MOST_MARKS)) {
    if (space.marks.size < most) space.mark(node);
    if (space.named.size < wanted) name(node);
  }
  // A neighbour of the selection keeps its link, even where it is off the screen or crowded.
  if (around && lit) {
    for (const node of nodes.slice(0, MOST_HIGHLIGHTED)) {
      if (lit.has(node.id)) space.mark(node, "always");
    }
  }
  if (lit) for (const node of visible) if (shown.has(node.id)) space.mark(node, "faint");

  const { marks, labels, small } = space;
  const links =
    around && lit && !layout.inColumns
      ? linksAround(around)
      : layout.linksAmong([...marks.keys()].filter((id) => !lit || lit.has(id)));
  // Dots reach past the edges, so that there is something to drag into sight.
  const dots = inSight(nodes, { ...camera, scale: camera.scale / 1.5 })
    .filter(({ id }) => !marks.has(id))
    .slice(0, area / PIXELS_A_DOT);
  const drawn = links.filter(({ from, to }) => marks.has(from) && marks.has(to));
  return { scene, marks, labels, dots, small, links: drawn };
}
