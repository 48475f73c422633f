/** A race's standings as they change, with the viewer's own row however far down it is. */

import { get } from "../net/api.js";
import { connect } from "../net/socket.js";
import { throttled } from "./throttle.js";

/** @import { Standings } from "./shapes.js" */

const OWN_ROW_REST_MS = 1000;
const OWN_ROW_EVERY_MS = 10_000;

/**
 * @param {Standings} first
 * @param {object} listeners
 * @param {() => string | undefined} listeners.viewer
 * @param {(standings: Standings) => void} listeners.onStandings Called at once with `first`.
 * @param {(raceId: string) => void} listeners.onRematch
 * @param {(link: import("../net/socket.js").Link) => void} [listeners.onLink]
 */
export function followRace(first, { viewer, onStandings, onRematch, onLink }) {
  let latest = first;
  let rematch = "";

  const fetchOwnRow = throttled(
    async () => {
      const { you } = await get(`/races/${first.race}`);
      take(latest, you);
    },
    () => OWN_ROW_REST_MS,
  );

  function listedRow({ rows } = latest) {
    return rows.find((row) => row.player.id === viewer());
  }

  function mayBeBelow(standings = latest) {
    return Boolean(viewer()) && !listedRow(standings) && standings.players > standings.rows.length;
  }

  /** The socket's rows are newer than any that was fetched. @param {Standings} standings @param {Standings["you"]} fetched */
  function take(standings, fetched) {
    latest = {
      ...standings,
      you: listedRow(standings) ?? (mayBeBelow(standings) ? fetched : null),
    };
    onStandings(latest);
  }

  onStandings(first);
  connect(`/races/${first.race}`, {
    onMessage(message) {
      if (message.type === "standings") take(message, latest.you);
      if (message.type === "rematch" && message.race !== rematch) {
        rematch = message.race;
        onRematch(rematch);
      }
    },
    onLink,
  });
  // Rows below the top hundred change without a message.
  setInterval(() => {
    if (mayBeBelow() && latest.state === "open" && !document.hidden) fetchOwnRow();
  }, OWN_ROW_EVERY_MS);
  return { fetchOwnRow };
}
