// Data health: what was read, resolved, doubted, corrected and skipped.
import { badge, workButton } from "./badges.js";
import { block, index, themeLabel, works } from "./data.js";
import { bar, button, byId, fill, growingList, h, paragraph, text } from "./dom.js";
import { count, number, percent, words } from "./format.js";
import { corrected, figure, foldout, note } from "./panels/parts.js";
import { STATUSES } from "./panels/sources.js";
import { select } from "./view.js";

const FIRST_AGREEMENTS = 8;

const { counts } = index;

function totals() {
  const superseded = counts.scans - counts.excluded_scans - counts.papers;
  return [
    h(
      "div",
      { class: "figures wide" },
      figure(number(counts.scans), "scans read"),
      figure(number(counts.papers), "scanned papers"),
      figure(number(counts.references), "references"),
      figure(number(counts.works), "distinct works"),
      figure(number(counts.citations), "citations"),
      figure(number(counts.flags), "red flags"),
    ),
    note(
      `Read from ${count(counts.files, "file")}. `,
      `Of the scans, ${number(superseded)} superseded and ${number(counts.excluded_scans)} excluded. `,
      `${count(index.assessed, "paper")} could be given a soundness score.`,
    ),
    note(`Built by citegraph ${index.version}.`),
    works.length < counts.works &&
      h(
        "p",
        { class: "alert" },
        `This page holds only the ${number(works.length)} most cited of ${count(counts.works, "work")}. `,
        "Measures and shares count them all, and works.csv lists them all.",
      ),
  ];
}

/** @param {Health} health */
function statuses(health) {
  return health.statuses.map(([status, size]) =>
    h(
      "div",
      { class: "status" },
      h("strong", {}, STATUSES[status].label),
      bar(size / counts.works, "track"),
      h(
        "span",
        {},
        number(size),
        h("span", { class: "tally" }, ` (${percent(size / counts.works)})`),
      ),
      note(STATUSES[status].meaning),
    ),
  );
}

/** @param {Written} written */
function asWritten({ title, file, work }) {
  const parts = [text(title, "title"), h("span", { class: "facts" }, text(file, "file"))];
  return work === null ? h("p", {}, parts) : button("work-link", () => select(works[work]), parts);
}

/**
 * @template T
 * @param {string} label
 * @param {Listing<T>} listing
 * @param {string} meaning
 * @param {(item: T) => Child} render
 */
function finding(label, { total, first }, meaning, render) {
  const summary = h(
    "span",
    { class: "finding" },
    label,
    h("span", { class: total ? "size" : "tally" }, total ? number(total) : "none known"),
  );
  if (!total) return h("div", { class: "nothing" }, summary);
  return foldout(summary, async () => [
    note(meaning, first.length < total && ` This page lists ${number(first.length)}.`),
    await growingList(first, render),
  ]);
}

/** @param {Problem} problem */
function problemRow({ file, kind, severity, message, remedy }) {
  return [
    h(
      "p",
      { class: "question" },
      text(file, "file"),
      badge(words(kind), severity === "error" ? "weak" : "neutral"),
    ),
    paragraph(message, "quote"),
    note(h("strong", {}, "What to do: "), remedy),
  ];
}

/**
 * An entry for the overrides file. It is left selected, for browsers that refuse the clipboard.
 * @param {string} when
 * @param {string} lines
 */
function toPaste(when, lines) {
  const shown = h("pre", {}, `${lines}\n`);
  const copy = button(
    "link",
    async () => {
      getSelection()?.selectAllChildren(shown);
      const written = navigator.clipboard?.writeText(`${lines}\n`).then(() => true);
      fill(copy, (await written?.catch(() => false)) ? "Copied" : "Selected for you to copy");
    },
    "Copy",
  );
  return h("div", { class: "lines" }, note(when, ": ", copy), shown);
}

/** @param {Health} health */
function findings(health) {
  /** @param {number} id */
  const work = (id) => workButton(id);
  const paste =
    "Paste your answer under “overrides:” in the overrides file and build again, or run";
  return [
    finding(
      "Problems in the input",
      health.problems,
      "Errors, which lost some input, come first. report.json lists them all.",
      problemRow,
    ),
    finding(
      "Listed references that are not in the bibliography",
      health.absent,
      "A scan lists these, but its paper’s own reference list does not.",
      problemRow,
    ),
    finding(
      "Doubtful matches",
      health.doubts,
      `Those that move the ranking most come first. ${paste} “citegraph review”.`,
      (doubt) => [
        note(badge(words(doubt.kind)), " ", text(doubt.reason)),
        doubt.sides.map(asWritten),
        toPaste("If they are one work", doubt.same),
        toPaste("If they are not", doubt.different),
      ],
    ),
    finding(
      "Unsorted red flags",
      health.unsorted,
      `Their theme is only a guess, so they count under none. ${paste} “citegraph review --flags”.`,
      ({ label, detail, theme, on, lines }) => [
        h("p", { dir: "auto" }, h("strong", {}, label)),
        paragraph(detail, "quote"),
        asWritten(on),
        toPaste(`If it is “${themeLabel(theme)}” (or else change the theme)`, lines),
      ],
    ),
    finding(
      "Ids set aside",
      health.rejected_ids,
      "A scan gave these ids, and the build did not believe them.",
      ({ id, reason, names, on }) => [
        asWritten(on),
        note(text(id, "file"), ": ", text(reason), names && [" It names “", text(names), "”."]),
      ],
    ),
    finding(
      "Retractions, withdrawals and expressions of concern",
      health.retracted,
      "Only works that were looked up can be known.",
      work,
    ),
    finding(
      "Papers scanned more than once",
      health.rescanned,
      "One scan gives the flags, claims and checklist. The citations of all count, once.",
      work,
    ),
    finding(
      "Works corrected by an override",
      health.corrected,
      "Each panel shows the original beside the correction.",
      work,
    ),
    finding(
      "Scans excluded",
      health.exclusions,
      "They count in no measure.",
      ({ title, file, decision }) => [
        asWritten({ title, file, work: null }),
        corrected("Excluded", decision),
      ],
    ),
  ];
}

/** @param {Health["reliability"]} reliability */
function agreement({ rows, notes }) {
  /** @param {(string | number)[][]} shown */
  const table = (shown) =>
    h(
      "table",
      { class: "agreement" },
      h(
        "tr",
        {},
        ["Answers", "Pairs", "Agreement", "Kappa"].map((name) => h("th", {}, name)),
      ),
      shown.map(([name, pairs, rate, kappa, remark]) =>
        h(
          "tr",
          {},
          h("td", {}, text(words(String(name))), " ", remark && badge(String(remark), "unsure")),
          [number(Number(pairs)), rate, kappa].map((cell) => h("td", {}, String(cell))),
        ),
      ),
    );
  const rest = rows.slice(FIRST_AGREEMENTS);
  return [
    h("p", {}, notes[0]),
    rows.length > 0 && table(rows.slice(0, FIRST_AGREEMENTS)),
    rest.length > 0 && foldout(count(rest.length, "more question"), () => table(rest)),
    note(notes.slice(1).join(" ")),
  ];
}

export async function showHealth() {
  if (byId("totals").firstChild) return;
  fill(byId("totals"), totals());
  /** @type {Health} */
  const health = await block("health");
  const unchecked = "No bibliography was read, so the scans’ references are unchecked.";
  fill(
    byId("statuses"),
    statuses(health),
    h("h3", {}, "Retractions"),
    note(health.retraction_check),
    h("h3", {}, "Bibliographies"),
    note(health.bibliographies || unchecked),
  );
  fill(byId("agreement"), agreement(health.reliability));
  fill(byId("credits"), health.credits.join(" "));
  fill(byId("findings"), findings(health));
}
