/** Durations as a clock shows them. */

/** @param {number} ms @returns {string} Such as 4:07, or 1:04:07. */
export function clockText(ms) {
  const seconds = Math.floor(Math.max(0, ms) / 1000);
  const minutes = Math.floor(seconds / 60);
  const two = (/** @type {number} */ count) => String(count % 60).padStart(2, "0");
  if (minutes < 60) return `${minutes}:${two(seconds)}`;
  return `${Math.floor(minutes / 60)}:${two(minutes)}:${two(seconds)}`;
}

/** In a game with no limit, a longer wait for a move is a break. The engine has the same figure. */
export const BREAK_MS = 5 * 60_000;

/** A frame's time, without breaks. @param {{elapsed_ms: number, away_ms?: number}} frame */
export function playedMs({ elapsed_ms, away_ms = 0 }) {
  return elapsed_ms - away_ms;
}
