// How a verdict is worded. It never stands without its interval and its n.
import { index } from "./data.js";
import { signed, words } from "./format.js";

/** @param {string} verdict */
export function verdictWords(verdict) {
  return words(index.wording.verdicts[verdict] ?? verdict);
}

/** @param {Partial<Work>} work that has a verdict */
export function estimate(work) {
  const { soundness = 0, soundness_low = 0, soundness_high = 0, compared } = work;
  const interval = `${signed(soundness_low)} to ${signed(soundness_high)}`;
  const figures = `${signed(soundness)} (${interval}), n = ${compared}`;
  return work.disputed_answers
    ? `${figures}, ratings disagree on ${work.disputed_answers} of ${work.rated_twice}`
    : figures;
}

/**
 * @param {Credit} credit
 * @param {boolean} ofTable where a yes may be the answer that fails
 */
export function answerWord(credit, ofTable = false) {
  if (credit === null) return "N/A";
  const [passes, fails] = ofTable ? ["Pass", "Fail"] : ["Yes", "No"];
  return credit === true ? passes : credit === false ? fails : "Partly";
}
