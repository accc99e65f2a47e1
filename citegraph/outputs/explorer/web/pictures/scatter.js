// Influence against soundness, with the influential-but-weak corner named.
import { workButton } from "../badges.js";
import { index, works } from "../data.js";
import { button, growingList, h, svg } from "../dom.js";
import { count, number, signed, shortTitle } from "../format.js";
import { makeRuler } from "../map/paint.js";
import { showTooltip } from "../map/pointer.js";
import { centred, touch } from "../map/space.js";
import { bySoundness } from "../palette.js";
import { note } from "../panels/parts.js";
import { listOnly, select } from "../view.js";

const EDGE = { left: 60, right: 12, top: 10, bottom: 44 };
const MOST_NAMED = 14;

// Opening or closing the panel draws the picture anew, and the keyboard must keep its place.
let keyboardAt = -1;

const assessed = works.flatMap(({ soundness }, id) => (soundness === undefined ? [] : id));
const citations = (/** @type {number} */ id) => works[id].cited_by;
const score = (/** @type {number} */ id) => works[id].soundness ?? 0;
const isInCorner = (/** @type {number} */ id) =>
  works[id].influential && (works[id].weak || score(id) < index.weak_below);

/**
 * @param {number} width
 * @param {number} height
 * @param {number} threshold the fewest citations that make a work influential
 */
function makeAxes(width, height, threshold) {
  const most = Math.log1p(Math.max(citations(assessed[0]), 2 * threshold, 2)) * 1.1;
  const reach =
    assessed.reduce((far, id) => Math.max(far, Math.abs(score(id))), 0.1 - index.weak_below) * 1.15;
  const box = {
    left: EDGE.left,
    right: width - EDGE.right,
    top: EDGE.top,
    bottom: height - EDGE.bottom,
  };
  return {
    ...box,
    reach,
    /** @param {number} cited */
    x: (cited) => box.left + 22 + (Math.log1p(cited) / most) * (box.right - box.left - 22),
    /** @param {number} value */
    y: (value) => box.top + ((reach - value) / (2 * reach)) * (box.bottom - box.top),
  };
}

/** @typedef {ReturnType<typeof makeAxes>} Axes */

/** @param {Axes} axes */
function grid({ left, right, top, bottom, reach, x, y }) {
  const step = reach > 0.45 ? 0.2 : 0.1;
  const levels = Array.from({ length: 11 }, (_, at) => (at - 5) * step).filter(
    (level) => Math.abs(level) < reach,
  );
  const ticks = [0, 1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000, 5000, 20000].filter(
    (tick) => x(tick) < right - 8,
  );
  const middle = (top + bottom) / 2;
  return [
    levels.map((level) => [
      svg("line", {
        class: level ? "grid" : "grid zero",
        x1: left,
        x2: right,
        y1: y(level),
        y2: y(level),
      }),
      svg(
        "text",
        { x: left - 6, y: y(level) + 4, "text-anchor": "end" },
        level ? signed(level) : "0",
      ),
    ]),
    ticks.map((tick) =>
      svg("text", { x: x(tick), y: bottom + 16, "text-anchor": "middle" }, number(tick)),
    ),
    svg(
      "text",
      { x: (left + right) / 2, y: bottom + 36, "text-anchor": "middle" },
      "Citing papers (logarithmic)",
    ),
    svg(
      "text",
      { transform: `translate(11 ${middle}) rotate(-90)`, "text-anchor": "middle" },
      "Soundness",
    ),
  ];
}

/**
 * @param {Axes} axes
 * @param {Map<number, Point>} dots
 * @param {Box[]} taken
 * @param {Box | undefined} corner
 */
function names(axes, dots, taken, corner) {
  const ruler = makeRuler();
  const notable = assessed.filter((id) => works[id].influential || assessed.length < 30);
  const chosen = notable
    .sort((a, b) => Number(works[b].weak ?? 0) - Number(works[a].weak ?? 0))
    .slice(0, MOST_NAMED);
  for (const { x, y } of [...dots.values()].slice(0, 300)) taken.push(centred(x, y, 8, 8));
  return chosen.map((id) => {
    // A name in the corner would be read as a charge, so it keeps out or gives its true verdict.
    const { title, weak, verdict } = works[id];
    const avoided = corner && !isInCorner(id) ? [corner] : [];
    const remark = isInCorner(id) && !weak ? ` (${verdict ?? "not weak"})` : "";
    const label = shortTitle(title, 28) + remark;
    const width = ruler(label, "work");
    const { x, y } = dots.get(id) ?? { x: 0, y: 0 };
    const box = [
      [width / 2 + 8, 0],
      [-width / 2 - 8, 0],
      [0, -14],
      [0, 14],
      [12 - width / 2, -14],
      [12 - width / 2, 14],
    ]
      .map(([dx, dy]) => centred(x + dx, y + dy, width, 14))
      .find(
        (place) =>
          place.left > axes.left &&
          place.right < axes.right &&
          ![...taken, ...avoided].some((other) => touch(place, other)),
      );
    if (!box) return undefined;
    taken.push(box);
    return svg(
      "text",
      {
        class: "name",
        x: box.left + width / 2,
        y: box.bottom - 3,
        "text-anchor": "middle",
        "data-id": id,
      },
      label,
    );
  });
}

/** @param {Event} event */
function pointedAt({ target }) {
  const id = /** @type {SVGElement} */ (target).dataset.id;
  return id ? Number(id) : undefined;
}

/**
 * As on the map, N and P step through the dots, the most cited first, and Enter opens one.
 * @param {SVGElement} picture
 * @param {Map<number, Point>} dots
 */
function followKeys(picture, dots) {
  const stops = [...dots];
  picture.addEventListener("blur", () => showTooltip());
  picture.addEventListener("keydown", ({ key }) => {
    if (key === "Enter" && keyboardAt >= 0) select(works[stops[keyboardAt][0]]);
    if (key !== "n" && key !== "p") return;
    const next = key === "n" ? keyboardAt + 1 : Math.max(keyboardAt, 0) + stops.length - 1;
    keyboardAt = next % stops.length;
    const [id, { x, y }] = stops[keyboardAt];
    const { left, top } = picture.getBoundingClientRect();
    showTooltip({ id }, { x: left + x, y: top + y });
  });
}

/** A low score alone does not make a paper weak, since its interval may be wide. */
function cornerLabel() {
  const inside = assessed.filter(isInCorner);
  const weak = inside.filter((id) => works[id].weak).length;
  return weak === inside.length
    ? "Influential but weak"
    : `Low scores: ${number(weak)} of ${number(inside.length)} weak beyond chance`;
}

/** Why the dots lie on one line, if they do. */
function flatNotes() {
  const areAlike = assessed.every((id) => Math.abs(score(id)) < 0.005);
  return [
    areAlike &&
      "Every dot lies at a soundness of 0, the average, because the answers cannot tell these papers apart.",
    index.wording.spread,
    !citations(assessed[0]) &&
      "Every dot lies at 0 citing papers, because no included paper cites one that is assessed.",
  ].map((words) => words && note(words));
}

/** @param {number} width */
function chart(width) {
  const height = Math.min(440, Math.max(320, 0.62 * width));
  const influential = works.findLast((work) => work.influential)?.cited_by;
  const axes = makeAxes(width, height, influential ?? 0);
  const colouring = bySoundness();
  // Counts are whole numbers, so dots are nudged sideways, by less than half a step, to show all.
  const nudge = (/** @type {number} */ id) =>
    (((id * 0.618034) % 1) - 0.5) *
    Math.min(30, 0.5 * (axes.x(citations(id) + 1) - axes.x(citations(id))));
  const dots = new Map(
    assessed.map((id) => [id, { x: axes.x(citations(id)) + nudge(id), y: axes.y(score(id)) }]),
  );
  const [left, top] = [axes.x((influential ?? 0) - 0.5), axes.y(index.weak_below)];
  const corner =
    influential !== undefined &&
    svg(
      "g",
      { class: "corner", onclick: () => listOnly({ list: "weak" }) },
      svg("rect", { x: left, y: top, width: axes.right - left, height: axes.bottom - top, rx: 4 }),
      svg("text", { x: axes.right - 8, y: axes.bottom - 8, "text-anchor": "end" }, cornerLabel()),
    );
  const radius = assessed.length > 2000 ? 2 : assessed.length > 200 ? 3 : 5;
  const picture = svg(
    "svg",
    {
      id: "scatter-plot",
      width,
      height,
      role: "application",
      tabindex: 0,
      "aria-label": `Citing papers against soundness for ${count(assessed.length, "paper")}. N and P step through them, and Enter opens one.`,
    },
    corner,
    grid(axes),
    [...dots].reverse().map(([id, { x, y }]) =>
      svg("circle", {
        class: colouring.of?.(works[id]),
        cx: x,
        cy: y,
        r: works[id].influential ? 5.5 : radius,
        "data-id": id,
      }),
    ),
    names(
      axes,
      dots,
      [{ ...axes, left: axes.right - 7 * cornerLabel().length, top: axes.bottom - 22 }],
      corner ? { ...axes, left, top } : undefined,
    ),
  );
  picture.addEventListener("click", (event) => {
    const id = pointedAt(event);
    if (id !== undefined) select(works[id]);
  });
  followKeys(picture, dots);
  picture.addEventListener("mousemove", (event) => showTooltip({ id: pointedAt(event) }, event));
  picture.addEventListener("mouseleave", () => showTooltip());
  const key = colouring.key.slice(0, -1).map(({ label, ink }) => h("li", { class: ink }, label));
  return [flatNotes(), h("ul", { class: "dot-key" }, key), picture];
}

async function corner() {
  const [weak] = index.lists.filter(({ id }) => id === "weak");
  const unknown = index.counts.works - index.assessed;
  return h(
    "div",
    { class: "beside" },
    h("h3", {}, weak.label, " ", h("span", { class: "tally" }, number(weak.works.length))),
    note(weak.notes.join(" ")),
    await growingList(weak.works, (id) => workButton(id, `cited by ${number(citations(id))}`), 3),
    h("h3", {}, "Not assessed ", h("span", { class: "tally" }, number(unknown))),
    note(
      `${number(unknown)} of ${count(index.counts.works, "work")} have no appraisal, or too few answers, and are not in the picture.`,
    ),
    button("plain", () => listOnly({ list: "queue" }), "List the most cited with no appraisal"),
  );
}

/** @param {number} width of the card */
export async function scatterPicture(width) {
  const stacked = width < 820;
  const plot = assessed.length
    ? chart(stacked ? width : width - 350)
    : h("p", { class: "empty" }, "No paper has enough checklist answers for a soundness score.");
  return h("div", { class: stacked ? "" : "split" }, h("div", {}, plot), await corner());
}
