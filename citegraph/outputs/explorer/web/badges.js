// The small marks that go with a work's title wherever it is listed.
import { ONLY_SCANS, works } from "./data.js";
import { button, h, text } from "./dom.js";
import { byline, words } from "./format.js";
import { estimate, verdictWords } from "./verdicts.js";
import { select } from "./view.js";

/**
 * @param {string} label
 * @param {string} tone neutral, topic, alarm, unsure, or a verdict
 */
export function badge(label, tone = "neutral") {
  return h("span", { class: `badge ${tone}` }, label);
}

/**
 * Whether the work itself is retracted or withdrawn as a whole.
 * @param {Work | undefined} work
 */
export function isRetracted(work) {
  return work?.retraction === "retracted" || work?.retraction === "withdrawn";
}

/** @param {Work} work */
export function badges(work) {
  const { retraction, scanned, verdict } = work;
  return [
    retraction && badge(words(retraction), isRetracted(work) ? "alarm" : "unsure"),
    verdict
      ? [badge(verdictWords(verdict), verdict), h("span", { class: "estimate" }, estimate(work))]
      : scanned && badge(`${ONLY_SCANS ? "Scanned" : "Included"}, not assessed`, "unsure"),
  ];
}

/**
 * A work to walk on to.
 * @param {number} id
 * @param {string} [remark]
 */
export function workButton(id, remark) {
  const work = works[id];
  const facts = [byline(work), remark].filter(Boolean).join(" · ");
  return button(
    "work-link",
    () => select(work),
    text(work.title, "title"),
    h("span", { class: "facts" }, facts && h("span", {}, facts), badges(work)),
  );
}
