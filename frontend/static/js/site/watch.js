/** The watch room: a grid of live games, and a featured one that gives way when it ends. */

import { post } from "../net/api.js";
import { connect } from "../net/socket.js";
import { currentViewer } from "../net/viewer.js";
import { find } from "../page/dom.js";
import { onPress } from "../page/toast.js";
import { hasMoved, kindOf, Tile, TileGrid } from "./tiles.js";

/** @import { Game } from "../shapes.js" */

const LINGER_MS = 4000;

const stage = find("#featured");
const grid = new TileGrid(find("#tiles"), 24);
/** Other people's running games, those most worth watching first. @type {Game[]} */
let playing = [];
/** @type {{id: string, tile: Tile, close: () => void, listed: boolean, leaving: number} | null} */
let featured = null;

/** @param {Game | undefined} game */
function feature(game) {
  if (featured) {
    clearTimeout(featured.leaving);
    featured.close();
    featured.tile.destroy();
  }
  featured = null;
  stage.hidden = !game;
  if (game) {
    const tile = new Tile(game.id, game.player, kindOf(game));
    stage.append(tile.element);
    tile.stand(game.best);
    tile.show(game.frame);
    const { close } = connect(`/games/${game.id}`, {
      onMessage(message) {
        if (message.type === "frame") tile.show(message);
        if (message.type === "frame" && message.status !== "playing") leaveSoon();
        if (message.type === "crowd" && message.watching) {
          tile.note.textContent = `${kindOf(game)} · ${message.watching} watching`;
        }
      },
    });
    featured = { id: game.id, tile, close, listed: false, leaving: 0 };
  }
  showRoom();
}

/** Leaves the last position up for a moment, so that the ending is seen. */
function leaveSoon() {
  if (featured) featured.leaving ||= setTimeout(() => feature(others()[0]), LINGER_MS);
}

function others() {
  return playing.filter((game) => game.id !== featured?.id);
}

function watchable() {
  return playing.filter((game) => game.frame.board);
}

function showRoom() {
  grid.show(others());
  find("#next-game").hidden = watchable().every((game) => game.id === featured?.id);
  find("#no-games").hidden = featured !== null;
  find("#veil-note").hidden = playing.every((game) => game.frame.board);
}

/** Cards that can be seen come first, then people before bots, then whoever is furthest on. @param {Game} game */
function appeal({ frame, player }) {
  return (frame.board ? 1000 : 0) + (player.bot ? 0 : 200) + frame.progress.home;
}

connect("/lobby", {
  /** @param {{type: string, games: Game[]}} message */
  onMessage({ type, games }) {
    if (type !== "lobby") return;
    playing = games.filter(
      ({ frame, player }) => frame.status === "playing" && player.id !== currentViewer(),
    );
    playing = playing.filter(hasMoved).sort((a, b) => appeal(b) - appeal(a));
    if (!featured?.tile.frame?.board && (!featured || playing[0]?.frame.board)) {
      return feature(playing[0]);
    }
    // A game drops out of the lobby when its player walks away.
    if (playing.some((game) => game.id === featured?.id)) featured.listed = true;
    else if (featured.listed) leaveSoon();
    showRoom();
  },
  onLink(link) {
    find("#link-lost").hidden = link === "open";
  },
});

find("#next-game").addEventListener("click", () => {
  const round = watchable();
  feature(round[(round.findIndex((game) => game.id === featured?.id) + 1) % round.length]);
});
onPress(find("#watch-bot"), async () => feature(await post("/bot-games")));
