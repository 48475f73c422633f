/** The big screen before the deal: who has arrived, and how long there is to wait. */

import { serverNow } from "../net/socket.js";
import { find, make, setText } from "../page/dom.js";
import { localText } from "../page/local-times.js";
import { arrange } from "../race/arrange.js";
import { timeUntil } from "../race/clock.js";
import { nameOf } from "../race/words.js";
import { fit } from "./fit.js";

/** @import { Standings } from "../race/shapes.js" */

const DAY_MS = 86_400_000;

/** Kept, so that only a newcomer's name rises into place. @type {Map<string, HTMLElement>} */
let names = new Map();

/** @param {Standings} standings */
export function showArrivals({ state, rows }) {
  find("#invitation").hidden = state !== "waiting";
  find("#countdown").hidden = state !== "countdown";
  setText(
    find("#arrived"),
    rows.length ? `${rows.length} on the start line` : "Nobody is here yet",
  );
  names = new Map(
    rows.map(({ player }) => {
      const key = `${player.id} ${player.name}`;
      return [key, names.get(key) ?? make("li", {}, nameOf(player))];
    }),
  );
  const list = find("#entrants");
  fit(list, rows.length, 1 + [6, 20, 48, 80].filter((limit) => rows.length > limit).length);
  arrange(list, [...names.values()]);
}

/** @param {Standings} standings */
export function startClock({ starts_at }) {
  if (!starts_at) return null;
  const start = new Date(starts_at);
  const days = Math.round((start.getTime() - serverNow()) / DAY_MS);
  const time = days > 2 ? `${days} days` : timeUntil(start.getTime());
  return { time, caption: `until the start, ${localText(start)}` };
}
