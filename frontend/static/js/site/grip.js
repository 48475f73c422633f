/** How gripping a running game is to watch: ranked, close and moving. */

/** @import { Game } from "../shapes.js" */

const STILL_MS = 30_000;
/** A rival this many cards away is no longer close. */
const FAR = 12;

/** @param {number} share */
const bounded = (share) => Math.max(0, Math.min(1, share));

/** @param {Game} game @param {Game[]} games @param {number} now */
function grip(game, games, now) {
  const { frame, player, ranked, percent = 0 } = game;
  const rivals = games.filter((it) => it !== game && it.ranked && it.race === game.race);
  const gap = Math.min(
    ...rivals.map((it) => Math.abs(it.frame.progress.home - frame.progress.home)),
  );
  const still = now - Date.parse(game.started_at) - game.paused_ms - frame.elapsed_ms;
  return (
    (frame.board ? 1000 : 0) +
    (player.bot ? 0 : 30) +
    (ranked ? 40 + 20 * bounded(1 - gap / FAR) : 0) +
    30 * (1 - Math.abs(percent - 50) / 50) +
    80 * bounded(1.25 - still / STILL_MS) +
    frame.progress.home / 10
  );
}

/** Each game's grip, the most gripping first. @param {Game[]} games @param {number} now By the server. */
export function byGrip(games, now) {
  /** @type {[Game, number][]} */
  const grips = games.map((game) => [game, grip(game, games, now)]);
  return new Map(grips.sort((a, b) => b[1] - a[1]));
}
