/** A move told by its cards, so that one empty column is as good as another. */

import { COLUMNS } from "./cards.js";
import { parseMove, runOf } from "./moves.js";

/**
 * @import { Position } from "./moves.js"
 * @typedef {object} Gist
 * @property {string} what The card, and whether it leaves the waste or uncovers one in its column.
 * @property {string} where Home, an empty column, or the card that it lands on.
 * @property {string[]} needs What it takes or frees. Two moves that share none of these commute.
 */

/** @param {Position} position The one before it. @param {string} action @returns {Gist} */
export function gistOf({ board }, action) {
  const move = parseMove(action);
  if (!move || move.from === "s") return { what: action, where: "", needs: ["w"] };
  const { from, to, count } = move;
  const run = runOf(board, from);
  const [card, under] = [run[run.length - count], run[run.length - count - 1]];
  const uncovers = !under && board.columns[COLUMNS.indexOf(from)]?.down;
  const source = from === "w" || uncovers ? from : "";
  const where = to === "^" ? to : (runOf(board, to).at(-1) ?? "");
  return { what: card + source, where, needs: [card, under ?? source, where].filter(isAThing) };
}

/** @param {string} need */
const isAThing = (need) => need !== "" && need !== "^";

/** @param {Gist} one @param {Gist} other */
export function isSame(one, other) {
  return one.what === other.what && one.where === other.where;
}
