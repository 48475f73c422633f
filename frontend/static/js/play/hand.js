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
 * @typedef {{pile: string, at: number, count: number, card?: string}} Touch A press, when it began,
 *   and the face-up card that it fell on, if any, which is `count` cards up the run.
 */

/** Also how long a tap on a pile is taken to be for the card that has just left it. */
const DOUBLE_TAP_MS = 450;
/** With one-tap moves, taps that follow each other this closely all count as one. */
const FLURRY_MS = 250;

export class Hand {
  /** @type {Omit<Gesture, "to"> | null} */
  held = null;
  /** The move that is lit. @type {import("../board/moves.js").Move | null} */
  hint = null;
  /** The tap that a second one would make double. @type {Touch | null} */
  #tapped = null;
  /** When a card last left each pile by itself. @type {Map<string, number>} */
  #vacated = new Map();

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

  /** Whether the card that was touched is still there to take. @param {Touch} touch */
  offers({ pile, at, count, card }) {
    const same = Boolean(card) && this.run(pile).at(-count) === card;
    return same && this.queue.shows(pile) && at > (this.#vacated.get(pile) ?? -Infinity);
  }

  /** A card is leaving by itself, and a finger may be on its way to it. @param {string} pile */
  vacate(pile) {
    this.#vacated.set(pile, performance.now());
    if (this.held?.from === pile) this.cancel();
  }

  /**
   * @param {string} from
   * @param {number} count
   * @param {{exact?: boolean, card?: string}} [how] Without the `card` that was touched, as when a
   *   move is typed ahead, it is whichever lies there once earlier gestures have been played.
   */
  pick(from, count, { exact = false, card } = {}) {
    if (this.queue.certain) card ??= this.run(from).at(-count);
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
    this.cancel();
    const gesture = count ? { from: held.from, to, count, exact: true } : { ...held, to };
    const played = this.queue.add(gesture);
    if (!played && !held.exact) for (const sprite of sprites) sprite.shake();
    return played;
  }

  /**
   * A tap anywhere on a pile puts cards there, but only one on a face-up card takes any.
   * @param {Touch} touch
   * @param {number} lifted When the press ended.
   */
  tap(touch, lifted) {
    const { pile, at, count, card } = touch;
    const first = this.#followed(pile, at);
    const takes = this.offers({ ...touch, at: at - DOUBLE_TAP_MS });
    const tap = { ...touch, at: lifted };
    const { held } = this;

    if (pile === "s") this.#turn();
    else if (first && preferences.oneTap) {
      // The first tap has made the move, and this one would play the card that it uncovered.
      this.#tapped = { ...first, at: Math.max(first.at, lifted + FLURRY_MS - DOUBLE_TAP_MS) };
    } else if (takes && count === 1 && first?.count === 1 && first.card === card) {
      this.pick(pile, 1, { card });
      this.put("^");
    } else if (held && held.from !== pile && pile !== "w") {
      // A tap on a card that cannot take the held one is often a change of mind, or half a double tap.
      const refused = typeof judge(this.queue.forecast, { ...held, to: pile }) === "string";
      const useful = takes && movesFor(this.queue.forecast, { from: pile, count }).length > 0;
      this.put(pile);
      if (refused && useful) this.#take(tap);
    } else if (!takes) this.drop();
    else if (held?.from === pile && held.count === count) {
      this.drop();
      this.#tapped = tap;
    } else {
      this.#take(tap);
      const { hint } = this;
      const lit = hint?.from === pile && count <= hint.count;
      if (preferences.oneTap) this.put(lit ? hint.to : BEST, lit ? hint.count : undefined);
      this.#tapped = tap;
    }
  }

  /** A pile named by a key. @param {string} pile @param {number} at */
  type(pile, at) {
    const twice = this.#followed(pile, at);
    const { held } = this;
    if (pile === "s") this.#turn();
    else if (held && twice) {
      this.pick(pile, 1);
      this.put("^");
    } else if (held?.from === pile) this.drop();
    else if (held && pile !== "w") this.put(pile);
    else if (pile === "^" || (this.queue.certain && !this.run(pile).length)) this.drop();
    else this.#take({ pile, at, count: 1 });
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

  /** Uses up the last tap, and gives it if this one doubles it. @param {string} pile @param {number} at */
  #followed(pile, at) {
    const first = this.#tapped;
    this.#tapped = null;
    return first?.pile === pile && at - first.at < DOUBLE_TAP_MS ? first : null;
  }

  #turn() {
    this.drop();
    this.queue.add({ from: "s", to: "w", count: 1 });
  }

  /** @param {Touch} tap */
  #take(tap) {
    this.pick(tap.pile, tap.count, { card: tap.card });
    this.#tapped = tap;
  }
}
