/** A line that was not played, as the frames that it would have made. */

import { afterMove, parseMove } from "../board/moves.js";
import { respond } from "../net/api.js";

/**
 * @import { OpenFrame } from "../shapes.js"
 * @typedef {{name: string, branch: number, frames: OpenFrame[]}} Detour Its frames begin at the
 *   deal, and leave the game's after event `branch`.
 */

const STEP_MS = 2400;

/**
 * The game's record names the cards that the line turns up. Without one, they stay face down.
 * @param {OpenFrame[]} played
 * @param {{name: string, seq: number | null, line: string[]}} finding
 * @param {boolean} recorded False while the game's race is open.
 * @returns {Promise<Detour>}
 */
export async function detourOf(played, { name, seq, line }, recorded) {
  const branch = seq ?? 0;
  const text = recorded ? (await respond(`/games/${played[0].game}/record`)).text : "";
  const deck = text.match(/^\[Deck "([^"]+)"/m)?.[1].split(/\s+/);
  if (recorded && !deck) throw new Error("That line could not be loaded. Try again in a moment.");
  const frames = played.slice(0, branch + 1);
  // A few moves are there to be studied, and a whole win to be seen.
  const step = line.length > 20 ? STEP_MS / 2 : STEP_MS;
  for (const action of line) {
    const before = frames[frames.length - 1];
    const move = parseMove(action);
    if (!move) throw new Error(`That line has an unknown move, ${action}.`);
    const after = { ...before, ...afterMove(before, move, deck), action };
    frames.push({ ...after, seq: before.seq + 1, elapsed_ms: before.elapsed_ms + step });
  }
  return { name, branch, frames };
}
