// The measures that the build declared, and how each is read and written.
import { index } from "./data.js";
import { formatted } from "./format.js";
import { citationCounts } from "./selection.js";
import { view } from "./view.js";

/** @type {Measure[]} */
export const MEASURES = index.fields
  .filter((field) => index.measures.includes(field.id))
  .sort((a, b) => index.measures.indexOf(a.id) - index.measures.indexOf(b.id))
  .map((field) => ({
    ...field,
    of: (work) => /** @type {number | undefined} */ (work[field.id]),
    write: (value) => formatted(value, field.format),
  }));

/** @type {{role: string, counts: number[]} | undefined} */
let inRole;

/** @returns {Measure} With a role, the count of citing papers is of that role alone. */
export function currentMeasure() {
  const measure = MEASURES.find(({ id }) => id === view.by) ?? MEASURES[0];
  if (measure.id !== "cited_by" || !view.role) return measure;
  if (inRole?.role !== view.role) inRole = { role: view.role, counts: citationCounts(view) };
  const { counts } = inRole;
  return { ...measure, of: ({ id }) => counts[id] };
}
