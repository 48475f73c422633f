/** The home page: the top of today's standings, and a few of the games being played. */

import { post } from "../net/api.js";
import { connect } from "../net/socket.js";
import { find } from "../page/dom.js";
import { gamePath } from "../page/paths.js";
import { onPress } from "../page/toast.js";
import { RacePage } from "../race/page.js";
import { hasMoved, TileGrid } from "./tiles.js";

new RacePage({ rows: 10 }).open();

const grid = new TileGrid(find("#tiles"), 4);
connect("/lobby", {
  /** @param {{type: string, games: import("../shapes.js").Game[]}} message */
  onMessage({ type, games }) {
    if (type !== "lobby") return;
    const playing = games.filter((game) => game.frame.status === "playing" && hasMoved(game));
    // Boards that can be seen get the free spots first.
    grid.show(playing.toSorted((a, b) => Number(!a.frame.board) - Number(!b.frame.board)));
    find("#no-games").hidden = playing.length > 0;
  },
});

onPress(find("#watch-bot"), async () => location.assign(gamePath((await post("/bot-games")).id)));
