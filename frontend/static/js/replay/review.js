/** The review of a lost game: fetching it, putting it in words, and playing out its winning line. */

import { counted } from "../board/cards.js";
import { afterMove, inWords, parseMove } from "../board/moves.js";
import { ApiError, get } from "../net/api.js";
import { lastPlayable } from "./film.js";

/** @import { OpenFrame, Review } from "../shapes.js" */

const POLL_MS = 1000;
const LINE_STEP_MS = 1200;

/** Waits for the review, through a busy server's queue. @param {string} id @returns {Promise<Review>} */
export async function fetchReview(id) {
  for (let wait = POLL_MS; ; wait = Math.min(wait * 1.3, 5 * POLL_MS)) {
    let asked = 0;
    try {
      const review = await get(`/games/${id}/review`);
      if (review) return review;
    } catch (error) {
      if (!(error instanceof ApiError) || error.code !== "rate_limited") throw error;
      asked = error.retryAfter * 1000;
    }
    await new Promise((resolve) => setTimeout(resolve, Math.max(wait, asked)));
  }
}

/** The move that is proved to have lost the game, if one is. @param {Review} review */
export function losingMove({ winnable_until, lost_from }) {
  return winnable_until !== null && lost_from === winnable_until + 1 ? lost_from : null;
}

/** A headline and its detail, which claim no more than was proved. @param {Review} review @param {OpenFrame[]} frames */
export function verdict(review, frames) {
  const { winnable_until: won, lost_from: lost, winning_line: line } = review;
  if (won === null) {
    if (lost === 0)
      return ["This deal cannot be won", "No way of playing it brings every card home."];
    const proved = lost === null ? "none was proved lost" : `it is proved lost from move ${lost}`;
    return ["No verdict", `The search found no win from any position, and ${proved}.`];
  }
  const moves = counted(line?.length ?? 0, "move");
  const then = won ? `after move ${won}` : "from the deal";
  if (lost !== null && losingMove(review)) {
    const move = inWords(frames[lost], frames[won]);
    return [`Move ${lost} lost the game`, `${move}. Until then there was a win, in ${moves}.`];
  }
  if (lost !== null) {
    const unsure = "The search could not settle the positions between.";
    return [`Lost between moves ${won + 1} and ${lost}`, `There was a win ${then}. ${unsure}`];
  }
  if (won >= lastPlayable(frames[frames.length - 1])) {
    return ["It could still be won", `There was a win from the last position, in ${moves}.`];
  }
  return [
    `Winnable ${then}`,
    "For the positions after that, the search found neither a win nor proof of a loss.",
  ];
}

/**
 * The frames that the line would have made. The record names the cards that it turns up.
 * @param {OpenFrame} start
 * @param {string[]} line
 */
export async function framesOfLine(start, line) {
  const reply = await fetch(`/api/v1/games/${start.game}/record`);
  const deck = (await reply.text()).match(/^\[Deck "([^"]+)"/m)?.[1].split(/\s+/);
  if (!deck) throw new Error("The winning line could not be loaded. Try again in a moment.");
  const frames = [start];
  for (const action of line) {
    const before = frames[frames.length - 1];
    const move = parseMove(action);
    if (!move) throw new Error(`The winning line has an unknown move, ${action}.`);
    const [seq, elapsed_ms] = [before.seq + 1, before.elapsed_ms + LINE_STEP_MS];
    frames.push({ ...before, ...afterMove(before, move, deck), seq, action, elapsed_ms });
  }
  return frames.slice(1);
}
