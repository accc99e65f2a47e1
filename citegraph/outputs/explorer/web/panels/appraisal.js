// What its scans say of a paper: checklist, red flags and claims.
import { badge } from "../badges.js";
import { append, themeLabel } from "../data.js";
import { bar, button, growingList, h, paragraph, text } from "../dom.js";
import { count, percent, words } from "../format.js";
import { answerWord } from "../verdicts.js";
import { selectTheme } from "../view.js";
import { corrected, foldout, note, section } from "./parts.js";

/** @param {Quotation | undefined} quotation */
function quoted(quotation) {
  if (!quotation) return undefined;
  return paragraph(
    `“${quotation.text}”${quotation.page ? ` (page ${quotation.page})` : ""}`,
    "quote",
  );
}

/** @param {Answer} answer */
function answerRow([question, passed, justification, correction, written, quotation]) {
  return h(
    "li",
    {},
    h(
      "p",
      { class: "question" },
      text(words(question)),
      badge(
        answerWord(passed, !!written),
        passed === false ? "weak" : typeof passed === "number" ? "unsure" : "neutral",
      ),
    ),
    written && note("The table says “", text(written), "”."),
    paragraph(justification, "quote"),
    quoted(quotation),
    correction &&
      corrected(
        `The rater said “${answerWord(correction.original, !!written)}”. Corrected`,
        correction.decision,
      ),
  );
}

/**
 * @param {string} name
 * @param {Answer[]} answers
 * @param {Tally | undefined} tally
 */
function category(name, answers, tally) {
  const summary = h(
    "span",
    { class: "category" },
    h(
      "span",
      {},
      text(words(name || "questions")),
      answers.some((answer) => answer[3]) && badge("Corrected"),
      !!tally?.partial && badge(`${tally.partial} partly`, "unsure"),
    ),
    tally?.applicable
      ? [
          bar((tally.passed + (tally.partial ?? 0) / 2) / tally.applicable, "track"),
          h("span", {}, `${tally.passed}/${tally.applicable}`),
        ]
      : h("span", { class: "absent" }, "does not apply"),
  );
  return foldout(summary, () => h("ul", { class: "answers" }, answers.map(answerRow)));
}

/**
 * @param {Work} work
 * @param {Appraisal} appraisal
 */
export function checklistSection(
  { passed = 0, partial, applicable, pass_rate = 0 },
  { categories, answers, justified },
) {
  if (!answers.length) return undefined;
  const tallies = new Map(Object.entries(categories));
  return section(
    "Checklist",
    undefined,
    applicable &&
      note(
        `Passes ${passed} of ${count(applicable, "applicable question")}${partial ? `, and ${partial} in part` : ""} (${percent(pass_rate)}).`,
      ),
    answers.map(([name, own]) => category(name, own, tallies.get(name))),
    !justified &&
      note("To keep this page small, the justifications of these answers are only in graph.ttl."),
  );
}

/** @param {SortedFlag} sorted */
export function flagWords([
  { label, detail, struck },
  { theme, sure, second, original, decision },
]) {
  return h(
    "div",
    { class: "flag" },
    h("p", { dir: "auto" }, h(struck ? "s" : "strong", {}, label)),
    paragraph(detail, "quote"),
    sure === false && theme !== "other" && note("Perhaps: ", text(themeLabel(theme)), "?"),
    second && sure !== false && note("Also fits: ", text(themeLabel(second))),
    struck && corrected("Struck, and counted nowhere,", struck),
    decision &&
      corrected(
        original === theme ? "Theme confirmed" : `Moved here from “${themeLabel(original ?? "")}”`,
        decision,
      ),
  );
}

/** @param {Appraisal} appraisal */
export function flagsSection({ flags }, /** @type {Work} */ { lacks_flags }) {
  if (lacks_flags) {
    return section(
      "Red flags",
      undefined,
      note("Unknown, as its appraisal has no list of red flags."),
    );
  }
  /** @type {Map<string, SortedFlag[]>} */
  const byTheme = new Map();
  for (const sorted of flags)
    append(byTheme, sorted[1].sure === false ? "" : sorted[1].theme, sorted);
  return section(
    "Red flags",
    flags.filter(([flag]) => !flag.struck).length,
    flags.length === 0 && note("None was raised. A flag is only what the rater chose to mention."),
    [...byTheme]
      .sort(([a], [b]) => Number(!a) - Number(!b))
      .map(([theme, own]) =>
        h(
          "div",
          { class: "theme-group" },
          theme
            ? button("theme-link", () => selectTheme(theme), text(themeLabel(theme)))
            : h("p", { class: "theme-link unsure" }, "Theme unsure, so counted under none"),
          own.map(flagWords),
        ),
      ),
  );
}

/** @param {Claim} claim */
function claimRow({ text: claimed, evidence, support, quotation }) {
  const tone = support === "weak" || support === "unsupported" ? "weak" : "neutral";
  return [
    h("p", { class: "question" }, text(claimed), support && badge(words(support), tone)),
    quoted(quotation),
    paragraph(evidence, "quote"),
  ];
}

/** @param {Appraisal} appraisal */
export async function claimsSection({ claims, support: levels }) {
  if (!claims.length) return undefined;
  const support = Object.entries(levels).map(([kind, n]) => `${n} ${kind || "unrated"}`);
  return section(
    "Claims",
    claims.length,
    note(`Support: ${support.join(", ")}.`),
    await growingList(claims, claimRow, 3),
  );
}
