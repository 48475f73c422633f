/** A race's odds, and its feed of commentary. */

import { remarkText } from "../chance/remarks.js";
import { find, make } from "../page/dom.js";
import { gamePath } from "../page/paths.js";
import { clockText } from "../page/time.js";
import { arrange } from "./arrange.js";
import { TrackView } from "./track.js";

/**
 * @import { Player } from "../shapes.js"
 * @typedef {import("../chance/remarks.js").Remark & {player: Player}} Remark
 * @typedef {{game: string, percent: number, player: Player}} Favourite
 */

export class Broadcast {
  #odds = new TrackView(find("#odds-track"));
  /** @type {Map<string, HTMLElement>} */
  #lines = new Map();

  /** @param {Favourite[]} favourites @param {string | undefined} viewer */
  odds(favourites, viewer) {
    // Once it is settled, the standings say it better.
    find("#odds").hidden = favourites.length < 2 || favourites[1].percent === 0;
    this.#odds.show(
      favourites.map(({ game, percent, player: { id, name } }) => {
        return {
          game,
          name,
          percent,
          tone: id === viewer ? "you" : "",
          home: 0,
          note: "",
          since: 0,
        };
      }),
    );
  }

  /** @param {Remark[]} remarks Oldest first. */
  commentary(remarks) {
    const lines = new Map();
    for (const remark of remarks.toReversed()) {
      const key = JSON.stringify(remark);
      lines.set(key, this.#lines.get(key) ?? lineOf(remark));
    }
    this.#lines = lines;
    find("#commentary-panel").hidden = !lines.size;
    arrange(find("#feed ol"), [...lines.values()]);
  }
}

/** @param {Remark} remark */
function lineOf(remark) {
  const { code, game, seq, elapsed_ms, player } = remark;
  const time = make("span", { class: "number" }, clockText(elapsed_ms));
  const link = make("a", { href: `${gamePath(game)}#${seq}` }, time, remarkText(remark, player));
  return make("li", { "data-code": code }, link);
}
