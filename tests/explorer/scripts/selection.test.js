import assert from "node:assert/strict";
import { test } from "node:test";
import { load, openWorks } from "./page.js";

// B uses A, C disputes A and uses B, and D cites A with no note. A has no scan.
const WORKS = [
  { work: "A,1", cited_by: 3, aliases: ["old"] },
  { work: "B", cited_by: 1, cites: [0], roles: [1] },
  { work: "C", cited_by: 0, cites: [0, 1], roles: [2, 1] },
  { work: "D", cited_by: 0, cites: [0], roles: [0] },
];
const trait = (kinds, unknown, choices = []) => ({ kinds, places: [0, 1, 2, 3], unknown, choices });
const THEMES = [{ id: "data" }, { id: "leak", parent: "data" }, { id: "hype" }];
openWorks(WORKS, {
  roles: ["", "uses", "disputes"],
  lists: [{ id: "queue", works: [0] }],
  absent_citers: [],
  filters: [
    ["year", "year", "in-span"],
    ["from", "year", "at-least"],
    ["to", "year", "at-most"],
    ["theme", "theme", "any"],
    ["not-theme", "theme", "none"],
    ["cites", "cites", "any"],
    ["min", "cited_by", "at-least"],
    ["role", "role", "any"],
  ].map(([link, trait, rule]) => ({ link, trait, rule })),
  traits: {
    year: trait([["2020"], ["2022"], null, ["2024"]], "of unknown year"),
    theme: trait([null, ["leak", "data", "hype"], ["hype"], []], "with no flags", THEMES),
    ...Object.fromEntries(["cites", "cited_by", "role"].map((name) => [name, trait([])])),
  },
});
const { citationCounts, selectWorks, themesInFilters, undecidedBy } = await load("selection.js");
const chosen = (link) => Object.fromEntries(new URLSearchParams(link));

for (const [link, expected] of Object.entries({
  "": "ABCD",
  "from=2022": "BD",
  "to=2022": "AB",
  "year=2020,2023-": "AD",
  "theme=data": "B",
  "theme=leak,hype": "BC",
  "theme=hype&also=leak": "B",
  "theme=unheard-of": "",
  "not-theme=leak": "CD",
  "not-theme=leak,hype": "D",
  "min=2": "A",
  "role=uses": "AB",
  "role=disputes": "A",
  "role=uses&min=2": "",
  "role=uses,disputes&min=2": "A",
  "cites=A,1": "BCD",
  "cites=old&role=uses": "B",
  "cites=A,1,B&role=uses": "BC",
  "cites=gone": "",
  "list=queue": "A",
})) {
  test(`the link #${link} keeps ${expected || "nothing"}`, () => {
    const kept = selectWorks(chosen(link)).map((id) => WORKS[id].work[0]);
    assert.equal(kept.join(""), expected);
  });
}

test("a role counts only its own citations", () => {
  assert.deepEqual(citationCounts({ role: "uses" }), [1, 1, 0, 0]);
});

test("a paper of which a filter can say nothing has its reason", () => {
  const reasons = (link) => [1, 2, 3].map(undecidedBy(chosen(link)));
  assert.deepEqual(reasons("from=2023"), ["", "of unknown year", ""]);
  assert.deepEqual(reasons("cites=old&role=uses"), ["", "", "citing the work with no note"]);
  assert.deepEqual(reasons("cites=B"), ["that is the cited work", "", ""]);
});

test("a group of themes brings those under it", () => {
  assert.deepEqual([...themesInFilters({ "not-theme": "data" })], ["data", "leak"]);
});
