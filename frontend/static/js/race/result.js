/** A player's result in a race: their place, a text to share that spoils nothing, and what next. */

import { make } from "../page/dom.js";
import { keepingFocus } from "../page/focus.js";
import { comparePath, gamePath, racePath, raceReportPath } from "../page/paths.js";
import { siteLink, siteName } from "../page/site.js";
import { clockText } from "../page/time.js";
import { onPress } from "../page/toast.js";
import { hasShareSheet, share } from "../site/clipboard.js";
import { figuresOf } from "./figures.js";
import { DECK, nameText, ordinal } from "./words.js";

/** @import { Standing, Standings } from "./shapes.js" */

const FOUNDATIONS = 8;

/** @param {Standings} standings @param {Standing} you */
function placeText(standings, { place }) {
  const sofar = standings.state === "closed" ? "" : " so far";
  return place ? `${ordinal(place)} of ${standings.people}${sofar}` : "Unplaced";
}

/** @param {Standing} you */
function scoreText({ status, home, time_ms }) {
  if (status === "won") return `Won in ${clockText(time_ms)}`;
  return `${home} of ${DECK} home${home ? ` in ${clockText(time_ms)}` : ""}`;
}

/** @param {Standings} standings @param {Standing} you */
export function shareText(standings, you) {
  const full = Math.floor((you.home * FOUNDATIONS) / DECK);
  const begun = (you.home * FOUNDATIONS) % DECK ? 1 : 0;
  const bar = "🟩".repeat(full) + "🟨".repeat(begun) + "⬜".repeat(FOUNDATIONS - full - begun);
  const named = standings.title ? `race: ${standings.title}` : "friends’ race";
  return [
    `${siteName()} ${standings.kind === "daily" ? `daily ${standings.race}` : named}`,
    bar,
    `${scoreText(you)}, ${placeText(standings, you)}`,
    siteLink(racePath(standings.race)),
  ].join("\n");
}

/** A link to the viewer's game beside the best other one that has ended. @param {Standings} standings @param {Standing} you */
function comparison({ rows, state }, you) {
  const ended = rows.filter((row) => row.game !== you.game && row.status !== "playing");
  const rival = ended.find((row) => row.place) ?? ended[0];
  if (!rival?.game || !you.game) return [];
  const first = state === "closed" ? "the winner" : "the leader";
  const label = `Me against ${rival.place === 1 && you.place !== 1 ? first : nameText(rival.player)}`;
  const href = comparePath(you.game, rival.game);
  return [make("a", { class: "button", "data-icon": "compare", href }, label)];
}

/**
 * Empty until the viewer's ranked game has ended.
 * @param {HTMLElement} element
 * @param {Standings} standings
 * @param {{replay: boolean}} options Whether to link to the viewer's own game, or to a comparison.
 */
export function showResult(element, standings, { replay }) {
  const { you } = standings;
  if (!you?.game || you.status === "playing") {
    element.dataset.shown = "";
    return element.replaceChildren();
  }
  element.classList.toggle("alone", standings.people < 2);
  const figures = figuresOf(standings, you);
  const text = shareText(standings, you);
  const report = { class: "button", "data-icon": "trophy", href: raceReportPath(standings.race) };
  const own = { class: "button", "data-icon": "play", href: gamePath(you.game) };
  const links = [
    make("a", report, "Race report"),
    ...(replay ? [make("a", own, "My replay")] : comparison(standings, you)),
  ];
  const shown = text + links.map((link) => link.outerHTML);
  if (element.dataset.shown === shown) return;
  element.dataset.shown = shown;

  const label = hasShareSheet ? "Share result" : "Copy result";
  const send = make("button", { class: "button primary", "data-icon": "link" }, label);
  const copied = make("pre", { hidden: "" }, text);
  onPress(send, () => {
    copied.hidden = hasShareSheet;
    return share(text);
  });
  const bar = make("span", { class: "rail", "aria-hidden": "true" }, make("span"));
  bar.style.setProperty("--share", String(you.home / DECK));
  const parts = [
    make("p", {}, make("b", {}, placeText(standings, you)), " ", make("span", {}, scoreText(you))),
    bar,
    figures,
    make("div", { class: "row" }, send, ...links),
    copied,
  ];
  keepingFocus(() => element.replaceChildren(...parts));
}
