// A red-flag theme's panel.
import { workButton } from "../badges.js";
import { detailsOf, index, papersWith, themeLabel, works } from "../data.js";
import { button, growingList, h, paragraph, text } from "../dom.js";
import { count, number, percent } from "../format.js";
import { listOnly, selectTheme } from "../view.js";
import { flagWords } from "./appraisal.js";
import { figure, focusButton, note, section, title } from "./parts.js";

/** @param {Theme} theme */
function figures({ flagged, failed }) {
  return [
    h(
      "div",
      { class: "figures" },
      figure(
        flagged.rate === null ? "Unknown" : percent(flagged.rate),
        `flagged: ${number(flagged.count)} of ${count(flagged.of, "paper")}`,
      ),
      failed.rate !== null &&
        figure(
          percent(failed.rate),
          `fail a matching question: ${number(failed.count)} of ${number(failed.of)}`,
        ),
    ),
    note(
      flagged.interval &&
        `The 95% interval of the flagged share is ${flagged.interval.map((end) => percent(end)).join(" to ")}. `,
      flagged.of < index.small_sample && "The sample is small. ",
      "A flag is what a rater chose to mention, so papers with none may have the weakness too. ",
      index.wording.unsorted,
    ),
  ];
}

/** @param {Theme} theme */
async function papersSection({ id: theme, papers }) {
  /** @param {number} id */
  async function row(id) {
    const flags = (await detailsOf(id)).appraisal?.flags ?? [];
    const own = flags.filter(
      ([flag, sorted]) => sorted.theme === theme && sorted.sure !== false && !flag.struck,
    );
    return [workButton(id), own.map(flagWords)];
  }
  const held = papersWith(theme);
  return section(
    "Papers, in their flags’ words",
    papers,
    held.length < papers && note(`This page holds ${number(held.length)} of them.`),
    papers === 0 && note("No paper is flagged with this theme."),
    await growingList(held, row, 4),
  );
}

/** @param {Theme} theme */
async function leansOnSection({ leans_on, papers }) {
  /** @param {Related} related */
  const row = ([id, citers]) => {
    const overall = percent(works[id].cited_by / index.counts.papers);
    return [
      workButton(id),
      note(
        `Cited by ${citers} of these ${number(papers)} (${percent(citers / papers)}), and by ${overall} of all papers.`,
      ),
    ];
  };
  return (
    leans_on.length > 0 &&
    section(
      "What these papers lean on",
      undefined,
      await growingList(leans_on, row),
      note("To be cited by flagged papers says nothing against a work."),
    )
  );
}

/** @param {Theme} theme */
function companions({ id }) {
  const others = index.pairs
    .filter(({ first, second, beyond_chance }) => beyond_chance && (first === id || second === id))
    .map(({ first, second }) => (first === id ? second : first));
  const links = others.map((other) =>
    button("tag", () => selectTheme(other), text(themeLabel(other))),
  );
  return (
    links.length > 0 && section("Goes together with", undefined, h("div", { class: "tags" }, links))
  );
}

/**
 * @param {Theme} theme
 * @returns {Promise<Panel>}
 */
export async function themePanel(theme) {
  const sections = await Promise.all([
    papersSection(theme),
    leansOnSection(theme),
    companions(theme),
  ]);
  return {
    kind: "Red-flag theme",
    actions: theme.papers > 0 && focusButton(),
    body: [
      title(theme.label),
      paragraph(theme.definition, "authors"),
      h(
        "div",
        { class: "tags" },
        theme.group && h("span", { class: "note" }, "Part of ", text(theme.group)),
        button("tag", () => listOnly({ theme: theme.id, flag: theme.id }), "List its papers"),
      ),
      figures(theme),
      sections,
    ],
  };
}
