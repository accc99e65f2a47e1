// The user's own queries, which the browser keeps. Each has a key, so two tabs lose none.

const PREFIX = "citegraph-query-1:";
const LONGEST_NAME = 80;

/**
 * What the browser refused to store, which lasts until the page is closed.
 * @type {Map<string, string>}
 */
const unstored = new Map();

/** @returns {Record<string, string>} */
function stored() {
  try {
    return localStorage;
  } catch {
    return {}; // the user has turned storage off
  }
}

/** An id that sorts after every earlier one. */
export function newDraftId() {
  return `own-${Date.now()}`;
}

/** @param {string} id */
export function readDraft(id) {
  return unstored.get(id) ?? stored()[PREFIX + id] ?? "";
}

/**
 * An empty text deletes the query. Returns whether the browser has stored it.
 * @param {string} id
 * @param {string} text
 */
export function writeDraft(id, text) {
  try {
    if (text) localStorage.setItem(PREFIX + id, text);
    else localStorage.removeItem(PREFIX + id);
    unstored.delete(id);
    return true;
  } catch {
    unstored.set(id, text);
    return false;
  }
}

/** The newest first. */
export function draftIds() {
  const keys = Object.keys(stored()).filter((key) => key.startsWith(PREFIX));
  const ids = new Set([...keys.map((key) => key.slice(PREFIX.length)), ...unstored.keys()]);
  return [...ids].filter(readDraft).sort().reverse();
}

/**
 * A query is named by its opening comment, or else by its first words.
 * @param {string} id
 */
export function describeDraft(id) {
  const text = readDraft(id).trim();
  const name = (/^#+[ \t]*(\S.*)/.exec(text)?.[1] ?? text.slice(0, 500)).replace(/\s+/g, " ");
  const begun = new Date(Number(id.slice("own-".length)));
  return {
    name: name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}…` : name,
    begun: begun.toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" }),
  };
}
