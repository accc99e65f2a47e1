// Layouts that set nodes in columns and name them all: a focus, the red flags, and a path.
// They are made for the map's real size. They show as many rows as fit, and offer the rest.
import { append, roleOf, works } from "../../data.js";
import { count, number } from "../../format.js";
import { CHAINS_SHOWN, countChains } from "../../paths.js";
import { stanceOf, STANCES } from "../../roles.js";
import { mean } from "../../statistics.js";
import { citationLink, flagLink, linksAround } from "../links.js";
import { themeAt, themeNodesOf } from "../nodes.js";

const ROW = 29;
const ONE_LINE_ROW = 18;
const WIDEST_ROW = 52;
const MARGIN = 8;
const NARROW = 560;

/**
 * Rows are set closer together if the first `needed` of the ids would not fit otherwise.
 * The `rest` get no row in any case.
 * @typedef {{heading: string, ink: string, ids: number[], needed?: number, rest?: number[]}} Section
 */

class Columns {
  /** @type {Map<number, Place>} */
  places = new Map();
  /** @type {Caption[]} */
  captions = [];

  /** @param {Size} size */
  constructor(size) {
    this.size = size;
    this.rows = Math.floor((size.height - 2 * MARGIN) / ROW);
    this.closeRows = Math.floor((size.height - 2 * MARGIN) / ONE_LINE_ROW);
  }

  /**
   * Stack sections in one column. Where rows run out, the longest section is cut first.
   * @param {Section[]} sections
   * @param {number} x
   * @param {Place["side"]} side where the labels go
   */
  stack(sections, x, side) {
    const filled = sections.filter(({ ids }) => ids.length);
    const room = this.closeRows - 3 * filled.length + 1;
    /** @type {(section: Section, most: number) => number} */
    const limit = ({ needed = 0 }, most) => Math.max(most, Math.min(needed, room));
    /** @param {number} most */
    const rowsFor = (most) =>
      filled.reduce(
        (sum, own) =>
          sum + 1 + Math.min(own.ids.length + Number(!!own.rest?.length), limit(own, most) + 1),
        0,
      );
    let most = this.rows;
    while (most > 1 && rowsFor(most) > this.rows) most--;
    const step = Math.min(WIDEST_ROW, (this.size.height - 2 * MARGIN) / rowsFor(most));
    let y = (this.size.height - step * (rowsFor(most) + 1)) / 2;
    for (const section of filled) {
      const { heading, ink, ids } = section;
      const kept = ids.length > limit(section, most) + 1 ? ids.slice(0, limit(section, most)) : ids;
      this.captions.push({ text: heading, ink, x, y: (y += step), side });
      for (const id of kept) this.places.set(id, { x, y: (y += step), side, oneLine: step < ROW });
      const rest = [...ids.slice(kept.length), ...(section.rest ?? [])];
      if (rest.length) this.offer(heading, rest, { x, y: (y += step), side });
    }
  }

  /**
   * Write "and 4 more", which opens a list of the nodes that have no room.
   * @param {string} heading
   * @param {number[]} ids
   * @param {Place} place
   */
  offer(heading, ids, place) {
    const text = `and ${number(ids.length)} more`;
    this.captions.push({ text, ink: "accent", more: { heading, ids }, ...place });
  }

  /**
   * @param {Link[]} links
   * @returns {Layout}
   */
  finish(links) {
    const { size, places, captions } = this;
    const shown = [...places.keys()];
    return {
      size,
      placeOf: (id) => places.get(id),
      named: shown,
      shown,
      captions,
      inColumns: true,
      linksAmong: () => links,
    };
  }
}

/**
 * @param {number[]} listed
 * @param {number[]} all
 * @param {string} noun
 */
function someOf(listed, all, noun) {
  const part = listed.length < all.length ? `${number(listed.length)} of ` : "";
  return part + count(all.length, noun);
}

/**
 * A work between its citers, grouped by stance, and its references and themes.
 * @param {Neighbours} around
 * @param {number[]} ids the list, in order
 * @param {Size} size
 */
export function focusLayout(around, ids, size) {
  const { centre, citing, cited, flagged } = around;
  /** @param {number[]} side */
  const listed = (side) => {
    const members = new Set(side);
    return ids.filter((id) => members.has(id));
  };
  /** @type {(verb: string, ink: string, all: number[], noun: string) => Section} */
  const section = (verb, ink, all, noun) => {
    const ids = listed(all);
    return { heading: `${verb} ${someOf(ids, all, noun)}`, ink, ids };
  };
  const isTheme = Boolean(themeAt(centre));
  const left = isTheme
    ? [section("Raised on", "flag", flagged, "paper")]
    : Object.entries(STANCES).map(([stance, { citers }]) => {
        const own = citing.filter((id) => stanceOf(roleOf(id, centre)) === stance);
        const verb = own.length === citing.length && stance === "unexplained" ? "Cited by" : citers;
        return section(verb, `link-${stance}`, own, "paper");
      });
  // A node has one place, so a work that both cites and is cited stays among the citers.
  const references = section("Cites", "link-reference", cited, "work");
  references.ids = references.ids.filter((id) => !citing.includes(id));
  const right = [
    references,
    { heading: "Red flags", ink: "flag", ids: isTheme ? [] : flagged, needed: flagged.length },
  ];

  const [hasLeft, hasRight] = [left, right].map((side) => side.some(({ ids }) => ids.length));
  const inner = size.width < NARROW ? 0.35 : 0.32;
  const [leftX, centreX, rightX] =
    hasLeft === hasRight ? [inner, 0.5, 1 - inner] : hasLeft ? [0.5, 0.8, 0] : [0, 0.2, 0.5];
  const columns = new Columns(size);
  columns.places.set(centre, { x: centreX * size.width, y: size.height / 2 });
  columns.stack(left, leftX * size.width, -1);
  columns.stack(right, rightX * size.width, 1);
  return columns.finish(linksAround(around));
}

/**
 * Order both sides so that linked nodes lie level and links seldom cross (the barycentre method).
 * @param {number[]} papers
 * @param {number[]} themes
 */
function untangle(papers, themes) {
  for (let pass = 0; pass < 6; pass++) {
    /** @param {number} paper */
    const level = (paper) => mean(themeNodesOf(paper).map((theme) => themes.indexOf(theme)));
    papers.sort((a, b) => level(a) - level(b));
    const levels = new Map(
      themes.map((theme) => {
        const rows = papers.flatMap((id, row) => (themeNodesOf(id).includes(theme) ? row : []));
        return [theme, rows.length ? mean(rows) : papers.length];
      }),
    );
    themes.sort((a, b) => (levels.get(a) ?? 0) - (levels.get(b) ?? 0));
  }
}

/**
 * The first papers, as many as leave a row for every one of their themes.
 * @param {number[]} papers
 * @param {number} rows
 */
function withRoomForThemes(papers, rows) {
  const themes = new Set();
  const end = papers.findIndex((id) => {
    for (const theme of themeNodesOf(id)) themes.add(theme);
    return themes.size > rows;
  });
  return end < 0 ? papers : papers.slice(0, Math.max(end, 1));
}

/**
 * The list's first flagged papers, linked to their themes. A selected theme shows its own papers.
 * @param {Neighbours | undefined} around
 * @param {number[]} ids the list, in order
 * @param {Size} size
 */
export function flagsLayout(around, ids, size) {
  const columns = new Columns(size);
  /** @type {Map<number, number[]>} */
  const papersOf = new Map();
  for (const id of ids) for (const theme of themeNodesOf(id)) append(papersOf, theme, id);
  const flagged = ids.filter((id) => works[id].themes);
  const centre = around?.centre ?? -1;
  const first = flagged.slice(0, columns.rows - 1);
  const own = works[centre]?.themes ? [centre] : [];
  const wanted = [...new Set([...own, ...(papersOf.get(centre) ?? []), ...first])];
  const all = [...new Set([...wanted, ...flagged])];
  const mostPapers = columns.rows - (all.length < columns.rows ? 1 : 2);
  const papers = withRoomForThemes(wanted.slice(0, Math.max(mostPapers, 1)), columns.closeRows - 2);
  const themes = [...new Set(papers.flatMap(themeNodesOf))];
  untangle(papers, themes);
  const otherThemes = [...papersOf.keys()].filter((theme) => !themes.includes(theme));
  const otherPapers = all.filter((id) => !papers.includes(id));

  const [left, right] = size.width < NARROW ? [0.38, 0.66] : [0.33, 0.74];
  const heading = count(all.length, "flagged paper");
  const paperRows = { heading, ink: "muted", ids: papers, rest: otherPapers };
  const themeRows = { heading: "Red-flag themes", ink: "flag", ids: [...themes, ...otherThemes] };
  columns.stack([paperRows], left * size.width, -1);
  columns.stack([{ ...themeRows, needed: themes.length }], right * size.width, 1);
  return columns.finish(papers.flatMap((id) => themeNodesOf(id).map((to) => flagLink(id, to))));
}

/**
 * Chains run down the map, from citing to cited. Without one, the two works stand between the
 * papers that cite both and the works that both cite.
 * @param {Connection} connection
 * @param {Size} size
 */
export function pathLayout({ ends, chains: every, citers, references }, size) {
  const most = Math.max(2, Math.floor(size.width / 140));
  const [above, below] = [citers.slice(0, most), references.slice(0, most)];
  const chains = every.slice(0, CHAINS_SHOWN);
  const levels = chains.length
    ? chains[0].map((_, step) => [...new Set(chains.map((chain) => chain[step]))])
    : [above, ends, below].filter((level) => level.length);
  const columns = new Columns(size);
  levels.forEach((level, row) =>
    level.forEach((id, at) => {
      const x = (size.width * (at + 0.5)) / level.length;
      columns.places.set(id, { x, y: (size.height * (row + 0.5)) / levels.length });
    }),
  );
  const [top, bottom] = [14, size.height - 14].map((y) => ({ x: size.width / 2, y }));
  if (citers.length > most) columns.offer("Papers that cite both", citers.slice(most), top);
  if (references.length > most)
    columns.offer("Works that both cite", references.slice(most), bottom);
  if (every.length > chains.length) {
    const text = `${chains.length} of ${countChains(every)}; the details list the rest`;
    columns.captions.push({ text, ink: "muted", ...bottom });
  }
  return columns.finish([
    ...chains.flatMap((chain) => chain.slice(1).map((to, at) => citationLink(chain[at], to))),
    ...above.flatMap((id) => ends.map((end) => citationLink(id, end))),
    ...below.flatMap((id) => ends.map((end) => citationLink(end, id))),
  ]);
}
