/** A past game played back on a tile, and then another, for as long as nobody is playing. */

import { Chances } from "../chance/chances.js";
import { make } from "../page/dom.js";
import { dealPath } from "../page/paths.js";
import { Tile } from "./tiles.js";

/** @import { OpenFrame, Player } from "../shapes.js" */

/** A move is shown for half as long as it took, within these. */
const [SHORTEST_MS, LONGEST_MS] = [250, 1500];
const BETWEEN_MS = 5000;

/** @param {HTMLElement} stage Its `data-rerun` is where to ask for a game. @returns {() => void} Stops it. */
export function playReruns(stage) {
  const stopping = new AbortController();
  const { signal } = stopping;
  const pause = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));

  async function playOne() {
    const reply = await fetch(stage.dataset.rerun ?? "", { signal });
    /** @type {{id: string, player: Player, race: string | null, deal: string, frames: OpenFrame[]}} */
    const { id, player, race, deal, frames } = await reply.json();
    if (signal.aborted || !frames) return;
    const tile = new Tile(id, player, race ? "From a race" : "Practice");
    tile.note.prepend(make("span", { class: "badge warning" }, "Replay"), " ");
    const chances = new Chances(id);
    if (id === "example") tile.element.href = dealPath(deal);
    else chances.load(false);
    stage.replaceChildren(tile.element);
    signal.onabort = () => tile.destroy();
    for (const [at, frame] of frames.entries()) {
      if (signal.aborted) return;
      tile.show(frame, { animate: !document.hidden });
      tile.chance(chances.at(frame.seq));
      const gap = (frames[at + 1]?.elapsed_ms ?? Number.NaN) - frame.elapsed_ms;
      await pause(
        Number.isNaN(gap) ? BETWEEN_MS : Math.min(Math.max(gap / 2, SHORTEST_MS), LONGEST_MS),
      );
    }
    return tile;
  }

  (async () => {
    while (!signal.aborted) {
      const played = await playOne().catch(() => null);
      if (played) played.destroy();
      else await pause(BETWEEN_MS);
    }
  })();
  return () => stopping.abort();
}
