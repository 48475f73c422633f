/** The race track: a lane for each runner, filled as far as their cards home. */

import { make, reducedMotion, setText } from "../page/dom.js";
import { clockText } from "../page/time.js";
import { arrange } from "./arrange.js";
import { DECK, nameText, STATUSES } from "./words.js";

/**
 * @import { Ghost, Standing, Track } from "./shapes.js"
 * @typedef {{game: string, name: string, home: number, note: string, tone: "you" | "bot" | "",
 *   since: number, place?: string, percent?: number}} Runner `since` is when they got to `home`,
 *   which settles a tie. A lane with a `percent` shows that instead.
 */

/** Where a track's runner was at this point on their own clock. @param {Track} track @param {number} ms @returns {Runner} */
export function runnerAt({ game, player, points, status, elapsed_ms }, ms) {
  const [since, home] = points.findLast(([at]) => at <= ms) ?? [0, 0];
  const shows = status === "playing" || ms >= elapsed_ms;
  return ghostRunner([game, player.name, player.bot, home, since, shows ? status : null]);
}

/** @param {Ghost} ghost @returns {Runner} */
export function ghostRunner([game, name, bot, home, since, status]) {
  const ending = status === "won" ? `Won in ${clockText(since)}` : status && STATUSES[status];
  return { game, name, home, since, note: noteOf(bot, ending), tone: bot ? "bot" : "" };
}

/** @param {boolean} bot @param {string | null} words */
export function noteOf(bot, words) {
  return [bot && "Bot", words].filter(Boolean).join(" · ");
}

/** Where a runner is as the race stands. @param {Standing} row @param {string} [viewer] @returns {Runner} */
export function runnerOf({ place, game, player, home, status, time_ms, away }, viewer) {
  const tone = player.id === viewer ? "you" : player.bot ? "bot" : "";
  const ending =
    status === "won" ? `Won in ${clockText(time_ms)}` : status && STATUSES[away ? "away" : status];
  return {
    game: game ?? player.id,
    name: player.name,
    home,
    note: noteOf(player.bot, ending),
    tone,
    since: time_ms,
    place: String(place ?? "–"),
  };
}

/** How far a chart or a replay goes: one player's long break would squash the rest. @param {number[]} ends */
export function spanOf(ends) {
  const sorted = ends.filter(Boolean).sort((a, b) => a - b);
  return Math.min(sorted.at(-1) ?? 0, 4 * (sorted[(sorted.length - 1) >> 1] ?? 0) + 600_000);
}

/** @param {Runner[]} runners */
export function inOrder(runners) {
  return runners.toSorted((a, b) => b.home - a.home || a.since - b.since);
}

export class TrackView {
  /** @type {Map<string, HTMLElement>} */
  #lanes = new Map();
  #shown = "";

  /** @param {HTMLElement} list */
  constructor(list) {
    this.list = list;
  }

  /** @param {Runner[]} runners First to last. */
  show(runners) {
    const shown = JSON.stringify(runners);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const before = [...this.#lanes.values()].map((lane) => ({
      lane,
      left: lane.offsetLeft,
      top: lane.offsetTop,
    }));
    this.#lanes = new Map(runners.map((runner) => [runner.game, this.#lane(runner)]));
    arrange(this.list, [...this.#lanes.values()]);
    if (reducedMotion.matches) return;
    const moves = before.map(({ lane, left, top }) => ({
      lane,
      x: left - lane.offsetLeft,
      y: top - lane.offsetTop,
    }));
    for (const { lane, x, y } of moves) {
      const translate = [`${x}px ${y}px`, "0 0"];
      if (x || y) lane.animate({ translate }, { duration: 300, easing: "ease" });
    }
  }

  /** @param {Runner} runner */
  #lane({ game, name, home, note, tone, place = "", percent }) {
    const lane =
      this.#lanes.get(game) ??
      make(
        "li",
        { "data-game": game },
        make("span", { class: "lane-place number" }),
        make("bdi"),
        make("span", { class: "lane-note" }),
        make("span", { class: "lane-home number" }),
        make("span", { class: "rail", "aria-hidden": "true" }, make("span")),
      );
    lane.className = `lane ${tone}`;
    lane.style.setProperty("--share", String(percent === undefined ? home / DECK : percent / 100));
    [place, name, note, percent === undefined ? String(home) : `${percent}%`].forEach(
      (text, index) => {
        setText(lane.children[index], text);
      },
    );
    return lane;
  }
}

/** @param {Runner} own @param {Runner[]} runners */
export function gapText(own, runners) {
  const rival = runners.find((runner) => runner !== own);
  if (!rival) return "First on the track";
  const gap = own.home - rival.home;
  return `${gap ? `${Math.abs(gap)} ${gap > 0 ? "ahead of" : "behind"}` : "Level with"} ${nameText({ name: rival.name, bot: rival.tone === "bot" })}`;
}
