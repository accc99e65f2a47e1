// The side panel: it opens on the selected work or theme, and looks after the keyboard's focus.
import { findWork, themes } from "../data.js";
import { afterFrame, byId, fill } from "../dom.js";
import { currentConnection } from "../paths.js";
import { filteredWorks } from "../results.js";
import { activeFilters } from "../selection.js";
import { arrival, FILTER_LINKS, go, hasPanel, select, view, watch } from "../view.js";
import { comparisonPanel } from "./comparison.js";
import { note, title } from "./parts.js";
import { pathPanel } from "./path.js";
import { themePanel } from "./theme.js";
import { workPanel } from "./work.js";

const PANEL_INPUTS = ["work", "flag", "path", "compare", "within"];
const MOST_KEPT = 30;

const panel = byId("panel");
const body = byId("panel-body");

/** @typedef {Panel & {top: number}} Visited Its elements keep what was unfolded in them. */

/** @type {Map<string, Visited>} the latest come last */
const visited = new Map();
/** @type {Visited | undefined} */
let current;
/** @type {Element | null} */
let opener = null;
let turn = 0;

/** @returns {Promise<Panel> | Panel} */
function content() {
  const connection = currentConnection();
  if (connection) return pathPanel(connection);
  const id = findWork(view.work);
  if (id >= 0) return workPanel(id);
  const theme = themes.get(view.flag);
  if (theme) return themePanel(theme);
  if (view.compare) return comparisonPanel();
  return {
    kind: "Not on this page",
    body: [
      title(view.work || view.flag),
      note("The link may be from another build. Try the search."),
    ],
  };
}

function close() {
  if (panel.hidden) return;
  const hadFocus = panel.contains(document.activeElement);
  panel.hidden = true;
  if (!hadFocus) return;
  // What opened the panel may have been drawn anew since, under the same id.
  const same = opener?.isConnected ? opener : document.getElementById(opener?.id ?? "");
  const back = same && same !== document.body ? same : byId("map");
  /** @type {HTMLElement} */ (back).focus({ preventScroll: true });
}

/** A folded or closed panel has no height, and so forgets how far it was scrolled. */
function noteScroll() {
  if (current && !panel.hidden && !view.folded) current.top = body.scrollTop;
}

function restoreScroll() {
  body.scrollTop = current?.top ?? 0;
}

/** The panel as the reader left it, if Back or Forward returns to it, and otherwise a new one. */
async function panelToShow() {
  const filters = view.compare && FILTER_LINKS.map((name) => view[name]);
  const key = JSON.stringify([PANEL_INPUTS.map((name) => view[name]), filters]);
  const shown = (arrival.byAddress && visited.get(key)) || { ...(await content()), top: 0 };
  visited.delete(key);
  visited.set(key, shown);
  if (visited.size > MOST_KEPT) visited.delete([...visited.keys()][0]);
  return shown;
}

function followFilters() {
  const id = view.path ? -1 : findWork(view.work);
  const isFiltered = id >= 0 && activeFilters(view).length > 0;
  byId("panel-outside").hidden = !isFiltered || filteredWorks().includes(id);
  document.getElementById("focus")?.setAttribute("aria-pressed", String(Boolean(view.focus)));
}

/** @param {boolean} takeFocus false while the reader is busy with the filters */
async function render(takeFocus) {
  const own = ++turn;
  noteScroll();
  current = undefined;
  if (!hasPanel()) return close();
  if (!panel.contains(document.activeElement)) opener = document.activeElement;
  // Opening at once tells the map how much room is left before it is drawn again.
  if (panel.hidden) fill(body);
  panel.hidden = false;
  const shown = await panelToShow();
  if (own !== turn) return;
  current = shown;
  fill(byId("panel-kind"), shown.kind);
  fill(byId("panel-actions"), shown.actions);
  fill(body, shown.body);
  followFilters();
  restoreScroll();
  if (takeFocus) byId("panel-title").focus({ preventScroll: true });
  if (!shown.later) return;
  await afterFrame();
  const rest = own === turn ? await shown.later() : [];
  if (own !== turn) return;
  body.append(...rest.flatMap((part) => part || []));
  Object.assign(shown, { body: [shown.body, rest], later: undefined });
}

export function startPanel() {
  byId("panel-close").addEventListener("click", () => select());
  body.addEventListener("click", ({ target }) => {
    if (view.folded && target === byId("panel-title")) go({ folded: "" });
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.defaultPrevented && !panel.hidden) select();
  });
  watch(FILTER_LINKS, () => view.compare && render(false));
  body.addEventListener("scroll", noteScroll);
  watch(PANEL_INPUTS, () => render(true));
  watch(["focus", ...FILTER_LINKS], followFilters);
  watch(["folded"], restoreScroll);
}
