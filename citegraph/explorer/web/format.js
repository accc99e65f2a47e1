// Numbers, names and titles as the page writes them.

const WHOLE = new Intl.NumberFormat("en");
const LABEL_LENGTH = 27;
const LOOSE_END = /(\s+(a|an|the|of|for|in|on|to|with|and|via|from|by|as|at|is|are|that))+$/i;

/** @param {number} value */
export function number(value) {
  return WHOLE.format(value);
}

/**
 * @param {number} value
 * @param {string} one
 */
export function count(value, one, many = `${one}s`) {
  return `${number(value)} ${value === 1 ? one : many}`;
}

/** @param {number} share */
export function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share >= 0.995 && share < 1 ? ">99%" : `${Math.round(share * 100)}%`;
}

/**
 * A soundness score, in percentage points above or below the corpus.
 * @param {number} score
 */
export function points(score) {
  const rounded = Math.round(score * 100);
  return rounded ? `${rounded > 0 ? "+" : "−"}${Math.abs(rounded)}` : "0";
}

/** @param {string} id such as `code_released` or `not-found` */
export function words(id) {
  const spaced = id.replace(/[_-]+/g, " ");
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

/** @param {Work} work */
export function byline({ authors = [], year }) {
  const names = authors.length > 2 ? `${authors[0]} et al.` : authors.join(", ");
  return [names && `\u2068${names}\u2069`, year].filter(Boolean).join(" · ");
}

/**
 * A title's own short name if it has one, or else its first words.
 * @param {string} title
 */
export function shortTitle(title) {
  const name = title.split(/:\s|(?<=\?)\s|\s[–—-]\s/)[0];
  const letters = [...(name.length < 3 ? title : name).slice(0, 4 * LABEL_LENGTH)];
  if (letters.length <= LABEL_LENGTH + 2) return letters.join("");
  const start = letters.slice(0, LABEL_LENGTH + 1).join("");
  const whole = start.replace(/[\s,;]+\S*$/, "").replace(LOOSE_END, "");
  return `${whole.length < 10 ? start : whole}…`;
}
