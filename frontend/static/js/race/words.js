/** How players, places and outcomes are written. */

import { make } from "../page/dom.js";
import { clockText } from "../page/time.js";

/** @import { Player, Status } from "../shapes.js" */

export const DECK = 104;
export const STATUSES = {
  playing: "Playing",
  away: "Away",
  won: "Won",
  resigned: "Resigned",
  timed_out: "Timed out",
};

const TONES = { playing: "live", away: "", won: "good", resigned: "", timed_out: "" };
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th", zero: "th", many: "th" };
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });

/** @param {number} place */
export function ordinal(place) {
  return `${place}${SUFFIXES[ordinals.select(place)]}`;
}

/** @param {import("./shapes.js").Standings} standings */
export function raceName({ race, kind, title }) {
  return title ?? (kind === "daily" ? `Daily race ${race}` : "Friends’ race");
}

/** @param {import("./shapes.js").Standing} row */
export function scoreOf({ status, home, time_ms }) {
  if (status === "won") return `won in ${clockText(time_ms)}`;
  return home ? `${home} home in ${clockText(time_ms)}` : "0 home";
}

/** Isolated, so that a right-to-left name leaves its neighbours in order. @param {Player} player */
export function nameOf(player) {
  return make("bdi", {}, player.name);
}

/** For a sentence, in which a bot is marked, and a name cannot turn the line round. @param {Pick<Player, "name" | "bot">} player */
export function nameText({ name, bot }) {
  const isolated = /^[ -~]*$/.test(name) ? name : `\u2068${name}\u2069`;
  return bot && !/\bbot$/i.test(name) ? `${isolated} (bot)` : isolated;
}

/** @param {Player} player @param {Status | "away" | null} status */
export function badgesFor(player, status) {
  const badges = player.bot ? [make("span", { class: "badge" }, "Bot")] : [];
  if (status) badges.push(make("span", { class: `badge ${TONES[status]}` }, STATUSES[status]));
  return badges;
}
