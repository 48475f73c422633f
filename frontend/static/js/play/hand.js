/** The cards that the player has picked up, and what a tap on a pile does with them. */

import { counted, spokenName } from "../board/cards.js";
import { runOf } from "../board/moves.js";
import { preferences } from "../page/preferences.js";
import { announce } from "../table/announce.js";
import { BEST, judge, movesFor } from "./judge.js";

/**
 * @import { BoardView } from "../board/board.js"
 * @import { Gesture } from "./judge.js"
 * @import { Queue } from "./queue.js"
 * @typedef {{pile: string, at: number, count: number, card: string | undefined}} Tap
 */

const DOUBLE_TAP_MS = 450;
// Shorter, so that quick single taps on one pile are not taken for a double tap.
const ONE_TAP_ECHO_MS = 280;

export class Hand {
  /** @type {Omit<Gesture, "to"> | null} */
  held = null;
  /** The tap that a second one would make double. @type {Tap | null} */
  #tapped = null;

  /** @param {BoardView} view @param {Queue} queue */
  constructor(view, queue) {
    this.view = view;
    this.queue = queue;
  }

  /** @param {string} pile */
  run(pile) {
    return runOf(this.queue.forecast.board, pile);
  }

  get moves() {
    return this.held ? movesFor(this.queue.forecast, this.held) : [];
  }

  get sprites() {
    return this.held ? this.view.pile(this.held.from).sprites.slice(-this.held.count) : [];
  }

  /** @param {string} from @param {number} count @param {boolean} [exact] */
  pick(from, count, exact = false) {
    // While earlier gestures are unsettled, the card on show may not be the one that is meant.
    const card = this.queue.certain ? this.run(from).at(-count) : undefined;
    this.held = { from, count, exact, card };
    this.refresh();
    if (!card || exact) return;
    const targets = this.moves.map(({ to }) => (to === "^" ? "home" : to)).join(", ");
    const what = count > 1 ? `${counted(count, "card")} from ` : "";
    announce(`Holding ${what}${spokenName(card)}. ${targets ? `Can go: ${targets}` : "No move"}.`);
  }

  /** Puts the cards back, so that the next tap starts afresh. */
  cancel() {
    this.#tapped = null;
    this.drop();
  }

  drop() {
    this.held = null;
    this.refresh();
  }

  /** Plays what is held. @param {string} to @param {number} [count] Exactly this many cards. */
  put(to, count) {
    const { held, sprites } = this;
    if (!held) return false;
    // What follows a move is a new gesture, unless one tap made the move and another may echo it.
    if (to !== BEST) this.#tapped = null;
    this.drop();
    const gesture = count ? { from: held.from, to, count, exact: true } : { ...held, to };
    const played = this.queue.add(gesture);
    if (!played && !held.exact) for (const sprite of sprites) sprite.shake();
    return played;
  }

  /**
   * @param {string} pile
   * @param {{at: number, count?: number, typed?: boolean}} tap `count` is how far up the run it fell.
   */
  tap(pile, { at, count = 1, typed = false }) {
    const { held } = this;
    const first = this.#tapped;
    const since = first?.pile === pile ? at - first.at : Number.POSITIVE_INFINITY;
    const oneTap = preferences.oneTap && !typed;
    const card = this.run(pile).at(-count);
    const tap = { pile, at, count, card };
    // A card that was still face down at the first tap is the same card.
    const sameTop = count === 1 && first?.count === 1 && (!first.card || first.card === card);
    this.#tapped = null;

    if (pile === "s") {
      this.drop();
      this.queue.add({ from: "s", to: "w", count: 1 });
    } else if (oneTap && since < ONE_TAP_ECHO_MS) {
      // The first tap has made the move.
    } else if (!oneTap && since < DOUBLE_TAP_MS && (typed ? held : sameTop)) {
      this.pick(pile, 1);
      this.put("^");
    } else if (held?.from === pile && (held.count === count || typed)) {
      this.drop();
      if (!typed) this.#tapped = tap;
    } else if (held && held.from !== pile && pile !== "w") {
      // A tap on a card that cannot take the held one is often a change of mind, or half a double tap.
      const refused = typeof judge(this.queue.forecast, { ...held, to: pile }) === "string";
      const useful = movesFor(this.queue.forecast, { from: pile, count }).length > 0;
      this.put(pile);
      if (refused && useful && !typed) this.#take(tap);
    } else if (pile !== "^") {
      this.#take(tap);
      if (oneTap) this.put(BEST);
    }
  }

  /** Shows what is held and where it can go, letting go of a card that is no longer there. */
  refresh() {
    if (this.held?.card && this.run(this.held.from).at(-this.held.count) !== this.held.card) {
      this.held = null;
    }
    const top = this.sprites.at(-1)?.card ?? "";
    const targets = this.moves.map(({ to }) => this.view.target(to, top).element);
    this.view.mark("target", targets);
    this.view.mark(
      "selected",
      this.sprites.map(({ element }) => element),
    );
  }

  /** @param {Tap} tap */
  #take(tap) {
    if (this.queue.certain && !this.run(tap.pile).length) return this.drop();
    this.pick(tap.pile, tap.count);
    this.#tapped = tap;
  }
}
