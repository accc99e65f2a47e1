// Data health: what was read, resolved, doubted, corrected and skipped.
import { badge, workButton } from "./badges.js";
import { block, flagsAreKnown, index, ONLY_SCANS, PAPER, works } from "./data.js";
import { asWritten, doubtRow, startDecisions, unsortedRow } from "./decisions.js";
import { bar, byId, fill, growingList, h, text } from "./dom.js";
import { count, number, percent, words } from "./format.js";
import { corrected, figure, foldout, note, withCode } from "./panels/parts.js";
import { STATUSES } from "./panels/sources.js";

const FIRST_AGREEMENTS = 8;

const { counts } = index;

/** @param {Health} health */
function totals({ joins }) {
  const superseded = counts.scans - counts.excluded_scans - counts.papers;
  return [
    h(
      "div",
      { class: "figures wide" },
      figure(number(counts.scans), `${index.wording.records} read`),
      figure(number(counts.papers), `${PAPER}s`),
      figure(number(counts.references), "references"),
      figure(number(counts.works), "distinct works"),
      figure(number(counts.citations), "citations"),
      figure(flagsAreKnown() ? number(counts.flags) : "Unknown", "red flags"),
    ),
    note(
      `Read from ${count(counts.files, "file")}. `,
      `Of the ${index.wording.records}, ${number(superseded)} ${ONLY_SCANS ? "superseded" : "joined to another of the same paper"} and ${number(counts.excluded_scans)} excluded. `,
      `${count(index.assessed, "paper")} could be given a soundness score.`,
    ),
    joins && note(joins),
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
    h("p", { class: "quote", dir: "auto" }, withCode(message)),
    note(h("strong", {}, "What to do: "), remedy),
  ];
}

/** @param {Health} health */
function findings(health) {
  /** @param {Remarked} remarked */
  const work = ([id, remark]) => workButton(id, remark);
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
    !ONLY_SCANS &&
      finding(
        "Table rows that joined no paper",
        health.unjoined,
        "Each counts as a paper of its own. If it means one of the others, give the row that paper’s title or DOI.",
        asWritten,
      ),
    finding(
      "Doubtful matches",
      health.doubts,
      "Those that move the ranking most come first. Decide here, or with `citegraph review`.",
      doubtRow,
    ),
    finding(
      "Unsorted red flags",
      health.unsorted,
      "Their theme is only a guess, so they count under none. Decide here, or with `citegraph review --flags`.",
      unsortedRow,
    ),
    finding(
      "Contested verdicts",
      health.contested,
      "A second rating, taken by itself, would give these papers another verdict.",
      work,
    ),
    finding(
      "Papers whose ratings disagree on some answers",
      health.disputed,
      "Each verdict rests on all the ratings. A `correct` entry in the overrides file settles an answer.",
      work,
    ),
    finding(
      "Ids set aside",
      health.rejected_ids,
      "Your files gave these ids, and the build did not believe them.",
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
      `Papers ${ONLY_SCANS ? "scanned" : "appraised"} more than once`,
      health.rescanned,
      "A panel shows one appraisal’s flags, claims and checklist. The citations of all count, once.",
      work,
    ),
    finding(
      "Works corrected by an override",
      health.corrected,
      "A panel shows a corrected answer, flag or topic beside its original, and the merged spellings under Sources.",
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
    h("p", {}, withCode(notes[0])),
    rows.length > 0 && table(rows.slice(0, FIRST_AGREEMENTS)),
    rest.length > 0 && foldout(count(rest.length, "more question"), () => table(rest)),
    note(notes.slice(1).join(" ")),
  ];
}

export async function showHealth() {
  /** @type {Health} */
  const health = await block("health");
  if (byId("totals").firstChild) return;
  fill(byId("totals"), totals(health));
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
  fill(byId("judges"), index.wording.judges);
  fill(byId("credits"), health.credits.join(" "));
  startDecisions(health);
  fill(byId("findings"), findings(health));
}
