/** The practice page: the viewer's unfinished games, as boards to go back to. */

import { find, pageData } from "../page/dom.js";
import { kindOf, Tile } from "./tiles.js";

/** @type {import("../shapes.js").Game[]} */
const unfinished = pageData("unfinished");

for (const game of unfinished) {
  const begun = new Date(game.started_at).toLocaleDateString("en-GB", { dateStyle: "medium" });
  const tile = new Tile(game.id, game.player, `${kindOf(game)} · ${begun}`);
  find("#tiles").append(tile.element);
  tile.stand(game.best);
  tile.show(game.frame);
}
