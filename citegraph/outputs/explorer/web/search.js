// Search as people type. It ranks as answers/choosing/search.py does, so `show` finds the same work.
import { findWork, works } from "./data.js";
import { foldWords } from "./folding.js";

/** How closely a work fits. Its score is this times one more than its citing papers. */
const FIT = {
  longTitle: 1e9,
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
const AROUND_NAMES = new Set(["et", "al", "by", "and"]);
const ARXIV_ID =
  /(?:^\W*|(?:arxiv|ar5iv|alphaxiv|papers\/|abs\/)[^\d]{0,24}?)(\d{4}\.\d{4,5}|[a-z-]+\/\d{7})(?!\d)/;
const DOI = /10\.\d{4,9}(?:\.\d+)*\/\S+/;

/** Words run together, so that spaces and hyphens do not matter. */
class Letters {
  /** @param {string[]} words */
  constructor(words) {
    this.words = words;
    this.joined = words.join("");
  }

  /**
   * Whether a word begins or ends at this place.
   * @param {number} at
   */
  isEdge(at) {
    let reached = 0;
    for (let word = 0; reached < at && word < this.words.length; word++) {
      reached += this.words[word].length;
    }
    // Scripts without spaces have no edges to go by.
    return reached === at || this.joined[at] > "\u2e7f" || this.joined[at - 1] > "\u2e7f";
  }

  /**
   * 2 if the run is whole words at this place, 1 if its last word is only begun, and otherwise 0.
   * A number is never only begun: "Llama 3" is not "Llama 30B".
   * @param {string} run
   * @param {number} at
   */
  holdsAt(run, at) {
    if (!this.joined.startsWith(run, at) || !this.isEdge(at)) return 0;
    return this.isEdge(at + run.length) ? 2 : Number(!/\d$/.test(run));
  }

  /** @param {string} run */
  holds(run) {
    let best = 0;
    let at = -1;
    while (best < 2 && (at = this.joined.indexOf(run, at + 1)) >= 0) {
      best = Math.max(best, this.holdsAt(run, at));
    }
    return best;
  }

  /**
   * As `holds`, for words in any order. Neighbours may be one word here, as "truthful qa" is.
   * @param {string[]} typed
   */
  holdsAll(typed) {
    if (typed.length === 1) return this.holds(typed[0]);
    if (!typed.every((word) => this.joined.includes(word))) return 0;
    const reached = [2, ...typed.map(() => 0)];
    for (let end = 1; end <= typed.length; end++) {
      for (let start = Math.max(0, end - 3); start < end; start++) {
        const held = Math.min(reached[start], this.holds(typed.slice(start, end).join("")));
        reached[end] = Math.max(reached[end], held);
      }
    }
    return reached[typed.length];
  }
}

/** @typedef {{id: number, title: Letters, name: string, credited: Letters}} Entry */

/** @type {Entry[]} one for each spelling of each work */
const entries = [];
/** @type {Set<string>} */
const vocabulary = new Set();
let indexed = 0;

/** @param {number} end */
function indexUpTo(end) {
  for (; indexed < Math.min(end, works.length); indexed++) {
    const { id, title, authors = [], spellings = [], year = "" } = works[indexed];
    const credits = foldWords(`${authors.join(" ")} ${year}`);
    for (const written of [title, ...spellings]) {
      const words = foldWords(written);
      const name = written.includes(":") ? foldWords(written.split(":")[0]).join("") : "";
      const credited = new Letters([...words, ...credits]);
      entries.push({ id, title: new Letters(words), name, credited });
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

/**
 * @param {string[]} words
 * @returns {(entry: Entry) => number}
 */
function fitOf(words) {
  const joined = words.join("");
  const typed = withVersions(words);
  const named = typed.filter((word) => !AROUND_NAMES.has(word));
  return ({ title, name, credited }) => {
    if (!named.every((word) => credited.joined.includes(word))) return 0;
    if (title.joined === joined) return joined.length < LONG_TITLE ? FIT.title : FIT.longTitle;
    if (name === joined) return FIT.name;
    const atStart = title.holdsAt(joined, 0);
    if (atStart === 2) return FIT.start;
    if (title.holds(joined) === 2) return FIT.phrase;
    if (atStart) return FIT.begunStart;
    const held = title.holdsAll(typed);
    if (held) return held === 2 ? FIT.words : FIT.begunWords;
    return named.length && credited.holdsAll(named) ? FIT.credits : 0;
  };
}

/**
 * The works that any of the tests gives a fit, the best first.
 * @param {((entry: Entry) => number)[]} tests
 */
function ranked(tests) {
  const scores = new Float64Array(works.length);
  /** @type {number[]} */
  const found = [];
  for (const test of tests) {
    entries.forEach((entry) => {
      const fit = test(entry);
      if (!fit) return;
      if (!scores[entry.id]) found.push(entry.id);
      scores[entry.id] = Math.max(scores[entry.id], fit * (works[entry.id].cited_by + 1));
    });
  }
  return found.sort((a, b) => scores[b] - scores[a] || a - b);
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

/**
 * The words as they may have been meant. Those that no work has are corrected, or else any one.
 * @param {string[]} words
 */
function corrections(words) {
  const parts = words.flatMap((word) => word.match(/\d+|\D+/g) ?? []);
  const known = [...vocabulary];
  /** @param {string} part */
  const meant = (part) =>
    /^\p{L}{4,}$/u.test(part)
      ? known.filter((word) => isSlip(part, word) && /^\p{L}+$/u.test(word)).sort()
      : [];
  const unknown = parts.map((part) => !entries.some((e) => e.credited.joined.includes(part)));
  if (!unknown.includes(true)) {
    const singly = parts.flatMap((part, at) => meant(part).map((word) => parts.with(at, word)));
    return singly.slice(0, MOST_CORRECTIONS);
  }
  /** @type {string[][]} */
  let ways = [[]];
  parts.forEach((part, at) => {
    const choices = unknown[at] && !AROUND_NAMES.has(part) ? meant(part) : [part];
    ways = ways.flatMap((way) => choices.map((word) => [...way, word])).slice(0, MOST_CORRECTIONS);
  });
  return ways;
}

/**
 * The works with the id that a text or link holds. With `partly`, ids that begin so.
 * @param {string} query
 * @returns {((partly: boolean) => number[]) | undefined}
 */
function byId(query) {
  const plain = query.toLowerCase().replace(/%([2-7][\da-f])/g, (code) => decodeURIComponent(code));
  const doi = DOI.exec(plain)?.[0];
  const arxiv = (!doi || doi.startsWith("10.48550/")) && ARXIV_ID.exec(plain)?.[1];
  const wanted = arxiv ? `arxiv:${arxiv}` : doi && `doi:${doi}`;
  if (!wanted) return undefined;
  // A link may go on after its DOI, as in "…/full" or "….pdf".
  const bare = wanted.replace(/[?#].*|[).,;\]]+$/, "").replace(/[./](e?pdf|full|abstract)$/, "");
  return (partly) =>
    works.flatMap(({ id, arxiv_id, doi, other_dois = [], aliases = [] }) => {
      const keys = [`arxiv:${arxiv_id}`, ...[doi, ...other_dois].map((own) => `doi:${own}`)];
      const fits = (/** @type {string} */ key) =>
        partly ? key.startsWith(wanted) : key === wanted || key === bare;
      return keys.some(fits) || aliases.some(fits) ? id : [];
    });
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
  ]);
}

/**
 * The works that fit, the best first. They are `approximate` if `show` would refuse them.
 * @param {string} query
 * @returns {{found: number[], approximate?: boolean}}
 */
export function search(query) {
  indexUpTo(works.length);
  const keyed = findWork(query);
  if (keyed >= 0) return { found: [keyed] };
  const withId = byId(query);
  if (withId) {
    const found = withId(false);
    return found.length ? { found } : { found: withId(true), approximate: true };
  }
  const words = foldWords(query).slice(0, MOST_WORDS);
  if (!words.length) return { found: works.flatMap((w) => (w.title === query ? w.id : [])) };
  const withoutNotes = foldWords(query.replace(/\([^()]*\)|\[[^[\]]*\]/g, " "));
  const attempts = [
    () => [words],
    () => corrections(words),
    () => (withoutNotes.length && withoutNotes.length < words.length ? [withoutNotes] : []),
  ];
  for (const attempt of attempts) {
    const found = ranked(attempt().map(fitOf));
    if (found.length) return { found };
  }
  return { found: closest(words), approximate: true };
}
