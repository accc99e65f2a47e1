// Saving the list as CSV, and any file.
import { index, works } from "./data.js";
import { h } from "./dom.js";
import { currentResults } from "./results.js";
import { citationCounts } from "./selection.js";
import { view } from "./view.js";

const FORMULA_START = /^(\s*[=+\-@＝＋－＠]|[\t\r])/;

const FIELDS = new Map(index.fields.map((field) => [String(field.id), field]));
const IN_WORKS_CSV = index.fields.flatMap(({ id, in_csv }) => (in_csv ? id : []));
const COLUMNS = /** @type {(keyof Work)[]} */ ([...new Set([...IN_WORKS_CSV, "passed", "themes"])]);

/**
 * @param {Work} work
 * @param {keyof Work} column
 */
function valueOf(work, column) {
  const value = work[column];
  return Array.isArray(value) ? value.join(FIELDS.get(column)?.separator ?? ";") : value;
}

/**
 * Text is always quoted, and never starts as a formula would.
 * @param {Cell} value
 */
function cell(value) {
  if (typeof value !== "string") return String(value ?? "");
  return `"${FORMULA_START.test(value) ? "'" : ""}${value.replaceAll('"', '""')}"`;
}

/**
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function saveList() {
  const { ids, ranks } = currentResults();
  const header = ["rank", ...COLUMNS];
  const counts = citationCounts(view);
  const rows = ids.map((id, at) =>
    [
      ranks[at],
      ...COLUMNS.map((column) => (column === "cited_by" ? counts[id] : valueOf(works[id], column))),
    ].map(cell),
  );
  const lines = [header, ...rows].map((row) => `${row.join(",")}\r\n`);
  download(new Blob(["\ufeff", ...lines], { type: "text/csv" }), "citegraph-list.csv");
}
