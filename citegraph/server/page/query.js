// The query page. The address names a query, as in #who-cites?work=x or #own-123, and each entry
// of the browser's history keeps its result, so that Back and Reload run nothing again.

import { byId, create, download, withCode } from "./dom.js";
import { describeDraft, draftIds, newDraftId, readDraft, writeDraft } from "./drafts.js";
import { Editor } from "./editor.js";
import { watchBuild } from "./newer-build.js";
import { fileOf, isWhole, partToKeep, readAnswer, summaryOf, viewOf } from "./results.js";
import { listTerms, onTermChosen } from "./vocabulary.js";

/**
 * @typedef {{ name: string, default: string, description: string }} Parameter
 * @typedef {{ name: string, summary: string, parameters: Parameter[] }} NamedQuery
 * @typedef {import("./results.js").Answer} Answer
 * @typedef {{ text: string, needsBinding: boolean, answer?: Answer, scrolled: number[][] }} Kept
 */

const FIRST_QUERY = "most-cited";

const parameters = byId("parameters", HTMLElement);
const statusLine = byId("status", HTMLElement);
const problem = byId("problem", HTMLElement);
const result = byId("result", HTMLElement);
const stopButton = byId("stop", HTMLButtonElement);
const saveButton = byId("save", HTMLButtonElement);
const deleteButton = byId("delete", HTMLButtonElement);
const scrolling = [result, byId("main", HTMLElement), document.documentElement];
const editor = new Editor(byId("editor", HTMLElement), { onEdit: keepEdit, onRun: run });
const checkBuild = watchBuild(() => answer?.build, "Run the query again", run);

/** @type {Map<string, NamedQuery>} */
let namedQueries = new Map();
/** @type {import("./vocabulary.js").Term[]} */
let vocabulary = [];
/**
 * The address at which each named query was last left, with its parameters.
 * @type {Map<string, string>}
 */
const lastAddresses = new Map();
/** The name of a named query, or the id of one of the user's own. */
let current = "";
/** Whether the parameters have changed since they were written into the text. */
let needsBinding = false;
/** @type {Answer | undefined} */
let answer;
/** @type {string | undefined} */
let buildOfConcepts;
let running = new AbortController();

/**
 * @param {string} address
 * @param {RequestInit} options
 */
async function request(address, options = {}) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @param {unknown} error */
function complain(error) {
  statusLine.textContent = "";
  problem.textContent = error instanceof Error ? error.message : String(error);
  if (error instanceof TypeError) {
    problem.replaceChildren(...withCode("Is `citegraph serve` still running?"));
  }
  problem.hidden = false;
}

// Running a query

function stop() {
  running.abort();
  stopButton.disabled = true;
}

async function run() {
  stop();
  const { signal } = (running = new AbortController());
  show(undefined);
  stopButton.disabled = false;
  statusLine.textContent = "Running…";
  try {
    if (needsBinding) await bindParameters(signal);
    const body = editor.text;
    const headers = {
      "Content-Type": "application/sparql-query",
      Accept: "application/sparql-results+json, text/turtle",
    };
    show(
      await readAnswer(body, await request("sparql", { method: "POST", body, headers, signal })),
    );
  } catch (error) {
    if (!signal.aborted) complain(error);
  }
  if (signal.aborted) return;
  stopButton.disabled = true;
  remember();
  await Promise.all([checkBuild(), listConcepts()]);
}

/** @param {AbortSignal} signal */
async function bindParameters(signal) {
  const values = new URLSearchParams([...parameterValues()].filter(([, value]) => value.trim()));
  editor.text = await (await request(`queries/${current}?${values}`, { signal })).text();
  needsBinding = false;
}

/** @param {Answer | undefined} shown */
function show(shown) {
  answer = shown;
  const notes = (answer?.notes ?? []).map((note) => create("li", {}, ...withCode(note)));
  byId("notes", HTMLElement).replaceChildren(...notes);
  result.replaceChildren(answer ? viewOf(answer) : "");
  result.hidden = !answer;
  problem.hidden = true;
  saveButton.disabled = !answer || !isWhole(answer);
  showStatus();
}

function showStatus() {
  const isOutdated = needsBinding || answer?.query !== editor.text;
  const remark = isOutdated
    ? ", from before your last change"
    : saveButton.disabled
      ? ". Run the query again to save it all."
      : "";
  statusLine.textContent = answer ? summaryOf(answer) + remark : "";
}

/** Topics, themes and questions are those of a build, so they are asked for again after one. */
async function listConcepts() {
  const build = answer?.build ?? buildOfConcepts ?? "";
  if (build === buildOfConcepts) return;
  const response = await request("concepts").catch(() => undefined); // a query reports the cause
  if (!response) return;
  listTerms([...vocabulary, ...(await response.json())]);
  buildOfConcepts = build;
}

// Keeping the user's work

function parameterValues() {
  const inputs = [...parameters.querySelectorAll("input")];
  const changed = inputs.filter((input) => input.value !== input.defaultValue);
  return new URLSearchParams(changed.map((input) => [input.name, input.value]));
}

/** Write what is on screen into the present entry of the history. */
function remember() {
  const address = `#${[current, String(parameterValues())].filter(Boolean).join("?")}`;
  /** @type {Kept} */
  const kept = {
    text: editor.text,
    needsBinding,
    answer: answer && partToKeep(answer),
    scrolled: scrolling.map((box) => [box.scrollLeft, box.scrollTop]),
  };
  lastAddresses.set(current, address);
  try {
    history.replaceState(kept, "", address);
  } catch (error) {
    console.warn("The browser did not keep this result.", error); // Back will run it again
  }
}

/** An edited named query becomes a new one of the user's own, which no parameter overwrites. */
function keepEdit() {
  const wasNamed = namedQueries.has(current);
  if (wasNamed) {
    stop();
    current = newDraftId();
    needsBinding = false;
    history.pushState(null, "", `#${current}`);
    showHeading(new URLSearchParams());
    remember();
  }
  byId("unstored", HTMLElement).hidden = writeDraft(current, editor.text);
  listOwnQueries();
  if (answer || wasNamed) showStatus();
}

function deleteQuery() {
  if (!confirm(`Delete your query “${describeDraft(current).name}”?`)) return;
  writeDraft(current, "");
  history.replaceState(null, "", "#own");
  open();
}

// Opening a query

/** @param {URLSearchParams} values */
function showHeading(values) {
  const named = namedQueries.get(current);
  const fields = (named?.parameters ?? []).map(({ name, description, default: defaultValue }) => {
    const input = create("input", { name, defaultValue, value: values.get(name) ?? defaultValue });
    return create("label", {}, name, input, create("small", {}, description));
  });
  byId("heading", HTMLElement).textContent = named?.summary ?? "Your own query";
  parameters.replaceChildren(...fields);
  for (const link of byId("queries", HTMLElement).querySelectorAll("a")) {
    link.href = lastAddresses.get(link.name) ?? link.hash;
    link.ariaCurrent = link.name === current ? "true" : null;
  }
}

/**
 * @param {string} id
 * @param {string} name
 * @param {string} remark
 */
function queryLink(id, name, remark) {
  const properties = { href: `#${id}`, name: id, ariaCurrent: id === current ? "true" : null };
  return create("li", {}, create("a", properties, name, create("small", {}, remark)));
}

function listOwnQueries() {
  const links = draftIds().map((id) => {
    const { name, begun } = describeDraft(id);
    return queryLink(id, name, begun);
  });
  byId("own", HTMLElement).replaceChildren(...links);
  deleteButton.hidden = !readDraft(current);
}

/** Show what the address names. A query of the user's own is run only on request. */
function open() {
  stop();
  const [name, values] = (location.hash.slice(1) || FIRST_QUERY).split(/\?(.*)/);
  const isNamed = namedQueries.has(name);
  /** @type {Kept | null} */
  const kept = history.state;
  current = isNamed || /^own-\d+$/.test(name) ? name : newDraftId();
  needsBinding = isNamed && (kept?.needsBinding ?? true);
  editor.text = isNamed ? (kept?.text ?? "") : readDraft(current);
  showHeading(new URLSearchParams(values));
  listOwnQueries();
  document.querySelector("nav [aria-current]")?.scrollIntoView({ block: "nearest" });
  show(kept?.answer);
  kept?.scrolled.forEach(([left, top], at) => scrolling[at].scrollTo(left, top));
  if (isNamed && !answer) return void run();
  if (current !== name) {
    if (name !== "own") complain(`No query is named ${name}.`);
    remember();
    editor.view.focus();
  }
  void checkBuild();
  void listConcepts();
}

async function start() {
  /** @type {[NamedQuery[], typeof vocabulary]} */
  const [queries, terms] = await Promise.all([
    request("queries").then((response) => response.json()),
    request("terms").then((response) => response.json()),
  ]);
  namedQueries = new Map(queries.map((query) => [query.name, query]));
  const links = queries.map(({ name, summary }) => queryLink(name, name, summary));
  byId("queries", HTMLElement).replaceChildren(...links);
  listTerms((vocabulary = terms));
  addEventListener("popstate", open);
  addEventListener("beforeunload", (event) => {
    remember();
    if (!byId("unstored", HTMLElement).hidden) event.preventDefault();
  });
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")) remember();
  });
  open();
}

byId("form", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  void run();
});
parameters.addEventListener("input", () => {
  stop();
  needsBinding = true;
  showStatus();
});
parameters.addEventListener("change", remember);
stopButton.addEventListener("click", () => {
  stop();
  statusLine.textContent = "Stopped";
});
saveButton.addEventListener("click", () => answer && download(...fileOf(answer)));
byId("save-query", HTMLElement).addEventListener("click", () => download("query.rq", editor.text));
deleteButton.addEventListener("click", deleteQuery);
// Another tab may have changed the user's queries, and this one must not write the old text back.
addEventListener("storage", () => {
  listOwnQueries();
  if (namedQueries.has(current) || readDraft(current) === editor.text) return;
  editor.text = readDraft(current);
  if (answer) showStatus();
});
onTermChosen((name) => editor.insert(name));
start().catch(complain);
