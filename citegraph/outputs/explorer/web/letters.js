// Whether a title or a name holds what was typed.

/** Words run together, so that spaces and hyphens do not matter. */
export class Letters {
  /** @param {string[]} words */
  constructor(words) {
    this.words = words;
    this.joined = words.join("");
  }

  /**
   * Whether a word begins or ends at this place.
   * @param {number} at
   */
  isEdge(at) {
    let reached = 0;
    for (let word = 0; reached < at && word < this.words.length; word++) {
      reached += this.words[word].length;
    }
    // Scripts without spaces have no edges to go by.
    return reached === at || this.joined[at] > "\u2e7f" || this.joined[at - 1] > "\u2e7f";
  }

  /**
   * 2 if the run is whole words at this place, 1 if its last word is only begun, and otherwise 0.
   * A number is never only begun: "Llama 3" is not "Llama 30B".
   * @param {string} run
   * @param {number} at
   */
  holdsAt(run, at) {
    if (!this.joined.startsWith(run, at) || !this.isEdge(at)) return 0;
    return this.isEdge(at + run.length) ? 2 : Number(!/\d$/.test(run));
  }

  /** @param {string} run */
  holds(run) {
    let best = 0;
    let at = -1;
    while (best < 2 && (at = this.joined.indexOf(run, at + 1)) >= 0) {
      best = Math.max(best, this.holdsAt(run, at));
    }
    return best;
  }

  /**
   * As `holds`, for words in any order. Neighbours may be one word here, as "truthful qa" is.
   * @param {string[]} typed
   */
  holdsAll(typed) {
    if (typed.length === 1) return this.holds(typed[0]);
    if (!typed.every((word) => this.joined.includes(word))) return 0;
    const reached = [2, ...typed.map(() => 0)];
    for (let end = 1; end <= typed.length; end++) {
      for (let start = Math.max(0, end - 3); start < end; start++) {
        const held = Math.min(reached[start], this.holds(typed.slice(start, end).join("")));
        reached[end] = Math.max(reached[end], held);
      }
    }
    return reached[typed.length];
  }
}
