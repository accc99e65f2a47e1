// The shortest chains of citations between two works, as `citegraph path` finds them.
import { append, citedBy, citersOf, findWork, index, roleOf } from "./data.js";
import { count } from "./format.js";
import { view } from "./view.js";

const MOST_CHAINS = 1000;
export const CHAINS_SHOWN = 5;

/** @param {number[][]} chains */
export function countChains(chains) {
  return `${chains.length < MOST_CHAINS ? "" : "at least "}${count(chains.length, "shortest chain")}`;
}

/**
 * @param {number} start
 * @param {number} end
 * @returns {number[][]} each runs from citing to cited; those with most reliance come first
 */
function shortestChains(start, end) {
  /** @type {Map<number, number[]>} */
  const reachedFrom = new Map([[start, []]]);
  for (let front = [start]; front.length && !reachedFrom.has(end);) {
    /** @type {Map<number, number[]>} */
    const next = new Map();
    for (const id of front) {
      for (const cited of citedBy(id)) if (!reachedFrom.has(cited)) append(next, cited, id);
    }
    for (const [id, before] of next) reachedFrom.set(id, before);
    front = [...next.keys()];
  }
  /** @type {number[][]} */
  const chains = [];
  /** @param {number[]} chain */
  const extend = (chain) => {
    if (chain[0] === start) chains.push(chain);
    for (const id of reachedFrom.get(chain[0]) ?? []) {
      if (chains.length < MOST_CHAINS) extend([id, ...chain]);
    }
  };
  extend([end]);
  /** @param {number[]} chain */
  const reliance = (chain) =>
    chain.slice(1).filter((cited, at) => index.reliance.includes(roleOf(chain[at], cited))).length;
  return chains.sort((a, b) => reliance(b) - reliance(a));
}

/**
 * @param {number[]} first
 * @param {number[]} second
 */
function shared(first, second) {
  const members = new Set(second);
  return first.filter((id) => members.has(id));
}

/**
 * How the selected work is joined to the one that the view names as `path`.
 * @returns {Connection | undefined}
 */
export function currentConnection() {
  const [first, second] = [findWork(view.work), findWork(view.path)];
  if (first < 0 || second < 0 || first === second) return undefined;
  const forward = shortestChains(first, second);
  const chains = forward.length ? forward : shortestChains(second, first);
  return {
    ends: [first, second],
    chains,
    citers: chains.length ? [] : shared(citersOf(first), citersOf(second)),
    references: chains.length ? [] : shared(citedBy(first), citedBy(second)),
  };
}
