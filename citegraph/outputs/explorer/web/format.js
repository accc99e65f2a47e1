// Numbers, names and titles as the page writes them.

const WHOLE = new Intl.NumberFormat("en");
const PERCENT = new Intl.NumberFormat("en", { style: "percent" });
const LOOSE_END = /(\s+(a|an|the|of|for|in|on|to|with|and|via|from|by|as|at|is|are|that))+$/i;

/** @param {number} value */
export function number(value) {
  return WHOLE.format(value);
}

/**
 * @param {number} value
 * @param {string} noun
 */
export function count(value, noun) {
  return `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
}

/** @param {number} share */
export function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share >= 0.995 && share < 1 ? ">99%" : PERCENT.format(share);
}

/**
 * Such as "75% (3/4)". Halves are rounded up, as in the terminal.
 * @param {number} part
 * @param {number} whole
 */
export function shareOf(part, whole) {
  const rounded = Math.floor((200 * part + whole) / (2 * whole));
  return `${rounded % 100 ? `${rounded}%` : percent(part / whole)} (${part}/${whole})`;
}

/**
 * A score or a difference, which lies above or below zero.
 * @param {number} value
 */
export function signed(value, places = 2) {
  const digits = fixed(Math.abs(value), places);
  return `${value < 0 && Number(digits) ? "−" : "+"}${digits}`;
}

/**
 * An exact half goes to the even digit, as in Python, so that the page and the terminal agree.
 * @param {number} value
 * @param {number} places
 */
export function fixed(value, places) {
  const [, evenBeforeHalf] = /^(.*[02468])50{30}$/.exec(value.toFixed(places + 31)) ?? [];
  return evenBeforeHalf ?? value.toFixed(places);
}

/**
 * A number in one of the Python formats that fields declare: `,.0f`, `.1%`, `+z.2f` or `#.3g`.
 * @param {number} value
 * @param {string} format
 */
export function formatted(value, format) {
  const places = Number(/\.(\d+)/.exec(format)?.[1] ?? 0);
  if (format.startsWith("+")) return signed(value);
  if (format.endsWith("g")) return value.toPrecision(places);
  if (format.endsWith("%")) return `${fixed(100 * value, places)}%`;
  return places ? fixed(value, places) : number(value);
}

/** @param {string} id such as `code_released` or `not-found` */
export function words(id) {
  const spaced = id.replace(/[_-]+/g, " ");
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

/**
 * Semicolons part names that are written as "Lee, Ann".
 * @param {string[]} names
 */
export function listNames(names) {
  return names.join(names.some((name) => name.includes(",")) ? "; " : ", ");
}

/**
 * @param {Work} work
 * @param {string[]} wanted authors who must be named, such as those that were searched for
 */
export function byline({ authors = [], more_authors, year }, wanted = []) {
  const others = wanted.filter((author) => author !== authors[0]).join(" and ");
  const shortened = `${authors[0]} et al.${others && `, with ${others}`}`;
  const names = authors.length > 2 || more_authors ? shortened : listNames(authors);
  return [names && `\u2068${names}\u2069`, year].filter(Boolean).join(" · ");
}

/**
 * A title's own short name if it has one, or else its first words.
 * @param {string} title
 * @param {number} length the most letters
 */
export function shortTitle(title, length) {
  const [name] = title.split(/:\s|(?<=\?)\s|\s[–—-]\s/);
  const letters = [...(name.length < 2 ? title : name).slice(0, 4 * length)];
  if (letters.length <= length) return letters.join("");
  const start = letters.slice(0, length).join("");
  const whole = start.replace(/[\s,;]+\S*$/, "").replace(LOOSE_END, "");
  return `${whole.length < length / 3 ? start : whole}…`;
}
