/** A race's report: one sentence and one picture, and then the splits. */

import { counted, shortName } from "../board/cards.js";
import { find, make, setText } from "../page/dom.js";
import { gamePath } from "../page/paths.js";
import { siteLink } from "../page/site.js";
import { clockText } from "../page/time.js";
import { onPress } from "../page/toast.js";
import { share } from "../site/clipboard.js";
import { worked } from "../study/waiting.js";
import { drawChances } from "./chances.js";

/**
 * @typedef {{people: number, cleared: number}} Outcomes
 * @typedef {{stock: number, low: number, median: number, high: number, you: number | null}} Spread
 * @typedef {{stock: number, median_ms: number | null, best_ms: number | null,
 *   you_ms: number | null}} Split
 * @typedef {Outcomes & {median_ms: number | null, splits: Split[], chances: Spread[],
 *   turning_point: {turn: number, card: string, played: Outcomes, buried: Outcomes} | null,
 *   you: {game: string, seq: number | null, choice: string | null} | null}} Report
 */

/** @param {Report} report */
function outcomeText({ people, cleared, median_ms }) {
  if (!people) return "No game has ended yet.";
  if (median_ms === null) return `Of ${counted(people, "player")}, nobody cleared the table.`;
  const time = `${cleared > 1 ? "a median of " : ""}${clockText(median_ms)}`;
  return `${cleared} of ${counted(people, "player")} cleared the table, in ${time}.`;
}

/** @param {Report} report */
function leadText(report) {
  if (!report.turning_point) return outcomeText(report);
  const { turn, card, played, buried } = report.turning_point;
  const one = `Of ${played.people} who played the ${shortName(card)} at turn ${turn}`;
  const other = `of ${buried.people} who buried it, ${buried.cleared || "none"}`;
  return `${one}, ${played.cleared || "none"} cleared; ${other}.`;
}

/** @param {Split} split @param {boolean} yours */
function rowOf({ stock, median_ms, best_ms, you_ms }, yours) {
  /** @param {number | null} ms @param {Node[]} more */
  const cell = (ms, ...more) =>
    make("td", { class: "number" }, ms === null ? "–" : clockText(ms), ...more);
  // In whole seconds, so that it agrees with the two times beside it.
  const gap = you_ms === null || median_ms === null ? 0 : seconds(you_ms) - seconds(median_ms);
  const against = make("small", {}, `${gap > 0 ? "+" : "−"}${clockText(1000 * Math.abs(gap))}`);
  const own = yours ? [cell(you_ms, ...(gap ? [against] : []))] : [];
  return make("tr", {}, make("td", {}, String(stock)), ...own, cell(median_ms), cell(best_ms));
}

const seconds = (/** @type {number} */ ms) => Math.floor(ms / 1000);

/** @param {Report} report */
function show(report) {
  const { you, splits, turning_point } = report;
  setText(find("#lead"), leadText(report));
  if (you?.seq) {
    const link = make("a", { href: `${gamePath(you.game)}#${you.seq}` }, "See your game there");
    find("#yours").append(`You ${you.choice} it. `, link);
  }
  if (!report.people) return;
  find("#findings").hidden = false;
  find("[data-yours]").hidden = !you;
  find("#splits tbody").append(...splits.map((split) => rowOf(split, Boolean(you))));
  const basis = "The median and the best are of games that cleared.";
  setText(find("#totals"), turning_point ? `${outcomeText(report)} ${basis}` : basis);
  const chart = find("#chances");
  let width = 0;
  new ResizeObserver(() => {
    if (width !== chart.clientWidth) requestAnimationFrame(() => drawChances(chart, report));
    width = chart.clientWidth;
  }).observe(chart);
  // The turning point names a card, which would spoil the deal for whoever has yet to race.
  onPress(find("#share"), () => share(`${outcomeText(report)}\n${siteLink(location.pathname)}`));
}

worked(`/races/${find("#report").dataset.race}/report`).then(show, (error) =>
  setText(find("#lead"), error.message),
);
