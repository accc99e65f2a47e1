// A query's result, on screen and in a file. Both are made from the one answer that was received.

import { create } from "./dom.js";

/**
 * @typedef {{ type: string, value: string | Record<string, Term>, datatype?: string }} Term
 * @typedef {object} Answer
 * @property {string} query
 * @property {string} build
 * @property {string[]} notes
 * @property {string[]} [columns] those of a table
 * @property {(Term | undefined)[][]} rows
 * @property {string} text a graph as Turtle, or the answer to an ASK
 * @property {boolean} isGraph
 * @property {number} size the number of rows, or of characters, that were received
 */

const MOST_ROWS = 500;
const MOST_CHARACTERS = 200_000;
const MOST_ROWS_KEPT = 20_000;
const MOST_CHARACTERS_KEPT = 2_000_000;
const WORK_KEY = /^(arxiv|doi|title):\S+$/;
const NUMERIC = /#(integer|decimal|double|float)$/;
// These two are those of `csv_cell` in model/table.py.
const FORMULA_START = /^(\s*[=+\-@＝＋－＠]|[\t\r])/;
const PLAIN_NUMBER = /^-\d+(\.\d+)?$/;

/**
 * @param {string} query
 * @param {Response} response
 * @returns {Promise<Answer>}
 */
export async function readAnswer(query, response) {
  const { headers } = response;
  const isGraph = headers.get("Content-Type")?.startsWith("text/turtle") ?? false;
  const body = isGraph ? {} : await response.json();
  /** @type {string[] | undefined} */
  const columns = body.results && (body.head.vars ?? []);
  /** @type {Record<string, Term>[]} */
  const solutions = body.results?.bindings ?? [];
  const text = isGraph ? await response.text() : String(body.boolean ?? "");
  return {
    query,
    build: headers.get("Citegraph-Build") ?? "",
    notes: JSON.parse(headers.get("Citegraph-Notes") ?? "[]"),
    columns,
    rows: solutions.map((solution) => (columns ?? []).map((name) => solution[name])),
    text,
    isGraph,
    size: solutions.length + text.length,
  };
}

/**
 * The browser's history has little room, so of a large answer it gets only the part on screen.
 * @param {Answer} answer
 * @returns {Answer}
 */
export function partToKeep(answer) {
  const { rows, text } = answer;
  const fits =
    rows.length <= MOST_ROWS_KEPT &&
    rows.flat().reduce((sum, term) => sum + textOf(term).length, text.length) <=
      MOST_CHARACTERS_KEPT;
  if (fits) return answer;
  return { ...answer, rows: rows.slice(0, MOST_ROWS), text: text.slice(0, MOST_CHARACTERS) };
}

/** @param {Answer} answer */
export function isWhole({ rows, text, size }) {
  return rows.length + text.length === size;
}

/** @param {Answer} answer */
export function summaryOf({ columns, isGraph, size }) {
  if (isGraph)
    return size > MOST_CHARACTERS ? "The start of a graph" : size ? "A graph" : "No triples";
  if (!columns) return "An answer";
  const total = `${size.toLocaleString("en")} ${size === 1 ? "row" : "rows"}`;
  return size > MOST_ROWS ? `The first ${MOST_ROWS} of ${total}` : total;
}

/** @param {Answer} answer */
export function viewOf({ columns, rows, text }) {
  if (!columns) return create("pre", {}, text.slice(0, MOST_CHARACTERS));
  const shown = rows.slice(0, MOST_ROWS);
  const headings = columns.map((name, at) => {
    const className = shown.some((row) => isNumber(row[at])) ? "number" : "";
    return create("th", { scope: "col", className }, name);
  });
  const head = create("thead", {}, create("tr", {}, ...headings));
  const body = create("tbody", {}, ...shown.map((row) => create("tr", {}, ...row.map(cell))));
  return create("table", {}, head, body);
}

/**
 * The name and the content of a file with the whole answer.
 * @param {Answer} answer
 * @returns {[string, string]}
 */
export function fileOf({ columns, rows, text, isGraph }) {
  if (isGraph) return ["result.ttl", text];
  const table = columns ? [columns, ...rows.map((row) => row.map(textOf))] : [["answer"], [text]];
  // A row of one empty cell is quoted, since readers pass over an empty line.
  const lines = table.map((row) => `${row.map(csvCell).join(",") || '""'}\r\n`);
  return ["result.csv", `\ufeff${lines.join("")}`]; // Excel needs the mark to read UTF-8
}

/** @param {string} text */
function csvCell(text) {
  const safe = FORMULA_START.test(text) && !PLAIN_NUMBER.test(text) ? `'${text}` : text;
  return /[",\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/**
 * @param {Term | undefined} term
 * @returns {string}
 */
function textOf(term) {
  const value = term?.value ?? "";
  if (typeof value !== "string") return `<<( ${Object.values(value).map(textOf).join(" ")} )>>`;
  return term?.type === "bnode" ? `_:${value}` : value;
}

/** @param {Term | undefined} term */
function isNumber(term) {
  return NUMERIC.test(term?.datatype ?? "");
}

/**
 * The key of the work that a term names, by that key or by the work's IRI.
 * @param {string} type
 * @param {string} text
 */
function workKey(type, text) {
  if (type !== "uri") return WORK_KEY.test(text) ? text : undefined;
  // Unlike decodeURIComponent, this reads a stray "%" without throwing.
  const key = new URLSearchParams(`key=${/[/#:]work\/(\w+:.+)$/.exec(text)?.[1]}`).get("key");
  return key && WORK_KEY.test(key) ? key : undefined;
}

/** @param {Term | undefined} term */
function cell(term) {
  const text = textOf(term);
  if (isNumber(term)) {
    // A division gives 18 decimals. No digit is changed, and a cut is marked.
    const shown = text.replace(/(\.0*[1-9]\d{5})\d{4,}$/, "$1…");
    return create("td", { className: "number", title: text }, shown);
  }
  const key = term && workKey(term.type, text);
  if (key) {
    const href = `./#work=${encodeURIComponent(key)}`;
    return create("td", {}, create("a", { href, title: "Open it in the explorer" }, text));
  }
  const isLink = term?.type === "uri" && /^https:\/\/(arxiv|doi)\.org\//.test(text);
  return create("td", {}, isLink ? create("a", { href: text, rel: "noreferrer" }, text) : text);
}
