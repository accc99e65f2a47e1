// What the build put in the page: an index that loads at once, and details decoded on demand.
import { byId } from "./dom.js";

/** @param {string} name of a block of zlib-compressed JSON in base64 */
async function unpack(name) {
  const binary = atob(byId(`data-${name}`).textContent ?? "");
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  const stream = new DecompressionStream("deflate");
  const writer = stream.writable.getWriter();
  writer.write(bytes);
  writer.close();
  return new Response(stream.readable).json();
}

/** @type {Index} */
export const index = await unpack("index");

/** A build may also rest on a review's tables, library and papers, which nobody has scanned. */
export const ONLY_SCANS = index.wording?.records === "scans";
export const PAPER = "included paper";

/** A work reads its fields from the index's columns, so that loading copies nothing. */
class Row {
  /** @param {number} id */
  constructor(id) {
    this.id = id;
  }
}
for (const [name, column] of Object.entries({ ...index.columns, key: index.columns.work })) {
  Object.defineProperty(Row.prototype, name, {
    get() {
      return column[this.id] ?? undefined;
    },
  });
}

/** The most cited come first. A work's place here is its id, and themes follow on from them. */
export const works = index.columns.work.map((_, id) => /** @type {Work} */ (new Row(id)));
export const themes = new Map(index.themes.map((theme) => [theme.id, theme]));
export const topics = new Map(index.topics.map((topic) => [topic.id, topic]));

/** @type {Map<number, number[]>} */
const citers = new Map();
/** @type {Map<string, number[]>} */
const flagged = new Map();
works.forEach((work, id) => {
  for (const cited of work.cites ?? []) append(citers, cited, id);
  for (const theme of work.themes ?? []) append(flagged, theme, id);
});

/**
 * @template K, V
 * @param {Map<K, V[]>} groups
 * @param {K} key
 * @param {V} value
 */
export function append(groups, key, value) {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

/** @param {number} id */
export function citersOf(id) {
  return citers.get(id) ?? [];
}

/** @param {number} id */
export function citedBy(id) {
  return works[id]?.cites ?? [];
}

/**
 * Why one work cites another. It is empty if the scan gives no note.
 * @param {number} citing
 * @param {number} cited
 */
export function roleOf(citing, cited) {
  return index.roles[works[citing].roles?.[citedBy(citing).indexOf(cited)] ?? 0];
}

/** @param {string} theme */
export function papersWith(theme) {
  return flagged.get(theme) ?? [];
}

/**
 * Whether any of these works has a list of red flags, if only an empty one.
 * @param {Work[]} some
 */
export function flagsAreKnown(some = works) {
  return some.some((work) => work.scanned && !work.lacks_flags);
}

/** @param {string} theme */
export function themeLabel(theme) {
  return themes.get(theme)?.label ?? theme;
}

/** @param {string} topic */
export function topicLabel(topic) {
  return topics.get(topic)?.label ?? topic;
}

/**
 * A work's id, or -1. An earlier key still finds it, so old links outlive a rebuild.
 * @param {string} key
 */
export function findWork(key) {
  if (!key) return -1;
  const id = index.columns.work.indexOf(key);
  return id >= 0 ? id : works.findIndex((work) => work.aliases?.includes(key));
}

// The other blocks follow this script in the file, so they may not have been read yet.
const fileIsRead = new Promise((done) => {
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", done);
  else done(undefined);
});

/** @type {Map<string, Promise<any>>} */
const blocks = new Map();

/**
 * A block of data, which is unpacked when it is first asked for.
 * @param {string} name
 */
export function block(name) {
  const unpacked = blocks.get(name) ?? fileIsRead.then(() => unpack(name));
  blocks.set(name, unpacked);
  return unpacked;
}

/**
 * @param {number} id
 * @returns {Promise<Details>}
 */
export async function detailsOf(id) {
  /** @type {number[]} the first work of each block of details */
  const starts = await block("starts");
  const chunk = starts.findLastIndex((start) => start <= id);
  return (await block(`details-${chunk}`))[id - starts[chunk]];
}
