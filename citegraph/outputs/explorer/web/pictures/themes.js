// Themes by frequency and year, and the themes that go together.
import { flagsAreKnown, index, themeLabel } from "../data.js";
import { bar, button, growingList, h, text } from "../dom.js";
import { count, number, percent } from "../format.js";
import { note } from "../panels/parts.js";
import { listOnly, selectTheme } from "../view.js";

const MOST_YEARS = 8;

const raised = index.themes.filter(({ papers }) => papers);

/** @param {Theme} theme */
function latestYears({ years }) {
  return years.filter(({ year }) => Number(year)).slice(-MOST_YEARS);
}

/**
 * @param {Theme} theme
 * @param {Theme["years"][number]} share
 */
function yearCell(theme, { year, count: flagged, of, rate }) {
  if (!flagged) return h("td", { class: "none" }, "0");
  const small = of < index.small_sample;
  const open = () => listOnly({ theme: theme.id, from: year, to: year });
  const cell = button(
    small ? "cell small" : "cell",
    open,
    small ? `${flagged}/${of}` : percent(rate ?? 0),
  );
  cell.style.setProperty("--share", String(rate));
  cell.title = `${theme.label}, ${year}: ${flagged} of ${count(of, "paper")}`;
  return h("td", {}, cell);
}

/**
 * @param {Theme} theme
 * @param {number} most
 */
function themeRow(theme, most) {
  const share = button(
    "share",
    () => listOnly({ theme: theme.id }),
    bar(theme.papers / most, "flagged"),
    h("span", {}, number(theme.papers)),
    h("span", { class: "tally" }, percent(theme.flagged.rate ?? 0)),
  );
  share.title = `List the papers flagged with ${theme.label}`;
  return h(
    "tr",
    {},
    h(
      "th",
      { scope: "row" },
      button("row-name", () => selectTheme(theme.id), text(theme.label)),
    ),
    h("td", {}, share),
    latestYears(theme).map((each) => yearCell(theme, each)),
  );
}

export function yearsPicture() {
  if (!raised.length)
    return h("p", { class: "empty" }, `No red flag has a theme. ${index.wording.unsorted}`);
  const most = Math.max(...raised.map(({ papers }) => papers));
  const years = latestYears(raised[0]);
  const known = raised[0].flagged.of;
  const left = known - years.reduce((sum, { of }) => sum + of, 0);
  /** @type {(label: string, size: number) => Child} */
  const column = (label, size) =>
    h("th", { scope: "col" }, label, h("small", {}, `n = ${number(size)}`));
  const table = h(
    "table",
    { class: "years" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("th", { scope: "col" }, "Theme"),
        column("Papers flagged", known),
        years.map(({ year, of }) => column(year, of)),
      ),
    ),
    h(
      "tbody",
      {},
      raised.map((theme) => themeRow(theme, most)),
    ),
  );
  return [
    h("div", { class: "scrolls" }, table),
    note(
      years.some(({ of }) => of < index.small_sample) &&
        `Years with fewer than ${index.small_sample} papers show counts, in a lighter shade. `,
      left > 0 &&
        `The year columns leave out ${count(left, "paper")} of an earlier or unknown year. `,
      index.wording.unsorted,
    ),
  ];
}

export async function pairsPicture() {
  const { pairs } = index;
  if (!flagsAreKnown()) return h("p", { class: "empty" }, "The papers’ red flags are unknown.");
  if (!pairs.length)
    return h("p", { class: "empty" }, "No two themes meet more often than chance would have it.");
  const most = Math.max(...pairs.map(({ both }) => both));
  const firm = pairs.filter(({ beyond_chance }) => beyond_chance).length;
  /** @param {Pair} pair */
  const row = ({ first, second, both, expected, beyond_chance }) => {
    const length = bar(both / most, beyond_chance ? "flagged" : "faint");
    length.append(h("i", { style: { left: `${(100 * expected) / most}%` } }));
    return button(
      "pair",
      () => listOnly({ theme: first, also: second }),
      h(
        "span",
        {},
        text(themeLabel(first)),
        h("span", { class: "tally" }, " + "),
        text(themeLabel(second)),
      ),
      length,
      h(
        "span",
        {},
        count(both, "paper"),
        h("span", { class: "tally" }, `, ${expected} expected`),
        beyond_chance && h("strong", {}, " *"),
      ),
    );
  };
  return [
    await growingList(pairs, row, 10),
    note(
      firm
        ? "* More than chance explains, allowing for the number of pairs tested. Grey pairs may be chance."
        : "Every pair here may be chance, allowing for the number of pairs tested.",
      ` ${index.wording.unsorted}`,
    ),
  ];
}
