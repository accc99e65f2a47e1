// The verdict on a paper, with its interval and the failed questions behind it.
import { badge } from "../badges.js";
import { index } from "../data.js";
import { growingList, h, paragraph, text } from "../dom.js";
import { count, signed, words } from "../format.js";
import { estimate, verdictWords } from "../verdicts.js";
import { foldout, note } from "./parts.js";

const REACH = 0.5;

/**
 * An estimate and its interval on a scale round zero.
 * @param {number[]} values the lower end, the estimate and the upper end
 * @param {number} reach the scale's end on either side
 */
export function intervalPicture(values, reach) {
  const [low, at, high] = values.map((v) => `${50 + 50 * Math.max(-1, Math.min(1, v / reach))}%`);
  return h("span", { class: "interval", style: { "--low": low, "--at": at, "--high": high } });
}

/** @param {Child[]} reasons */
function notAssessed(...reasons) {
  return h("section", { class: "verdict unsure" }, h("h3", {}, "Not assessed"), reasons);
}

/**
 * Who rated the paper, and what each further rating would say by itself.
 * @param {Work} work
 * @param {Appraisal} appraisal
 */
function ratingNotes({ raters, disputed_answers, rated_twice = 0, unread_answers }, { ratings }) {
  if (!raters) return undefined;
  return [
    note(
      "Rated by ",
      text(raters.join(", ")),
      ".",
      !!disputed_answers &&
        ` The ratings disagree on ${disputed_answers} of the ${count(rated_twice, "question")} that they share.`,
      !!unread_answers && ` ${count(unread_answers, "answer")} could not be read.`,
    ),
    ratings.map((rating) =>
      h(
        "p",
        { class: "note second-rating" },
        h("strong", {}, "Second rating, by itself: "),
        badge(verdictWords(rating.verdict), rating.verdict),
        ` ${estimate(rating)}. `,
        !!rating.raters?.length && ["By ", text(rating.raters.join(", ")), ", in "],
        text(rating.file, "file"),
      ),
    ),
  ];
}

/**
 * @param {Work} work
 * @param {Appraisal} appraisal
 */
async function failedQuestions({ failed_questions = [], applicable = 0, partial }, { answers }) {
  const given = answers.flatMap(([, own]) => own);
  /** @type {(question: string, why?: string) => Child} */
  const reasoned = (question, why) => [
    h("strong", {}, text(words(question))),
    paragraph(why, "quote"),
  ];
  const halves = given.filter(([, passed]) => typeof passed === "number");
  const partly =
    halves.length > 0 &&
    foldout(`Passes ${count(halves.length, "question")} only in part`, () =>
      growingList(halves, ([question, , why]) => reasoned(question, why)),
    );
  if (!failed_questions.length) {
    const all = count(applicable, "question");
    return [h("h4", {}, partial ? `Fails none of ${all}` : `Passes all ${all}`), partly];
  }
  const failed = given.filter(([, passed]) => passed === false);
  const reasons = new Map(failed.map(([question, , why]) => [question, why]));
  /** @param {string} question */
  const row = (question) => reasoned(question, reasons.get(question));
  return [
    h(
      "h4",
      {},
      `Fails ${failed.length} of ${count(applicable, "question")}, the rarest failures first`,
    ),
    await growingList(failed_questions, row, 2),
    partly,
  ];
}

/**
 * @param {Work} work
 * @param {Appraisal | undefined} appraisal
 */
export async function verdictSection(work, appraisal) {
  const { verdict, soundness = 0, soundness_low = 0, soundness_high = 0, compared = 0 } = work;
  if (!appraisal) {
    const reason =
      "Nobody has appraised this work. Its quality is unknown, which is not the same as sound.";
    return notAssessed(note(reason));
  }
  if (!verdict) {
    const cause =
      work.unread_answers && !work.raters
        ? `${count(work.unread_answers, "answer")} could not be read`
        : work.applicable
          ? "Too few answers can be compared with other papers’"
          : `${appraisal.scan.version ? "The scan has no" : "No table gives its"} checklist`;
    return notAssessed(note(`${cause}, so soundness is unknown.`), ratingNotes(work, appraisal));
  }
  const { wording } = index;
  return h(
    "section",
    { class: `verdict ${verdict}` },
    h("h3", {}, verdictWords(verdict)),
    h(
      "p",
      {},
      "Soundness ",
      h("strong", {}, signed(soundness)),
      `, 95% interval ${signed(soundness_low)} to ${signed(soundness_high)}, from ${count(compared, "answer")}.`,
    ),
    intervalPicture([soundness_low, soundness, soundness_high], REACH),
    h(
      "p",
      { class: "scale", "aria-hidden": "true" },
      [signed(-REACH), "average paper", signed(REACH)].map((mark) => h("span", {}, mark)),
    ),
    ratingNotes(work, appraisal),
    verdict === "inconclusive" &&
      note("The answers cannot tell whether it is weak, typical or sound."),
    await failedQuestions(work, appraisal),
    foldout("What the verdict means", () =>
      note([wording.soundness, wording.weak, wording.sound, wording.spread].join(" ")),
    ),
  );
}
