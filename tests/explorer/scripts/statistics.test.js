import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./page.js";

const { meanDifference, qValues, shareDifference } = await load("statistics.js");

const papers = (marked, all) => Array.from({ length: all }, (_, at) => Number(at < marked));
const rounded = (values) => values.map((value) => Number(value.toFixed(4)));

test("Fisher's lady tasting tea has a two-sided p of 34 in 70", () => {
  const { size, p } = shareDifference([[papers(3, 4), papers(1, 4)]]);
  assert.deepEqual(rounded([size, p]), rounded([0.5, 34 / 70]));
});

test("two shares differ by the intervals of Newcombe (1998), method 10", () => {
  const interval = (...sides) => rounded(shareDifference([sides]).interval);
  assert.deepEqual(interval(papers(56, 70), papers(48, 80)), [0.0524, 0.3339]);
  assert.deepEqual(interval(papers(9, 10), papers(3, 10)), [0.1705, 0.809]);
  assert.deepEqual(interval(papers(0, 10), papers(0, 20)), [-0.1611, 0.2775]);
});

test("a difference that the strata explain vanishes within them", () => {
  const [early, late] = [
    [papers(8, 40), papers(2, 10)],
    [papers(8, 10), papers(32, 40)],
  ];
  assert.ok(shareDifference([[papers(16, 50), papers(34, 50)]]).p < 0.001);
  const { size, p } = shareDifference([early, late]);
  assert.deepEqual(rounded([Math.abs(size), p]), [0, 1]);
});

test("Student's sleep data give the result of Welch's test", () => {
  const first = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2];
  const second = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4];
  const { size, interval, p } = meanDifference([[first, second]]);
  assert.deepEqual(rounded([size, ...interval, p]), [-1.58, -3.3655, 0.2055, 0.0794]);
});

test("too few papers give no test, and an empty side no difference", () => {
  assert.deepEqual(meanDifference([[[3], [1, 2]]]), { size: 1.5 });
  assert.equal(meanDifference([[[], [1, 2]]]), undefined);
  assert.equal(shareDifference([[[1], []]]), undefined);
});

test("q is the least of p times the tests over the rank, among the larger p-values", () => {
  const adjusted = qValues([0.04, undefined, 0.01, 0.03, 0.5]);
  assert.deepEqual([...adjusted], [0.05333, undefined, 0.04, 0.05333, 0.5]);
});

test("partial answers get the normal tails that scipy gives for Mantel's test", () => {
  const halves = (count) => Array(count).fill(0.5);
  const p = (...sides) => Number(shareDifference([sides]).p.toPrecision(4));
  assert.equal(p([...halves(6), ...papers(0, 4)], [...halves(1), ...papers(1, 9)]), 0.7116);
  assert.equal(p([...halves(20), ...papers(10, 10)], [...halves(5), ...papers(0, 25)]), 4.804e-9);
});
