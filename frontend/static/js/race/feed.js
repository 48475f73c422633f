/** A race's standings as they change, with the viewer's own row however far down it is. */

import { get } from "../net/api.js";
import { connect } from "../net/socket.js";
import { throttled } from "./throttle.js";

/** @import { Standings } from "./shapes.js" */

const OWN_ROW_REST_MS = 3000;

/**
 * @param {Standings} first
 * @param {object} listeners
 * @param {() => string | undefined} listeners.viewer
 * @param {(standings: Standings) => void} listeners.onStandings Called at once with `first`.
 * @param {(raceId: string, fresh: boolean) => void} listeners.onRematch It is fresh if it was
 *   called while this page was open.
 * @param {(link: import("../net/socket.js").Link) => void} [listeners.onLink]
 */
export function followRace(first, { viewer, onStandings, onRematch, onLink }) {
  let latest = first;
  let greeted = false;
  let rematch = "";

  const fetchOwnRow = throttled(
    async () => {
      const { you } = await get(`/races/${first.race}`);
      latest = { ...latest, you };
      onStandings(latest);
    },
    () => OWN_ROW_REST_MS,
  );

  /** @param {Omit<Standings, "you">} standings */
  function take(standings) {
    const listed = standings.rows.find((row) => row.player.id === viewer());
    const below = !listed && Boolean(viewer()) && standings.players > standings.rows.length;
    latest = { ...standings, you: listed ?? (below ? latest.you : null) };
    onStandings(latest);
    if (below) fetchOwnRow();
  }

  onStandings(first);
  connect(`/races/${first.race}`, {
    onMessage(message) {
      if (message.type === "standings") take(message);
      // The clock follows whatever the socket had to say on opening.
      if (message.type === "clock") greeted = true;
      if (message.type === "rematch" && message.race !== rematch) {
        rematch = message.race;
        onRematch(rematch, greeted);
      }
    },
    onLink,
  });
  // Rows below the top hundred change without a message.
  setInterval(() => {
    if (latest.you && latest.state === "open" && !latest.rows.includes(latest.you)) {
      if (latest.players > latest.rows.length && !document.hidden) fetchOwnRow();
    }
  }, 3 * OWN_ROW_REST_MS);
  return { fetchOwnRow };
}
