// What the reader is looking at. It lives in the URL fragment, so Back and shared links work.
import { FILTERS } from "./selection.js";

/** @type {Record<string, string>} */
export const NO_FILTERS = Object.fromEntries(FILTERS.map(({ link }) => [link, ""]));
export const FILTER_LINKS = Object.keys(NO_FILTERS);

/** @type {View} */
export const DEFAULT_VIEW = {
  tab: "map",
  q: "",
  ...NO_FILTERS,
  by: "", // with none, a search ranks by fit, and the list by the first measure
  layout: "network",
  colour: "community",
  work: "",
  flag: "",
  focus: "", // "1" keeps the neighbours that pass the filters and the search, and "all" every one
  path: "",
  compare: "",
  within: "",
  at: "",
  // On a phone: whether the list takes the map's place, and whether the panel is folded down.
  pane: "",
  folded: "",
};

const NAMES = Object.keys(DEFAULT_VIEW);

function fromAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const read = { ...DEFAULT_VIEW };
  for (const name of NAMES) {
    const value = name in NO_FILTERS ? given.getAll(name).join() : given.get(name);
    read[name] = value || read[name];
  }
  return read;
}

/** The current view. Change it with `go`. */
export const view = fromAddress();

/** @param {Partial<View>} change */
function addressOf(change) {
  const next = /** @type {View} */ ({ ...view, ...change });
  const changed = NAMES.filter((name) => next[name] !== DEFAULT_VIEW[name]);
  const query = new URLSearchParams(changed.map((name) => [name, next[name]]));
  return `#${String(query).replace(/%3A|%2F|%2C/g, decodeURIComponent)}`;
}

/** @type {{names: (keyof View)[], react: () => void}[]} */
const watchers = [];

/**
 * Run now, and again whenever one of these parts of the view changes.
 * @param {(keyof View)[]} names
 * @param {() => void} react
 */
export function watch(names, react) {
  watchers.push({ names, react });
  react();
}

/** Whether the view was reached by Back, Forward or a link, and not by a control. */
export const arrival = { byAddress: false };

/**
 * @param {View} next
 * @param {boolean} byAddress
 */
function show(next, byAddress) {
  arrival.byAddress = byAddress;
  const changed = NAMES.filter((name) => next[name] !== view[name]);
  Object.assign(view, next);
  for (const { names, react } of watchers) {
    if (names.some((name) => changed.includes(name))) react();
  }
}

/**
 * @param {Partial<View>} change
 * @param {boolean} passing a step, such as one keystroke, that Back need not return to
 */
export function go(change, passing = false) {
  const address = addressOf(change);
  if (address === addressOf({})) return;
  history[passing ? "replaceState" : "pushState"](null, "", address);
  show(/** @type {View} */ ({ ...view, ...change }), false);
}

export const PHONE = matchMedia("(max-width: 760px)");
export const NO_PANEL = { work: "", flag: "", path: "", compare: "", within: "", folded: "" };

export function hasPanel() {
  return Boolean(view.work || view.flag || view.compare);
}

/**
 * Select a work, or nothing. In a focus, the map moves on with the reader.
 * @param {Work} [work]
 * @param {Partial<View>} [also]
 */
export function select(work, also) {
  const moved = (view.focus || view.path) && { at: "", focus: work ? view.focus : "" };
  go({ ...NO_PANEL, work: work?.key ?? "", ...moved, ...also });
}

/**
 * @param {string} flag a theme's id
 * @param {Partial<View>} [also]
 */
export function selectTheme(flag, also) {
  go({ ...NO_PANEL, flag, ...((view.focus || view.path) && { at: "" }), ...also });
}

/**
 * On a phone, the change that brings the list or the map into sight.
 * @param {"list" | "map"} pane
 * @returns {Partial<View>}
 */
export function inSight(pane) {
  return { tab: "map", ...(PHONE.matches && { pane, folded: "1" }) };
}

/**
 * List the works that pass these filters and no others.
 * @param {Partial<View>} filters
 */
export function listOnly(filters) {
  go({ ...NO_FILTERS, ...NO_PANEL, ...inSight("list"), q: "", focus: "", at: "", ...filters });
}

addEventListener("hashchange", () => show(fromAddress(), true));
