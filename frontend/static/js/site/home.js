/** The home page: the top of today's standings, and a few of the games being played. */

import { post } from "../net/api.js";
import { connect } from "../net/socket.js";
import { find } from "../page/dom.js";
import { gamePath } from "../page/paths.js";
import { onPress } from "../page/toast.js";
import { RacePage } from "../race/page.js";
import { TileGrid } from "./tiles.js";

new RacePage({ rows: 10 }).open();

const grid = new TileGrid(find("#tiles"), 4);
/** @type {Map<string, import("../shapes.js").Game | null>} */
const spots = new Map();
connect("/lobby/tiles", {
  onMessage({ type, game }) {
    if (!type.startsWith("tile-")) return;
    spots.set(type, game);
    const playing = [...spots.values()].filter((each) => each !== null);
    grid.show(playing);
    find("#no-games").hidden = playing.length > 0;
  },
});

onPress(find("#watch-bot"), async () => location.assign(gamePath((await post("/bot-games")).id)));
