// Start each part of the page. From then on they all follow the view.
import { detailsOf, index, PAPER, works } from "./data.js";
import { afterFrame, byId, fill } from "./dom.js";
import { startFilters } from "./filters.js";
import { count, number } from "./format.js";
import { startList } from "./list.js";
import { startMap } from "./map/map.js";
import { startPanel } from "./panels/panel.js";
import { startPictures } from "./pictures/pictures.js";
import { saveList } from "./save.js";
import { startScheme } from "./scheme.js";
import { prepareSearch } from "./search.js";
import { startTabs } from "./tabs.js";

const IDLE_MS = 50;

function showScope() {
  const { papers, works: all } = index.counts;
  const held = works.length < all ? `the top ${number(works.length)} of ` : "";
  fill(byId("scope"), `${count(papers, PAPER)} · ${held}${count(all, "work")}`);
}

showScope();
startScheme();
startTabs();
startFilters();
startList();
startPanel();
startMap();
startPictures();
byId("save-list").addEventListener("click", saveList);
document.documentElement.dataset.ready = "true";
afterFrame().then(() => {
  setTimeout(prepareSearch, IDLE_MS);
  if (works.length) detailsOf(0); // the leaders' panels are the likeliest to be opened
});
