// The panel that sets the filtered papers against the rest.
import { badge } from "../badges.js";
import { chooseCauses, chooseSides, countCompared, differences, parting } from "../comparison.js";
import { block, index, themeLabel, works } from "../data.js";
import { button, growingList, h, text } from "../dom.js";
import { filterCaptions } from "../filters.js";
import { count, fixed, number, shareOf, signed, words } from "../format.js";
import { mean, sum } from "../statistics.js";
import { go } from "../view.js";
import { note, section, title } from "./parts.js";
import { intervalPicture } from "./verdict.js";

const KIND = "Comparison";
const HEADINGS = { theme: "Flagged with a theme", question: "Pass a checklist question" };

/**
 * @param {Difference} difference
 * @param {ComparisonData} data
 */
function row({ kind, subject, values, effect, q }, data) {
  const isShare = kind !== "soundness";
  const [group, rest] = values.map((own) => {
    if (!own.length) return "unknown";
    return isShare ? shareOf(sum(own), own.length) : `${signed(mean(own))} (n=${own.length})`;
  });
  /** @param {number} value */
  const write = (value) => (isShare ? signed(100 * value, 1) : signed(value));
  const found = q !== undefined && q <= data.discovery_rate;
  const { size = 0, interval } = effect ?? {};
  return h(
    "div",
    { class: `difference ${found ? "found" : "inconclusive"}`, "data-subject": subject },
    h(
      "p",
      { class: "question" },
      h("strong", {}, text(kind === "theme" ? themeLabel(subject) : words(subject))),
      q !== undefined &&
        (found ? badge("Beyond chance", "topic") : badge("Within chance", "unsure")),
    ),
    h("p", {}, `${group} against ${rest}`),
    interval && intervalPicture([interval[0], size, interval[1]], isShare ? 1 : 0.5),
    note(
      effect ? `Difference ${write(size)}` : "Not tested",
      interval && ` (${interval.map(write).join(" to ")})`,
      effect && isShare && " points",
      q !== undefined && `, q ${q < 0.001 ? "<0.001" : fixed(q, 3)}`,
      effect && values.some(({ length }) => length < index.small_sample) && ". Small sample",
      ".",
    ),
  );
}

/** @type {(causes: string[], type?: "conjunction" | "disjunction") => string} */
function spell(causes, type = "conjunction") {
  return new Intl.ListFormat("en-GB", { type }).format(causes).replaceAll("-", " ");
}

/**
 * What the comparison allows for, with a way to the other kind of test.
 * @param {ComparisonData} data
 * @param {Sides<number[]>} sides
 * @param {string[]} causes
 */
function allowance(data, sides, causes) {
  if (!causes.length) {
    return h(
      "p",
      { class: "alert" },
      `This crude test does not allow for ${spell(Object.keys(data.causes), "disjunction")}. `,
      button("link", () => go({ within: "" }), "Allow for them"),
    );
  }
  const compared = countCompared(data, sides, causes);
  const crude = button("link", () => go({ within: "none" }), "Show the crude test");
  if (!compared) {
    return h(
      "p",
      { class: "alert" },
      `The groups do not overlap in ${spell(parting(data, sides, causes))}, so a difference between them cannot be told from that cause. Nothing is tested. `,
      crude,
    );
  }
  return note(
    `Papers are compared only with those of the same ${spell(causes)}, which ${number(compared)} of ${number(sides.flat().length)} can be. `,
    "A difference is the weighted mean over those sets. ",
    crude,
  );
}

/** @returns {Promise<Panel>} */
export async function comparisonPanel() {
  /** @type {ComparisonData} */
  const data = await block("comparison");
  const { sides, leftOut } = chooseSides(data);
  const reasons = [...leftOut].map(([why, { length }]) => `${count(length, "paper")} ${why}`);
  const opening = [
    title(`${filterCaptions().join(" · ") || "All works"}, against the rest`),
    h(
      "p",
      {},
      `The group: ${count(sides[0].length, "included paper")}. The rest: ${number(sides[1].length)}.`,
    ),
    reasons.length > 0 && note(`In neither: ${reasons.join("; ")}.`),
    works.length < index.counts.works &&
      h(
        "p",
        { class: "alert" },
        "Only the works on this page are counted. “citegraph compare” counts them all.",
      ),
  ];
  if (sides.some(({ length }) => !length)) {
    const reason = "There is nothing to compare: each side needs an included paper.";
    return { kind: KIND, body: [opening, h("p", { class: "alert" }, reason)] };
  }
  const { causes, defining } = chooseCauses(data, sides);
  const { rows, notes } = differences(data, sides, causes);
  const tested = rows.flatMap(({ q }) => q ?? []);
  const found = tested.filter((q) => q <= data.discovery_rate);
  const unsorted = sum(sides.flat().map((at) => works[data.papers[at]].unsorted ?? 0));
  const sections = Object.entries(HEADINGS).map(async ([kind, heading]) => {
    const own = rows.filter((each) => each.kind === kind);
    const list = await growingList(own, (each) => row(each, data), 4);
    return own.length > 0 && section(heading, own.length, list);
  });
  return {
    kind: KIND,
    body: [
      opening,
      allowance(data, sides, causes),
      defining.length > 0 && note(`Not allowed for, as it defines the group: ${spell(defining)}.`),
      notes.map((each) => note(each)),
      section(
        `Found beyond chance: ${found.length} of ${count(tested.length, "difference")}`,
        undefined,
        rows[0]?.kind === "soundness" && row(rows[0], data),
      ),
      await Promise.all(sections),
      section(
        "How to read this",
        undefined,
        note(
          "A difference is the group less the rest, with its 95% interval. It does not show its cause. ",
          data.q_note,
        ),
        note(
          data.flag_caveat,
          unsorted > 0 && ` Unsorted flags, counted under no theme: ${number(unsorted)}.`,
        ),
      ),
    ],
  };
}
