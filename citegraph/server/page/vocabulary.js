// The list of terms beside the editor.

import { byId, create, withCode } from "./dom.js";

/** @typedef {{ name: string, group: string, meaning: string, range: string }} Term */

const search = byId("find-term", HTMLInputElement);
const list = byId("terms", HTMLElement);

/** @type {Term[]} */
let terms = [];

export function knownTerms() {
  return terms;
}

/** @param {Term[]} all */
export function listTerms(all) {
  terms = all;
  render();
}

/** @param {(name: string) => void} listener */
export function onTermChosen(listener) {
  list.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) listener(target.value);
  });
}

/** @param {Term} term */
function item({ name, meaning, range }) {
  const button = create("button", { value: name, title: "Write it into the query" }, name);
  const words = create("small", {}, ...withCode(meaning), range ? ` (${range})` : "");
  return create("li", {}, button, words);
}

function render() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const found = terms.filter(({ name, meaning }) =>
    words.every((word) => `${name} ${meaning}`.toLowerCase().includes(word)),
  );
  const groups = [...new Set(found.map((term) => term.group))].map((group, at) => {
    const members = found.filter((term) => term.group === group);
    const summary = create("summary", {}, group, " ", create("small", {}, `${members.length}`));
    const items = create("ul", {}, ...members.map(item));
    return create("details", { open: at === 0 || words.length > 0 }, summary, items);
  });
  list.replaceChildren(...(groups.length ? groups : ["No term has those words."]));
}

search.addEventListener("input", render);
