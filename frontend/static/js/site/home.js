/** The home page: the top of today's standings, and for a newcomer a few of the games being played. */

import { post } from "../net/api.js";
import { connect } from "../net/socket.js";
import { find } from "../page/dom.js";
import { gamePath } from "../page/paths.js";
import { onPress, toast } from "../page/toast.js";
import { RacePage } from "../race/page.js";
import { TileGrid } from "./tiles.js";

const page = new RacePage({ rows: 5, brief: true });
page.open();
addEventListener("race-changed", page.renew);

const { justRun } = find("#events").dataset;
if (justRun) {
  let heard = "";
  connect(`/races/${justRun}/top/10`, {
    onMessage({ type, race }) {
      if (type !== "rematch" || race === heard) return;
      heard = race;
      page.renew();
      toast("A rematch has been called. It is under Race your friends.");
    },
  });
}

function showGames() {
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
}

if (document.querySelector("#tiles")) showGames();
