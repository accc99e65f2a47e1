// The tests and intervals of answers/statistics.py, which explains them. The two must agree.

const Z_95 = 1.959964;
const SAME_CHANCE = 1e-7;

/** @param {number[]} values */
export function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}

/** @param {number[]} values */
export function mean(values) {
  return sum(values) / values.length;
}

/**
 * The strata that have both sides, and the weight of each.
 * @param {Sides<number[]>[]} all
 */
function weighed(all) {
  const strata = all.filter(([a, b]) => a.length && b.length);
  const weights = strata.map(([a, b]) => (a.length * b.length) / (a.length + b.length));
  return { strata, weights: weights.map((weight) => weight / sum(weights)) };
}

/**
 * Stirling's series, after a shift to where it is exact to 14 digits.
 * @param {number} x
 */
function logGamma(x) {
  let shift = 1;
  while (x < 16) shift *= x++;
  const r = 1 / (x * x);
  const series = (1 / 12 - r * (1 / 360 - r * (1 / 1260 - r / 1680))) / x;
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + series - Math.log(shift);
}

/** @type {(n: number, k: number) => number} */
function logChoose(n, k) {
  return k < 0 || k > n ? -Infinity : logGamma(n + 1) - logGamma(k + 1) - logGamma(n - k + 1);
}

/** @param {Sides<number[]>[]} strata */
function fisherP(strata) {
  let chances = [1];
  for (const [a, b] of strata) {
    const marked = sum(a) + sum(b);
    const ways = logChoose(a.length + b.length, marked);
    const next = Array(chances.length + Math.min(a.length, marked)).fill(0);
    for (let own = 0; own <= Math.min(a.length, marked); own++) {
      const chance = Math.exp(logChoose(a.length, own) + logChoose(b.length, marked - own) - ways);
      if (chance) chances.forEach((before, total) => (next[total + own] += before * chance));
    }
    chances = next;
  }
  const seen = chances[sum(strata.map(([a]) => sum(a)))] * (1 + SAME_CHANCE);
  return Math.min(sum(chances.filter((chance) => chance <= seen)), 1);
}

/** @param {Sides<number[]>[]} strata */
function mantelP(strata) {
  let [excess, variance] = [0, 0];
  for (const [a, b] of strata) {
    const both = [...a, ...b];
    excess += sum(a) - a.length * mean(both);
    variance += (sumOfSquares(both) * a.length * b.length) / (both.length * (both.length - 1));
  }
  if (!variance || Math.abs(excess) <= 0.5) return 1;
  return normalTails((Math.abs(excess) - 0.5) / Math.sqrt(variance));
}

/**
 * The chance that a standard normal value lies further from 0 than `z`: by its series near 0, and
 * beyond by Laplace's continued fraction.
 * @param {number} z
 */
function normalTails(z) {
  const density = Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);
  let value = 1;
  for (let n = 200; n > 0; n--) value = z < 2 ? 1 + (value * z * z) / (2 * n + 1) : z + n / value;
  return z < 2 ? 1 - 2 * density * z * value : (2 * density) / value;
}

/**
 * The first share less the second. Each paper is a 1, a 0.5 or a 0.
 * @param {Sides<number[]>[]} all
 * @returns {Effect | undefined}
 */
export function shareDifference(all) {
  const { strata, weights } = weighed(all);
  if (!strata.length) return undefined;
  const [one, two] = [0, 1].map((side) => {
    const rate = Math.min(sum(strata.map((own, at) => weights[at] * mean(own[side]))), 1);
    const papers = 1 / sum(strata.map((own, at) => weights[at] ** 2 / own[side].length));
    const centre = rate * papers + Z_95 ** 2 / 2;
    const reach = Z_95 * Math.sqrt(rate * (1 - rate) * papers + Z_95 ** 2 / 4);
    const whole = papers + Z_95 ** 2;
    return { rate, below: rate - (centre - reach) / whole, above: (centre + reach) / whole - rate };
  });
  const size = one.rate - two.rate;
  return {
    size,
    interval: [size - Math.hypot(one.below, two.above), size + Math.hypot(one.above, two.below)],
    p: strata.flat(2).includes(0.5) ? mantelP(strata) : fisherP(strata),
  };
}

/**
 * The regularised incomplete beta function, by its continued fraction (DLMF 8.17.22).
 * @type {(x: number, a: number, b: number) => number}
 */
function incompleteBeta(x, a, b) {
  if (x > (a + 1) / (a + b + 2)) return 1 - incompleteBeta(1 - x, b, a);
  let fraction = 1;
  for (let m = 300; m >= 0; m--) {
    fraction = 1 - ((a + m) * (a + b + m) * x) / ((a + 2 * m) * (a + 2 * m + 1)) / fraction;
    if (m) fraction = 1 + (m * (b - m) * x) / ((a + 2 * m - 1) * (a + 2 * m)) / fraction;
  }
  const logBeta = logGamma(a) + logGamma(b) - logGamma(a + b);
  return Math.exp(a * Math.log(x) + b * Math.log1p(-x) - logBeta) / a / fraction;
}

/** @type {(size: number, error: number, freedom: number) => Effect} */
function tTest(size, error, freedom) {
  /** @param {number} t */
  const beyond = (t) => incompleteBeta(freedom / (freedom + t * t), freedom / 2, 0.5);
  // With one degree of freedom, the fewest there can be, the 95% point is 12.7.
  let [low, high] = [1.9, 13];
  while (high - low > 1e-12) {
    const middle = (low + high) / 2;
    if (beyond(middle) > 0.05) low = middle;
    else high = middle;
  }
  return { size, interval: [size - low * error, size + low * error], p: beyond(size / error) };
}

/** @param {number[]} values */
function sumOfSquares(values) {
  const middle = mean(values);
  if (values.every((value) => value === values[0])) return 0;
  return sum(values.map((value) => (value - middle) ** 2));
}

/**
 * The first mean less the second, by Welch's t-test.
 * @param {Sides<number[]>[]} all
 * @param {number} sharedVariance of an error in the difference that more papers would not lessen
 * @returns {Effect | undefined}
 */
export function meanDifference(all, sharedVariance = 0) {
  const { strata, weights } = weighed(all);
  if (!strata.length) return undefined;
  const size = sum(strata.map(([a, b], at) => weights[at] * (mean(a) - mean(b))));
  let [variance, spread] = [sharedVariance, 0];
  for (const side of [0, 1]) {
    const parts = strata.map((own) => own[side]);
    const freedom = sum(parts.map(({ length }) => length - 1));
    if (!freedom) return { size };
    const scale = sum(parts.map(({ length }, at) => weights[at] ** 2 / length));
    const own = (scale * sum(parts.map(sumOfSquares))) / freedom;
    variance += own;
    spread += own ** 2 / freedom;
  }
  return spread ? tTest(size, Math.sqrt(variance), variance ** 2 / spread) : { size };
}

/**
 * Benjamini and Hochberg's q for each p-value that there is.
 * @param {(number | undefined)[]} pValues
 */
export function qValues(pValues) {
  const ranked = pValues.flatMap((p, at) => (p === undefined ? [] : { p, at }));
  /** @type {(number | undefined)[]} */
  const adjusted = [];
  let q = 1;
  ranked.sort((a, b) => b.p - a.p);
  ranked.forEach(({ p, at }, larger) => {
    q = Math.min(q, (p * ranked.length) / (ranked.length - larger));
    adjusted[at] = Number(q.toPrecision(4));
  });
  return adjusted;
}
