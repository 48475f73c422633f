/** The race track: a lane for each runner, filled as far as their cards home. */

import { make, reducedMotion } from "../page/dom.js";
import { clockText } from "../page/time.js";
import { arrange } from "./arrange.js";
import { DECK, STATUSES } from "./words.js";

/**
 * @import { Track } from "./shapes.js"
 * @typedef {{game: string, name: string, home: number, note: string, tone: "you" | "bot" | "",
 *   since: number}} Runner `since` is when they got to `home`, which settles a tie.
 */

/** Where a track's runner was at this point on their own clock. @param {Track} track @param {number} ms @returns {Runner} */
export function runnerAt({ game, player, points, status, elapsed_ms }, ms) {
  const [since, home] = points.findLast(([at]) => at <= ms) ?? [0, 0];
  const over = status !== "playing" && ms >= elapsed_ms;
  const ending = status === "won" ? `Won in ${clockText(elapsed_ms)}` : STATUSES[status];
  const note = over || status === "playing" ? ending : player.bot ? "Bot" : "";
  return { game, name: player.name, home, since, note, tone: player.bot ? "bot" : "" };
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
    const before = new Map([...this.#lanes.values()].map((lane) => [lane, lane.offsetTop]));
    this.#lanes = new Map(runners.map((runner) => [runner.game, this.#lane(runner)]));
    arrange(this.list, [...this.#lanes.values()]);
    if (reducedMotion.matches) return;
    const moves = [...before].map(([lane, top]) => ({ lane, by: top - lane.offsetTop }));
    for (const { lane, by } of moves) {
      if (by) lane.animate({ translate: [`0 ${by}px`, "0 0"] }, { duration: 300, easing: "ease" });
    }
  }

  /** @param {Runner} runner */
  #lane({ game, name, home, note, tone }) {
    const lane =
      this.#lanes.get(game) ??
      make(
        "li",
        { "data-game": game },
        make("bdi"),
        make("span", { class: "lane-note" }),
        make("span", { class: "lane-home number" }),
        make("span", { class: "rail", "aria-hidden": "true" }, make("span")),
      );
    lane.className = `lane ${tone}`;
    lane.style.setProperty("--share", String(home / DECK));
    [name, note, String(home)].forEach((text, index) => {
      lane.children[index].textContent = text;
    });
    return lane;
  }
}
