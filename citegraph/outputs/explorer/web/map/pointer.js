// What lies under the pointer, and the tooltip that describes it.
import { badges } from "../badges.js";
import { works } from "../data.js";
import { byId, fill, h, text } from "../dom.js";
import { byline, count, number } from "../format.js";
import { bandWidth, fromLayout } from "./background.js";
import { onScreen } from "./camera.js";
import { nameOf, themeAt } from "./nodes.js";

/**
 * @param {Plan} plan
 * @param {Camera} camera
 * @param {Point} point on the screen
 * @returns {Target}
 */
export function under({ scene, marks, labels, dots }, camera, point) {
  const slack = matchMedia("(pointer: coarse)").matches ? 14 : 4;
  /** @param {Point} other */
  const away = (other) => Math.hypot(other.x - point.x, other.y - point.y);
  /** @type {(nodes: MapNode[], reach: number) => Target | undefined} */
  const nearest = (nodes, reach) =>
    nodes
      .map((node) => ({
        id: node.id,
        gap: away(onScreen(camera, node)) - (marks.get(node.id)?.radius ?? 0),
      }))
      .filter(({ gap }) => gap < reach)
      .sort((a, b) => a.gap - b.gap)[0];
  const marked = [...marks.values()].map(({ node }) => node);
  const label = labels.find(
    ({ box }) =>
      point.x > box.left && point.x < box.right && point.y > box.top && point.y < box.bottom,
  );
  const band = scene.layout.bands?.find((each) =>
    each.points.some((at) => away(fromLayout(scene, camera, at)) < bandWidth(each) / 2 + 3),
  );
  return (
    nearest(marked, 1) ??
    (label && { id: label.id, subfield: label.subfield, more: label.more }) ??
    nearest(marked, slack) ??
    (band && { band }) ??
    nearest(camera.scale > 1.5 ? dots : [], 4) ??
    {}
  );
}

/**
 * A target's name, and a line of facts about it.
 * @param {Target} target
 * @returns {[string, string] | undefined}
 */
export function describe({ id, subfield, band, more }) {
  if (more) return [more.heading, `List the other ${number(more.ids.length)}`];
  if (subfield) {
    const size = count(subfield.members.length, "work");
    const joined = subfield.joined?.length;
    if (joined) return [subfield.label, `${size} · List ${count(joined, "more sub-field")}`];
    return [subfield.label, subfield.filter ? `Sub-field · ${size}` : size];
  }
  if (band) {
    const names = band.ends.map(({ label }) => label).join(" ↔ ");
    return [names, `${count(band.citations, "citation")} between them`];
  }
  if (id === undefined) return undefined;
  const theme = themeAt(id);
  if (theme) return [theme.label, `Red-flag theme · ${count(theme.papers, "paper")}`];
  const facts = [byline(works[id]), `cited by ${count(works[id].cited_by, "paper")}`];
  return [nameOf(id), facts.filter(Boolean).join(" · ")];
}

/**
 * @param {Target} target nothing hides the tooltip
 * @param {Point} at in the window
 */
export function showTooltip(target = {}, at = { x: 0, y: 0 }) {
  const tooltip = byId("tooltip");
  const description = describe(target);
  tooltip.hidden = !description;
  if (!description) return;
  const work = works[target.id ?? -1];
  fill(
    tooltip,
    text(description[0], "title"),
    h("span", { class: "facts" }, description[1], work && badges(work)),
  );
  const x = Math.min(at.x + 14, innerWidth - tooltip.offsetWidth - 8);
  const below = at.y + 18 + tooltip.offsetHeight < innerHeight;
  const y = below ? at.y + 18 : at.y - 10 - tooltip.offsetHeight;
  tooltip.style.translate = `${x}px ${y}px`;
}
