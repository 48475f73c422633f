/** The clock of a race that is being run. */

import { serverNow } from "../net/socket.js";
import { clockText } from "../page/time.js";

/** @import { Standings } from "./shapes.js" */

/** @param {number} instant @returns {string} The time until then, rounded up. */
export function timeUntil(instant) {
  return clockText(instant - serverNow() + 999);
}

/** The one clock of a friends' race, which runs down once time is called. @param {Standings} standings */
export function raceClock({ starts_at, ends_at, limit_ms, paused_ms }) {
  const start = Date.parse(starts_at ?? "") + paused_ms;
  if (ends_at) {
    const end = Math.min(Date.parse(ends_at), start + limit_ms);
    return { time: timeUntil(end), caption: "left", urgent: true };
  }
  const time = clockText(Math.min(serverNow() - start, limit_ms));
  return { time, caption: `of ${clockText(limit_ms)}`, urgent: false };
}
