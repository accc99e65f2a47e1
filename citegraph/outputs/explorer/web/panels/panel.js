// The side panel: it opens on the selected work or theme, and looks after the keyboard's focus.
import { findWork, themes } from "../data.js";
import { afterFrame, byId, fill } from "../dom.js";
import { currentConnection } from "../paths.js";
import { FILTER_LINKS, go, hasPanel, select, view, watch } from "../view.js";
import { comparisonPanel } from "./comparison.js";
import { note, title } from "./parts.js";
import { pathPanel } from "./path.js";
import { themePanel } from "./theme.js";
import { workPanel } from "./work.js";

const panel = byId("panel");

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

/** @param {boolean} takeFocus false while the reader is busy with the filters */
async function render(takeFocus) {
  const own = ++turn;
  if (!hasPanel()) return close();
  if (!panel.contains(document.activeElement)) opener = document.activeElement;
  // Opening at once tells the map how much room is left before it is drawn again.
  if (panel.hidden) fill(byId("panel-body"));
  panel.hidden = false;
  const { kind, actions, body, later } = await content();
  if (own !== turn) return;
  fill(byId("panel-kind"), kind);
  fill(byId("panel-actions"), actions);
  fill(byId("panel-body"), body).scrollTop = 0;
  if (takeFocus) byId("panel-title").focus({ preventScroll: true });
  if (!later) return;
  await afterFrame();
  const rest = own === turn ? await later() : [];
  if (own === turn) byId("panel-body").append(...rest.flatMap((part) => part || []));
}

export function startPanel() {
  byId("panel-close").addEventListener("click", () => select());
  byId("panel-body").addEventListener("click", ({ target }) => {
    if (view.folded && target === byId("panel-title")) go({ folded: "" });
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.defaultPrevented && !panel.hidden) select();
  });
  watch(FILTER_LINKS, () => view.compare && render(false));
  watch(["work", "flag", "path", "compare", "within"], () => render(true));
  watch(["focus"], () => {
    document.getElementById("focus")?.setAttribute("aria-pressed", String(Boolean(view.focus)));
  });
}
