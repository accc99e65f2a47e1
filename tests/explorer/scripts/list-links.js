// node list-links.js PAGE < links.json: prints the list that each link opens, for test_filters.py.
import { readFileSync } from "node:fs";
import { follow, load, openPacked } from "./page.js";

openPacked(/id="data-index">([^<]*)/.exec(readFileSync(process.argv[2], "utf8"))[1]);
const { works } = await load("data.js");
const { currentMeasure } = await load("measures.js");
const { currentResults } = await load("results.js");

const lists = JSON.parse(readFileSync(0, "utf8")).map((link) => {
  follow(link);
  const { ids, ranks } = currentResults();
  return ids.map((id, at) => [works[id].key, ranks[at], currentMeasure().of(works[id])]);
});
console.log(JSON.stringify(lists));
