/** The server as the source of a table's frames. */

import { get } from "../net/api.js";
import { follow } from "../table/follow.js";

/**
 * @import { Game, OpenFrame } from "../shapes.js"
 * @import { Source } from "./play.js"
 */

/** @param {Game} game @returns {Source} */
export function serverSource(game) {
  return {
    open: (listeners) => follow(game, listeners),
    hint: () => get(`/games/${game.id}/hint`),
    async actions() {
      /** @type {{frames: OpenFrame[]}} */
      const { frames } = await get(`/games/${game.id}/frames`);
      return frames.map(({ action }) => action);
    },
  };
}
