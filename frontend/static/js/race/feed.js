/** As much of a race as a page shows, as it changes, with the viewer's own row. */

import { connect } from "../net/socket.js";

/** @import { Ghost, Own, Standings } from "./shapes.js" */

/**
 * @param {string} race
 * @param {string} part `top/10`, `top/100`, or `beside/GAME` for the rows and ghosts around a game.
 * @param {object} listeners
 * @param {(standings: Standings, ghosts: Ghost[]) => void} listeners.onStandings
 * @param {(raceId: string) => void} listeners.onRematch
 * @param {(link: import("../net/socket.js").Link) => void} [listeners.onLink]
 * @param {boolean} [listeners.eager] As for `connect`.
 */
export function followRace(race, part, { onStandings, onRematch, onLink, eager }) {
  /** @type {Standings | undefined} */
  let standings;
  /** @type {Own | undefined} */
  let own;
  /** @type {import("../shapes.js").Frame | undefined} */
  let deal;
  let rematch = "";

  return connect(`/races/${race}/${part}`, {
    onMessage(message) {
      if (message.type === "rematch" && message.race !== rematch) {
        rematch = message.race;
        onRematch(rematch);
      }
      if (message.type === "frame") deal = message;
      if (message.type === "own") own = message;
      else if (message.type === "standings") standings = message;
      else return;
      if (!standings || !own) return;
      const rows = own.rows.length ? own.rows : standings.rows;
      // The two messages come at different times, and a table must agree with itself.
      const you = own.you && (rows.find((row) => row.player.id === own?.you?.player.id) ?? own.you);
      const people = Math.max(standings.people, you?.place ?? 0);
      onStandings({ ...standings, rows, you, people, own, deal }, own.ghosts);
    },
    onLink,
    eager,
  });
}
