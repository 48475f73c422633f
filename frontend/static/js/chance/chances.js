/** A game's win chances, as far as they are known, and what moved them. */

import { get } from "../net/api.js";

/**
 * @typedef {{seq: number, percent: number, luck?: number}} Chance
 * @typedef {{percent: number, own: number, luck: number}} Swing A chance, and how much of its
 *   change was the player's doing and how much a turned card's. Both are 0 where that is unknown.
 */

export class Chances {
  /** By `seq`. @type {(Chance | undefined)[]} */
  #known = [];
  /** The last `seq` that has been fetched. */
  #fetched = -1;
  #id;

  /** @param {string} id */
  constructor(id) {
    this.#id = id;
  }

  /** Fetches those that have not been. A page does without them if it cannot have them. */
  async load(luck = true) {
    /** @type {{chances: Chance[]} | null} */
    const reply = await get(`/games/${this.#id}/chances?luck=${luck}&since=${this.#fetched}`).catch(
      () => null,
    );
    for (const chance of reply?.chances ?? []) {
      this.#known[chance.seq] = chance;
      this.#fetched = Math.max(this.#fetched, chance.seq);
    }
  }

  /** One from a socket, which does not tell luck apart. @param {Chance} chance */
  hear({ seq, percent }) {
    this.#known[seq] ??= { seq, percent };
  }

  /** The chance at this event, or else the last one known before it. @param {number} seq */
  at(seq) {
    for (let at = Math.min(seq, this.#known.length - 1); at >= 0; at--) {
      const chance = this.#known[at];
      if (chance) return chance.percent;
    }
    return null;
  }

  /** What these events did together. @param {number} first @param {number} [last] @returns {Swing | null} */
  swing(first, last = first) {
    const percent = this.at(last);
    if (percent === null) return null;
    if (last > this.#fetched) return { percent, own: 0, luck: 0 };
    let luck = 0;
    for (let seq = first; seq <= last; seq++) luck += this.#known[seq]?.luck ?? 0;
    return { percent, own: percent - (this.at(first - 1) ?? percent) - luck, luck };
  }

  /**
   * The swing at each stop of a timeline.
   * @param {number[]} seqs The event on show at each.
   * @param {boolean} [skipsPlay] Whether events between two stops were played, rather than undone.
   */
  along(seqs, skipsPlay = false) {
    if (!this.#known.length) return [];
    return seqs.map((seq, at) => {
      const since = at && (skipsPlay || seqs[at - 1] === seq) ? seqs[at - 1] + 1 : seq;
      return this.swing(since, seq);
    });
  }
}
