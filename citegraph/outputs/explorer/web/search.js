// Search as people type. It ranks as answers/choosing/search.py does, so `show` finds the same work.
import { findWork, works } from "./data.js";
import { foldWords } from "./folding.js";
import { byIdentifier, byLink } from "./identifiers.js";
import { Letters } from "./letters.js";

/** How closely a work fits. Its score is this times one more than its citing papers. */
const FIT = {
  longTitle: 1e12,
  author: 1e6,
  title: 64,
  name: 48,
  start: 24,
  phrase: 12,
  begunStart: 8,
  words: 4,
  begunWords: 2,
  credits: 1,
};
const LONG_TITLE = 16;
const MOST_WORDS = 40;
const MOST_CORRECTIONS = 32;
const MOST_KNOWN_WORDS_CHANGED = 2;
const AROUND_NAMES = new Set(["et", "al", "by", "and"]);

/** @typedef {{id: number, title: Letters, name: string, credits: string, credited: Letters}} Entry */

/** @type {Entry[]} one for each spelling of each work */
const entries = [];
/** @type {Set<string>} */
const vocabulary = new Set();
/** @type {number[]} where each work's entries begin */
const starts = [];
let indexed = 0;

/** @param {number} end */
function indexUpTo(end) {
  for (; indexed < Math.min(end, works.length); indexed++) {
    const { id, title, authors = [], spellings = [], year = "" } = works[indexed];
    const credits = foldWords(`${authors.join(" ")} ${year}`);
    starts.push(entries.length);
    for (const written of [title, ...spellings]) {
      const words = foldWords(written);
      const name = written.includes(":") ? foldWords(written.split(":")[0]).join("") : "";
      const credited = new Letters([...words, ...credits]);
      entries.push({ id, title: new Letters(words), name, credits: credits.join(""), credited });
      for (const word of credited.words) vocabulary.add(word);
      vocabulary.add(name);
    }
  }
}

/** Index a slice at a time, so that the page answers meanwhile. */
export function prepareSearch() {
  indexUpTo(indexed + 200);
  if (indexed < works.length) setTimeout(prepareSearch);
}

/**
 * A version belongs to the word before it: "Llama 3" is not any title that holds both.
 * @param {string[]} words
 */
function withVersions(words) {
  return words
    .join(" ")
    .replace(/ (?=\d\d?(?: |$))/g, "")
    .split(" ");
}

/** @param {string} name */
function withoutInitials(name) {
  return foldWords(name).filter((word) => word.length > 1);
}

/**
 * Middle names may be left out, but not the first: "AI safety" is no "Center for AI Safety".
 * @param {string} author
 * @param {string[]} name
 */
function isCalled(author, name) {
  if (foldWords(author).sort().join() === name.toSorted().join()) return true;
  const [own, given] = [author, name.join(" ")].map(withoutInitials);
  if (own.length < 2) return false;
  const hasEnds = given.includes(own[0]) && given.includes(own[own.length - 1]);
  return own.join("") === given.join("") || (hasEnds && given.every((word) => own.includes(word)));
}

/**
 * The authors whom the words name beside the title and year: none, any one, or several if each
 * one's surname is among them. It is undefined if the words do not fit.
 * @param {Entry} entry
 * @param {string[]} named
 */
function creditedBy({ id, title }, named) {
  const { authors = [], year = "" } = works[id];
  const several = authors.filter((author) =>
    named.includes(withoutInitials(author.split(",")[0]).at(-1) ?? ""),
  );
  return [[], ...[...several, ...authors].map((author) => [author]), several].find((some) =>
    new Letters([...title.words, ...foldWords(`${some.join(" ")} ${year}`)]).holdsAll(named),
  );
}

/** One way to read what was typed. */
class Reading {
  /** @param {string[]} words */
  constructor(words) {
    this.joined = words.join("");
    this.typed = withVersions(words);
    this.named = this.typed.filter((word) => !AROUND_NAMES.has(word));
  }

  /** @param {Entry} entry */
  fitOfTitle({ title, name }) {
    const { joined, typed } = this;
    if (title.joined === joined) return joined.length < LONG_TITLE ? FIT.title : FIT.longTitle;
    if (name === joined) return FIT.name;
    const atStart = title.holdsAt(joined, 0);
    if (atStart === 2) return FIT.start;
    if (title.holds(joined) === 2) return FIT.phrase;
    if (atStart) return FIT.begunStart;
    return [0, FIT.begunWords, FIT.words][title.holdsAll(typed)];
  }

  /** @param {Entry} entry */
  authorCalledSo({ id, credits }) {
    if (this.named.length < 2) return undefined;
    const { authors = [], year } = works[id];
    const name = this.named.filter((word) => word !== String(year));
    const mayBe =
      name.length > 1 && name.every((word) => word.length < 2 || credits.includes(word));
    return mayBe ? authors.find((author) => isCalled(author, name)) : undefined;
  }

  /** @param {Entry} entry */
  fitOf(entry) {
    const { named } = this;
    for (const word of named) if (!entry.credited.joined.includes(word)) return 0;
    const fit = this.fitOfTitle(entry);
    if (fit < FIT.title && this.authorCalledSo(entry)) return FIT.author;
    if (fit || !named.length || !entry.credited.holdsAll(named)) return fit;
    // One word can name only one author, and to learn which would slow the first keystrokes.
    return named.length === 1 || creditedBy(entry, named) ? FIT.credits : 0;
  }

  /** @param {Entry} entry */
  authorsOf(entry) {
    const author = this.authorCalledSo(entry);
    return author ? [author] : creditedBy(entry, this.named);
  }
}

/**
 * The works that any of the tests gives a fit, the best first, and each one's fit.
 * @param {((entry: Entry) => number)[]} tests
 */
function ranked(tests) {
  const fits = new Float64Array(works.length);
  /** @type {number[]} */
  const found = [];
  for (const test of tests) {
    entries.forEach((entry) => {
      const fit = test(entry);
      if (!fit) return;
      if (!fits[entry.id]) found.push(entry.id);
      fits[entry.id] = Math.max(fits[entry.id], fit);
    });
  }
  const scores = new Float64Array(works.length);
  for (const id of found) scores[id] = fits[id] * (works[id].cited_by + 1);
  return { found: found.sort((a, b) => scores[b] - scores[a] || a - b), fits };
}

/**
 * Whether one letter added, lost, changed or swapped turns what was typed into the word.
 * A letter added in front makes another word, as in "atypical".
 * @param {string} typed
 * @param {string} word
 */
function isSlip(typed, word) {
  const longer = word.length - typed.length;
  if (Math.abs(longer) > 1 || word.length < 5 || word === typed) return false;
  let at = 0;
  while (typed[at] === word[at]) at++;
  if (longer)
    return at > 0 && typed.slice(at + Number(longer < 0)) === word.slice(at + Number(longer > 0));
  const swapped = typed[at] === word[at + 1] && typed[at + 1] === word[at];
  return typed.slice(at + (swapped ? 2 : 1)) === word.slice(at + (swapped ? 2 : 1));
}

/** @type {Map<string, string[]>} Each keystroke asks again about the words before it. */
const slips = new Map();

/**
 * The words one slip away.
 * @param {string} typed
 */
function meant(typed) {
  if (!/^\p{L}{4,}$/u.test(typed)) return [];
  const near =
    slips.get(typed) ??
    [...vocabulary].filter((word) => isSlip(typed, word) && /^\p{L}+$/u.test(word)).sort();
  slips.set(typed, near);
  return near;
}

/**
 * The words as they may have been meant. A word that some work has may be a slip too, as
 * "optimisation" is for "optimization". At most half of the words are `changed` in that way.
 * @param {string[]} words
 */
function corrections(words) {
  const parts = words.flatMap((word) => word.match(/\d+|\D+/g) ?? []);
  const mostChanged = Math.min(Math.max(1, parts.length >> 1), MOST_KNOWN_WORDS_CHANGED);
  let ways = [{ words: /** @type {string[]} */ ([]), changed: 0, holding: entries }];
  for (const part of parts) {
    const isKnown = entries.some(({ credited }) => credited.joined.includes(part));
    const choices = [part, ...meant(part)];
    ways = ways
      .flatMap((way) =>
        choices.flatMap((word) => {
          const changed = way.changed + Number(isKnown && word !== part);
          if (changed > mostChanged) return [];
          const holding = AROUND_NAMES.has(word)
            ? way.holding
            : way.holding.filter(({ credited }) => credited.joined.includes(word));
          return holding.length ? { words: [...way.words, word], changed, holding } : [];
        }),
      )
      .sort((a, b) => a.changed - b.changed)
      .slice(0, MOST_CORRECTIONS);
    if (!ways.length) break;
  }
  return ways.filter((way) => way.words.join() !== parts.join());
}

/**
 * Sets of ways to read the query, the most literal first.
 * @param {string} query
 * @param {string[]} words
 */
function* attempts(query, words) {
  yield [words];
  const ways = corrections(words);
  for (let changed = 0; changed <= MOST_KNOWN_WORDS_CHANGED; changed++) {
    yield ways.filter((way) => way.changed === changed).map((way) => way.words);
  }
  const withoutNotes = foldWords(query.replace(/\([^()]*\)|\[[^[\]]*\]/g, " "));
  if (withoutNotes.length && withoutNotes.length < words.length) yield [withoutNotes];
}

/**
 * What to offer when nothing fits: titles within the text, or with most of its words.
 * @param {string[]} words
 */
function closest(words) {
  const joined = words.join("");
  return ranked([
    ({ title, credited }) => {
      if (title.joined.length >= LONG_TITLE && joined.includes(title.joined)) return FIT.longTitle;
      const held = words.filter((word) => word.length > 2 && credited.joined.includes(word));
      const share = held.join("").length / joined.length;
      return share >= 0.5 && (words.length > 2 || share === 1) ? 1000 ** (4 * share - 2) : 0;
    },
  ]).found;
}

/**
 * @param {string[][]} ways to read the query
 * @returns {Search}
 */
function searchAs(ways) {
  const readings = ways.map((words) => new Reading(words));
  const { found, fits } = ranked(readings.map((reading) => (entry) => reading.fitOf(entry)));
  /** @param {number} id */
  const authorsOf = (id) => {
    if (fits[id] !== FIT.author && fits[id] !== FIT.credits) return [];
    const own = entries.slice(starts[id], starts[id + 1]);
    const named = readings.flatMap((reading) =>
      own.filter((entry) => reading.fitOf(entry) === fits[id]).map((e) => reading.authorsOf(e)),
    );
    return named[0] ?? [];
  };
  /** @type {Search["outdoes"]} */
  const outdoes = (id, other) => fits[id] >= FIT.start && fits[id] > fits[other];
  return { found, authorsOf, outdoes };
}

/**
 * @param {string} query
 * @returns {Search}
 */
export function search(query) {
  indexUpTo(works.length);
  const keyed = findWork(query);
  if (keyed >= 0) return { found: [keyed] };
  const withId = byIdentifier(query);
  if (withId) {
    const found = withId(false);
    return found.length ? { found } : { found: withId(true), approximate: true };
  }
  const linked = byLink(query);
  if (linked.length) return { found: linked };
  const words = foldWords(query).slice(0, MOST_WORDS);
  if (!words.length) return { found: works.flatMap((w) => (w.title === query ? w.id : [])) };
  for (const ways of attempts(query, words)) {
    const result = ways.length ? searchAs(ways) : undefined;
    if (result?.found.length) return result;
  }
  return { found: closest(words), approximate: true };
}
