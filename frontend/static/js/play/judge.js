/**
 * Turns a gesture into a move, or says why it is none, without waiting for the server.
 * This only forecasts: a move is sent once a frame lists it as legal.
 * `tests/engine/test_judge.py` holds its verdicts and its words to the engine's.
 */

import { COLUMNS, counted, isRed, rankName, rankOf, shortName, UNSEEN } from "../board/cards.js";
import { runOf } from "../board/moves.js";

/**
 * @import { Move, Position } from "../board/moves.js"
 * @typedef {object} Gesture
 * @property {string} from
 * @property {string} to A pile, or BEST.
 * @property {number} count
 * @property {boolean} [exact] Otherwise as much of the run moves as fits the target.
 * @property {string} [card] The card that the player saw and took, where that is known.
 */

export const BEST = "*";

/** @param {string} card @param {string} onto */
const fits = (card, onto) => rankOf(onto) === rankOf(card) + 1 && isRed(onto) !== isRed(card);

/**
 * @param {Position} position
 * @param {Gesture} gesture
 * @returns {Move | string | null} The move; or why not; or null if an unseen card will decide.
 */
export function judge(position, gesture) {
  const { board, progress } = position;
  const { from, to, count, exact } = gesture;
  if (from === "s") {
    return progress.stock ? { from, to, count } : "The stock is empty, and there is no redeal.";
  }
  const run = runOf(board, from);
  if (!run.length) return from === "w" ? "The waste is empty." : `Column ${from} is empty.`;
  if (from === "w" && count > 1) return "The waste gives one card at a time.";
  if (count > run.length) return `Column ${from} has only ${counted(run.length, "face-up card")}.`;
  if (run.includes(UNSEEN)) return null;
  const card = run[run.length - count];
  if (gesture.card && gesture.card !== card) return `The ${shortName(gesture.card)} has moved.`;
  if (to === BEST) return best(position, gesture, card);

  if (to === "^") {
    if (exact && count > 1) return "Cards go home one at a time.";
    const top = run[run.length - 1];
    const below = rankOf(top) - 1;
    if (board.foundations[top[1]].includes(below)) return { from, to, count: 1 };
    return `The ${shortName(top)} needs a foundation that ends in the ${rankName(below)} of its suit.`;
  }

  const onto = runOf(board, to).at(-1);
  if (onto === UNSEEN) return null;
  if (!onto || fits(card, onto)) return { from, to, count };
  const fitting = exact ? -1 : run.findIndex((each) => fits(each, onto));
  if (fitting >= 0) return { from, to, count: run.length - fitting };
  if (rankOf(card) === 13) return `The ${shortName(card)} can only move to an empty column.`;
  const colour = isRed(card) ? "black" : "red";
  return `The ${shortName(card)} needs a ${colour} ${rankName(rankOf(card) + 1)}.`;
}

/** @param {ReturnType<typeof judge>} verdict @returns {verdict is Move} */
export const isMove = (verdict) => typeof verdict === "object" && verdict !== null;

/** The legal moves for these cards. @param {Position} position @param {Omit<Gesture, "to">} held */
export function movesFor(position, held) {
  const others = [...COLUMNS, "^"].filter((to) => to !== held.from);
  return others.map((to) => judge(position, { ...held, to })).filter(isMove);
}

/**
 * A card is more use in the columns than at home, and an empty column is spent last. A card that
 * is still turning over is no target, since the player has not seen it.
 * @param {Position} position @param {Gesture} gesture @param {string} card
 */
function best(position, { from, count }, card) {
  const { board, progress } = position;
  const moves = movesFor(position, { from, count, exact: true });
  const splits = runOf(board, from).length > count;
  const wholeColumn = !splits && board.columns[COLUMNS.indexOf(from)]?.down === 0;
  const home = moves.find(({ to }) => to === "^");
  const build = moves.find(({ to }) => runOf(board, to).length);
  const space = wholeColumn ? undefined : moves.find(({ to }) => to !== "^");
  const homeFirst = rankOf(card) <= 2 || splits || !progress.stock;
  const move = (homeFirst ? (home ?? build) : (build ?? home)) ?? space;
  return move ?? `The ${shortName(card)} has nowhere to go.`;
}
