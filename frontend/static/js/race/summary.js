/** A whole race's results as text, ready for a chat. */

import { racePath } from "../page/paths.js";
import { siteLink } from "../page/site.js";
import { ordinal, raceName, scoreOf } from "./words.js";

/** @import { Standing, Standings } from "./shapes.js" */

const MEDALS = ["🥇", "🥈", "🥉"];
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** @param {Standings} standings */
export function resultsText(standings) {
  const { race, state, rows, players } = standings;
  const unlisted = players - rows.length;
  return [
    `${isolated(raceName(standings))}: ${state === "closed" ? "results" : "standings so far"}`,
    ...rows.map(line),
    ...(unlisted ? [`and ${unlisted} more`] : []),
    siteLink(racePath(race)),
  ].join("\n");
}

/** @param {Standing} row */
function line(row) {
  const mark = row.place ? (MEDALS[row.place - 1] ?? ordinal(row.place)) : "🤖";
  const going = row.status === "playing" ? ", still playing" : "";
  return `${mark} ${isolated(row.player.name)}: ${scoreOf(row)}${going}`;
}

/** What `<bdi>` does on a page, or the figures would change places with the name. @param {string} text */
function isolated(text) {
  return RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text;
}
