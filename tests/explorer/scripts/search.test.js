import assert from "node:assert/strict";
import { test } from "node:test";
import { load, openWorks } from "./page.js";

const WORKS = [
  {
    work: "otters",
    title: "Otter: Tool Use in River Mammals",
    cited_by: 9,
    arxiv_id: "2401.00001",
  },
  { work: "otters-2", title: "Otter 2: More Tools for Rivers", cited_by: 5 },
  { work: "kelp", title: "Seasons of the Kelp Forest", cited_by: 4, doi: "10.5555/kelp" },
  { work: "tides", title: "Naïve Tide Tables", cited_by: 3, authors: ["Ida Müller"], year: 2021 },
  { work: "seals", title: "HarbourQA", cited_by: 2, spellings: ["Questions about Seals"] },
  { work: "urchins", title: "Urchins in the Kelp Forest", cited_by: 1, aliases: ["title:0ld"] },
];
openWorks(WORKS);
const { search } = await load("search.js");
const keys = (query) => search(query).found.map((id) => WORKS[id].work);

for (const [kind, query, expected] of [
  ["a name before a colon", "OTTER", ["otters", "otters-2"]],
  ["a version", "otter2", ["otters-2"]],
  ["a phrase, the more cited first", "kelp forest", ["kelp", "urchins"]],
  ["words in another order", "forest urchins", ["urchins"]],
  ["a begun word", "urch", ["urchins"]],
  ["words written apart", "harbour qa", ["seals"]],
  ["another spelling of the title", "about seals", ["seals"]],
  ["letters without accents", "naive tide", ["tides"]],
  ["an author and a year", "muller et al. 2021", ["tides"]],
  ["a slip", "seasnos of the kelp", ["kelp"]],
  ["an arXiv link", "https://arxiv.org/pdf/2401.00001v2.pdf", ["otters"]],
  ["a DOI link", "https://doi.org/10.5555%2FKELP", ["kelp"]],
  ["an earlier key", "title:0ld", ["urchins"]],
]) {
  test(`search takes ${kind}`, () => {
    assert.deepEqual(keys(query), expected);
    assert.ok(!search(query).approximate);
  });
}

test("another number or id is never an exact match", () => {
  assert.ok(search("otter 3").approximate);
  assert.deepEqual(keys("2401.00002"), []);
});

test("text that fits nothing finds nothing", () => {
  for (const query of ["xylophone", "(((", "%"]) assert.deepEqual(keys(query), []);
});
