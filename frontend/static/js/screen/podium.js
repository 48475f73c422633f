/** The first three places, each with its margin. Those who tie share a step. */

import { counted } from "../board/cards.js";
import { find, make } from "../page/dom.js";
import { clockText } from "../page/time.js";
import { nameOf, ordinal, scoreOf } from "../race/words.js";

/** @import { Standing } from "../race/shapes.js" */

const MOST_NAMES = 5;

let shown = "";

/** A step is earned by a card home, and a larger tie than fits on it goes on in the lanes. @param {Standing[]} rows */
export function medallists(rows) {
  return [1, 2, 3].flatMap((place) => level(rows, place).slice(0, MOST_NAMES));
}

/** @param {Standing[]} rows */
export function showPodium(rows) {
  const places = [1, 2, 3].map((place) => level(rows, place)).filter((tied) => tied.length);
  find("#podium").hidden = !places.length;
  if (shown === JSON.stringify(places)) return;
  shown = JSON.stringify(places);
  const [first] = places[0] ?? [];
  const runnerUp = rows.find(({ place }) => place && place > 1);
  const steps = places.map((tied) => {
    if (tied[0] !== first) return step(tied, `${gap(first, tied[0])} behind`);
    return step(tied, runnerUp ? `${gap(first, runnerUp)} ahead` : "");
  });
  find("#podium").replaceChildren(...steps);
}

/** @param {Standing[]} rows @param {number} place */
function level(rows, place) {
  return rows.filter((row) => row.place === place && row.home > 0);
}

/** @param {Standing[]} tied @param {string} margin */
function step(tied, margin) {
  const place = tied[0].place ?? 0;
  const names = tied.slice(0, MOST_NAMES).map(({ player }) => nameOf(player));
  const more = tied.length - names.length;
  return make(
    "li",
    { "data-place": String(place), class: tied.length > 1 ? "tied" : "" },
    make("p", { class: "step-names" }, ...names, more ? `and ${more} more` : ""),
    make(
      "p",
      { class: "step" },
      make("b", {}, ordinal(place)),
      make("span", { class: "step-score" }, scoreOf(tied[0])),
      make("span", { class: "step-margin" }, margin),
    ),
  );
}

/** In cards, or else in time. @param {Standing} better @param {Standing} worse */
function gap(better, worse) {
  if (better.home !== worse.home) return counted(better.home - worse.home, "card");
  const ms = worse.time_ms - better.time_ms;
  return ms < 60_000 ? `${(ms / 1000).toFixed(ms < 1000 ? 3 : 1)} s` : clockText(ms);
}
