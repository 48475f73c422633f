/** Whether a game can get no further, told from the visible board with no search. */

import { isRed, rankOf } from "../board/cards.js";

/** @import { Position } from "../board/moves.js" */

/** Cards of one kind can hold the same cards. @param {number} rank @param {boolean} red */
const kind = (rank, red) => 2 * rank + Number(red);

/**
 * True when the stock is empty, and no sequence of moves uncovers a card, plays from the waste or
 * sends a card home.
 *
 * Any other move either empties a column, or shifts the tail of a run from one card to another of
 * the same kind. A shift leaves the same kinds at the ends of the columns. So the cards that can
 * ever be bared are those of a kind that is bare now, and a run or the waste's card that has no
 * place now never will have.
 * @param {Position} position
 */
export function isStuck({ board: { columns, waste, foundations }, progress }) {
  // An empty column takes the waste's card, or a run off a face-down card. With neither of those
  // left, the lowest card on the table can go home.
  if (progress.stock || columns.some(({ up }) => !up.length)) return false;
  const kindOf = (/** @type {string} */ card) => kind(rankOf(card), isRed(card));
  const bare = new Set(columns.map(({ up }) => kindOf(up[up.length - 1])));
  const hasPlace = (/** @type {string} */ card) => bare.has(kind(rankOf(card) + 1, !isRed(card)));
  const goesHome = (/** @type {string} */ card) => foundations[card[1]].includes(rankOf(card) - 1);
  return !(
    waste.slice(-1).some((card) => hasPlace(card) || goesHome(card)) ||
    columns.some(
      ({ up }) => hasPlace(up[0]) || up.some((card) => bare.has(kindOf(card)) && goesHome(card)),
    )
  );
}
