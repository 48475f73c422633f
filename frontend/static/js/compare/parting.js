/** Where two games of one deal first differ in more than the order of their moves. */

import { gistOf, isSame } from "../board/gist.js";

/**
 * @import { OpenFrame } from "../shapes.js"
 * @typedef {import("../board/gist.js").Gist & {place: number}} Made
 */

/**
 * For each game, the place of the position before its first move that the other did not make, or
 * of its last position. Null if they never part.
 * @param {OpenFrame[][]} reels With no undone move.
 */
export function parting(reels) {
  const [one, other] = reels.map((reel) =>
    reel.slice(1).map((frame, place) => ({ ...gistOf(reel[place], frame.action), place })),
  );
  while (strike(one, other) || strike(other, one));
  if (!one.length && !other.length) return null;
  return [one, other].map((left, side) => left[0]?.place ?? reels[side].length - 1);
}

/**
 * Removes a game's next move from both, if the other made it after only moves that commute with it.
 * @param {Made[]} moves @param {Made[]} others
 */
function strike(moves, others) {
  const [next] = moves;
  if (!next) return false;
  const at = others.findIndex(({ needs }) => needs.some((need) => next.needs.includes(need)));
  if (at < 0 || !isSame(next, others[at])) return false;
  moves.shift();
  others.splice(at, 1);
  return true;
}
