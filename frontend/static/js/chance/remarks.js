/** What is worth saying about a change on the board. */

import { rankOf, shortName } from "../board/cards.js";

/** @import { OpenFrame } from "../shapes.js" */

const DEEP = 9;

/**
 * The most telling first. A game needs only one remark on each `topic`.
 * @param {string} name @param {OpenFrame} before @param {OpenFrame} frame
 */
export function remarks(name, before, frame) {
  /** @type {[(frame: OpenFrame) => boolean, string][]} */
  const milestones = [
    [({ status }) => status === "won", "has won"],
    [({ status }) => status === "resigned", "has resigned"],
    [({ status }) => status === "timed_out", "has run out of time"],
    [({ can_finish }) => can_finish, "has a clear run home"],
    [({ progress }) => !progress.hidden, "has turned up the last hidden card"],
    [({ progress }) => !progress.stock, "has come to the end of the stock"],
    [({ board }) => board.columns.some(({ up }) => !up.length), "has emptied a column"],
    [({ progress }) => progress.home >= 52, "has half the cards home"],
  ];
  const reached = milestones.filter(([holds]) => holds(frame) && !holds(before));
  const known = buried(before);
  const sunk = [...buried(frame)].filter(([card]) => !known.has(card));
  return [
    ...reached.map(([, words]) => ({ topic: words, line: `${name} ${words}` })),
    ...sunk.map(([card, depth]) => ({
      topic: card,
      line: `The ${shortName(card)} is buried under ${depth === DEEP ? "nine" : depth} cards`,
    })),
  ];
}

/** The cards that could go home but lie deep in the waste, with no twin nearer. @param {OpenFrame} frame */
function buried({ board: { columns, waste, foundations } }) {
  const depths = new Map(waste.map((card, at) => [card, waste.length - 1 - at]));
  for (const [card, depth] of depths) {
    const wanted = foundations[card[1]].includes(rankOf(card) - 1);
    if (depth < DEEP || !wanted || columns.some(({ up }) => up.includes(card))) depths.delete(card);
  }
  return depths;
}
