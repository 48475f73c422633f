/** How players, places and outcomes are written. */

import { make } from "../page/dom.js";

/** @import { Player, Status } from "../shapes.js" */

export const DECK = 104;
export const STATUSES = {
  playing: "Playing",
  won: "Won",
  resigned: "Resigned",
  timed_out: "Timed out",
};

const TONES = { playing: "live", won: "good", resigned: "", timed_out: "" };
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th", zero: "th", many: "th" };
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });

/** @param {number} place */
export function ordinal(place) {
  return `${place}${SUFFIXES[ordinals.select(place)]}`;
}

/** Isolated, so that a right-to-left name leaves its neighbours in order. @param {Player} player */
export function nameOf(player) {
  return make("bdi", {}, player.name);
}

/** @param {Player} player @param {Status | null} status */
export function badgesFor(player, status) {
  const badges = player.bot ? [make("span", { class: "badge" }, "Bot")] : [];
  if (status) badges.push(make("span", { class: `badge ${TONES[status]}` }, STATUSES[status]));
  return badges;
}

/** A daily's id is its date. @param {string} raceId */
export function isDaily(raceId) {
  return raceId.includes("-");
}
