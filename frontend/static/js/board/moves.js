/** Moves in notation: reading them, showing their effect on a board, and saying them in words. */

import { COLUMNS, counted, rankOf, shortName, spokenName, UNSEEN } from "./cards.js";

/**
 * @import { Board, OpenFrame } from "../shapes.js"
 * @import { BoardView } from "./board.js"
 * @typedef {Pick<OpenFrame, "seq" | "board" | "progress">} Position
 * @typedef {{from: string, to: string, count: number}} Move
 */

/** @param {string} action @returns {Move | null} Null for an action that is not a move. */
export function parseMove(action) {
  if (action === "s") return { from: "s", to: "w", count: 1 };
  const [, from, to, count] = action.match(/^([a-jw])([a-j^])(\d*)$/) ?? [];
  return from ? { from, to, count: Number(count || 1) } : null;
}

/** @param {Move} move */
export function notation({ from, to, count }) {
  return from === "s" ? "s" : from + to + (count > 1 ? count : "");
}

/** The cards that can be lifted from a column or the waste. @param {Board} board @param {string} pile */
export function runOf(board, pile) {
  return pile === "w" ? board.waste.slice(-1) : (board.columns[COLUMNS.indexOf(pile)]?.up ?? []);
}

/**
 * The position after a move that is taken to be legal.
 * @param {Position} position
 * @param {Move} move
 * @param {string[]} [deck] Names the card that is turned up; without it, that card is unseen.
 * @returns {Position}
 */
export function afterMove(position, { from, to, count }, deck = []) {
  const { columns, waste, foundations } = structuredClone(position.board);
  const progress = { ...position.progress };
  let run;
  if (from === "s") run = [deck[104 - progress.stock--] ?? UNSEEN];
  else if (from === "w") run = waste.splice(-1);
  else {
    const index = COLUMNS.indexOf(from);
    const column = columns[index];
    run = column.up.splice(-count);
    if (column.down && !column.up.length) {
      column.up.push(deck[index + 10 * --column.down] ?? UNSEEN);
      progress.hidden--;
    }
  }
  if (to === "w") waste.push(...run);
  else if (to === "^") {
    const heights = foundations[run[0][1]];
    heights[heights.indexOf(rankOf(run[0]) - 1)]++;
    progress.home++;
  } else columns[COLUMNS.indexOf(to)].up.push(...run);
  return { seq: position.seq, board: { columns, waste, foundations }, progress };
}

/** @type {Record<string, string>} */
const EVENTS = { deal: "The deal", undo: "Undo", resign: "Resigned", timeout: "Out of time" };

/**
 * What an event did, read from the board that it left.
 * @param {Position & {action: string}} frame
 * @param {Position} [before] The position before it, without which a card sent home has no name.
 * @param {boolean} [spoken] In full, for a screen reader.
 */
export function inWords({ action, board, progress }, before, spoken = false) {
  const move = parseMove(action);
  if (!move) return EVENTS[action] ?? action;
  const name = spoken ? spokenName : shortName;
  const { from, to, count } = move;
  const source = from === "w" ? "the waste" : `${spoken ? "column " : ""}${from}`;
  if (from === "s") return `Turned ${name(runOf(board, "w")[0])}`;

  const turned = before && before.progress.hidden > progress.hidden;
  const next = (turned || (spoken && from === "w")) && runOf(board, from).at(-1);
  const shows = next ? `, showing ${name(next)}` : "";
  if (to === "^") {
    const card = before && runOf(before.board, from).at(-1);
    return `${card ? name(card) : "A card"} home from ${source}${shows}`;
  }
  const run = runOf(board, to);
  const [card, onto] = [run[run.length - count], run[run.length - count - 1]];
  const what = count > 1 ? `${counted(count, "card")} from ${name(card)}` : name(card);
  const where = onto ? `onto ${name(onto)} in${spoken ? " column" : ""}` : "to empty column";
  return `${what} ${where} ${to}${shows}`;
}

/** Lights up a move that has not been made. @param {BoardView} view @param {Move | null} move */
export function pointOut(view, move) {
  if (!move) return view.mark("hinted", []);
  const cards = view.pile(move.from).sprites.slice(-move.count);
  const target = move.from === "s" ? [] : [view.target(move.to, cards[0].card)];
  view.mark(
    "hinted",
    [...cards, ...target].map((each) => each.element),
  );
}
