/** The server's remarks on a game, in words. */

import { shortName } from "../board/cards.js";
import { clockText } from "../page/time.js";
import { nameText } from "../race/words.js";

/**
 * @typedef {{code: string, game: string, seq: number, elapsed_ms: number, card: string | null,
 *   figure: number | null}} Remark
 */

/** @type {Record<string, string>} */
const DEEDS = {
  resigned: "has resigned",
  timed_out: "has run out of time",
  clear_run: "has a clear run home",
  all_turned_up: "has turned up the last hidden card",
  stock_out: "has come to the end of the stock",
  column_emptied: "has emptied a column",
  half_home: "has half the cards home",
};

/** @param {Remark} remark @param {import("../shapes.js").Player} player */
export function remarkText({ code, card, figure, elapsed_ms }, player) {
  const name = nameText(player);
  if (code === "won") return `${name} has cleared the table in ${clockText(elapsed_ms)}`;
  if (code === "favourite") return `${name} is the new favourite, at ${figure}%`;
  if (card) return `${name} needs the ${shortName(card)}, which is buried under ${figure} cards`;
  return `${name} ${DEEDS[code]}`;
}
