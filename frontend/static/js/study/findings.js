/** What the coach and the review found, in a player's words, claiming no more than was shown. */

import { counted } from "../board/cards.js";
import { inWords } from "../board/moves.js";
import { lastPlayable } from "../replay/film.js";

/** @import { Analysis, Mistake, OpenFrame, Review } from "../shapes.js" */

/**
 * @typedef {object} Finding
 * @property {string} name Names it in the address, and its line too.
 * @property {string} label
 * @property {string} headline
 * @property {string} detail
 * @property {number | null} seq The position that it is about.
 * @property {string[]} line Better moves from there.
 * @property {Mistake} [mistake]
 */

export const VERDICT = "win";
/** In points. A mistake that cost less matters less than a game that was lost by bad luck. */
const SMALL = 10;

/** The move that is proved to have lost the game, if one is. @param {Review} review */
export function losingMove({ winnable_until, lost_from }) {
  return winnable_until !== null && lost_from === winnable_until + 1 ? lost_from : null;
}

/** @param {Mistake} mistake @returns {Finding} */
export function ofMistake(mistake) {
  const { seq, cost, reason, better } = mistake;
  return {
    name: `better${seq}`,
    label: `Move ${seq}`,
    headline: `Move ${seq} cost ${cost}% win chance`,
    detail: reason,
    seq: seq - 1,
    line: better,
    mistake,
  };
}

/** @param {Review} review @param {Analysis | null} analysis @param {OpenFrame[]} frames @returns {Finding} */
export function ofReview(review, analysis, frames) {
  const [headline, detail] = verdict(review, analysis?.sound ?? [], frames);
  const line = review.winning_line ?? [];
  return { name: VERDICT, label: "Hindsight", headline, detail, seq: review.winnable_until, line };
}

/**
 * A move that is proved to have lost the game comes before those that cost it some chance.
 * @param {Finding[]} mistakes Costliest first.
 * @param {Finding} hindsight @param {number | null} losing @param {number[]} sound
 */
export function biggestFirst(mistakes, hindsight, losing, sound) {
  const fatal = mistakes.filter(({ mistake }) => mistake?.seq === losing);
  const others = mistakes.filter((finding) => !fatal.includes(finding));
  const unlucky = losing !== null && sound.includes(losing);
  const leads = unlucky ? (others[0]?.mistake?.cost ?? 0) < SMALL : losing !== null;
  return leads ? [...fatal, hindsight, ...others] : [...mistakes, hindsight];
}

/** @param {Review} review @param {number[]} sound @param {OpenFrame[]} frames */
function verdict(review, sound, frames) {
  const { winnable_until: won, lost_from: lost, winning_line: line } = review;
  if (won === null) {
    if (lost === 0)
      return ["This deal cannot be won", "No way of playing it brings every card home."];
    const late = lost === null ? "" : ` From move ${lost} there certainly was none.`;
    return ["No win was found", `This deal may have no win at all.${late}`];
  }
  // While its race is open, there is a win but no line.
  const moves = line ? `, in ${counted(line.length, "move")}` : "";
  const then = won ? `after move ${won}` : "from the deal";
  if (lost !== null && losingMove(review)) {
    const move = inWords(frames[lost], frames[won]);
    if (sound.includes(lost)) {
      const luck = "That was a sound choice on the cards in sight, but it left no win.";
      return [`Move ${lost} was bad luck`, `${move}. ${luck}`];
    }
    return [`Move ${lost} lost the game`, `${move}. Until then there was a win${moves}.`];
  }
  if (lost !== null) {
    const range = `There was still a win ${then}, and none after move ${lost}.`;
    return [`It slipped away by move ${lost}`, range];
  }
  if (won >= lastPlayable(frames[frames.length - 1])) {
    return ["It could still be won", `There was a win from the last position${moves}.`];
  }
  return [`There was a win ${then}`, "Whether one was left any later is too hard to tell."];
}

/**
 * The review's marks for the timeline.
 * @param {Review} review @param {OpenFrame} last @param {(seq: number) => number} place
 */
export function marksOf(review, last, place) {
  const { winnable_until, lost_from } = review;
  const [branch, end] = [winnable_until ?? 0, place(last.seq)];
  const won = branch >= lastPlayable(last) ? end : place(branch);
  const lost = lost_from === null ? end : place(lost_from);
  const spans = [
    { kind: "winnable", from: 0, to: won },
    { kind: "unsettled", from: won, to: lost },
    { kind: "lost", from: lost, to: end },
  ];
  const pins = [];
  if (winnable_until !== null && !losingMove(review)) pins.push({ kind: "winnable", at: won });
  if (lost_from !== null) pins.push({ kind: "lost", at: lost });
  return { spans, pins };
}
