/** The watch room: a grid of live games, and the most gripping one featured. */

import { Commentary } from "../chance/commentary.js";
import { post } from "../net/api.js";
import { connect, serverNow } from "../net/socket.js";
import { currentViewer } from "../net/viewer.js";
import { find, make } from "../page/dom.js";
import { onPress } from "../page/toast.js";
import { Cheers } from "./cheers.js";
import { byGrip } from "./grip.js";
import { playReruns } from "./rerun.js";
import { hasMoved, kindOf, Tile, TileGrid } from "./tiles.js";

/** @import { Game } from "../shapes.js" */

const LINGER_MS = 4000;
/** A featured game gives way to one with this much more grip, once it has had its turn. */
const UPSET = 25;
const TURN_MS = 20_000;

const stage = find("#featured");
const grid = new TileGrid(find("#tiles"), 24);
/** Other people's running games, those most worth watching first. @type {Game[]} */
let playing = [];
/** @type {{id: string, tile: Tile, close: () => void, listed: boolean, leaving: number,
 *   keptUntil: number} | null} */
let featured = null;
/** @type {(() => void) | null} */
let stopReruns = null;

/** @param {Game | undefined} game @param {number} [turnMs] */
function feature(game, turnMs = TURN_MS) {
  if (featured) {
    clearTimeout(featured.leaving);
    featured.close();
    featured.tile.destroy();
  }
  featured = null;
  if (!game?.frame.board) stopReruns ??= playReruns(stage);
  else {
    stopReruns?.();
    stopReruns = null;
    const cheers = new Cheers(game.id, game.player);
    cheers.allow(true);
    const tile = new Tile(game.id, game.player, kindOf(game));
    stage.append(tile.element, cheers.element);
    tile.stand(game.best);
    tile.show(game.frame);
    tile.chance(game.percent ?? null);
    const line = make("span", { class: "tile-commentary", role: "status" });
    tile.note.after(line);
    const commentary = new Commentary(game, (words) => line.replaceChildren(words));
    const socket = connect(`/games/${game.id}?chance=1&commentary=1`, {
      onMessage(message) {
        if (message.type === "chance") {
          tile.chance(message.percent);
          commentary.chance(message.percent);
        }
        if (message.type === "frame") {
          tile.show(message);
          commentary.frame(message);
        }
        if (message.type === "frame" && message.status !== "playing") leaveSoon();
        if (message.type === "remark") commentary.remark(message);
        if (message.type === "cheers") cheers.show(message.cheers);
        if (message.type === "crowd" && message.watching) {
          tile.note.textContent = `${kindOf(game)} · ${message.watching} watching`;
        }
      },
    });
    const close = () => {
      socket.close();
      commentary.close();
      cheers.element.remove();
    };
    const keptUntil = performance.now() + turnMs;
    const listed = playing.some(({ id }) => id === game.id);
    featured = { id: game.id, tile, close, listed, leaving: 0, keptUntil };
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
  find("#no-games").hidden = featured !== null || playing.length > 0;
  find("#veil-note").hidden = playing.every((game) => game.frame.board);
}

connect("/lobby/room", {
  /** @param {{type: string, games: Game[]}} message */
  onMessage({ type, games }) {
    if (type !== "lobby") return;
    playing = games.filter(
      ({ frame, player }) => frame.status === "playing" && player.id !== currentViewer(),
    );
    const grips = byGrip(playing.filter(hasMoved), serverNow());
    playing = [...grips.keys()];
    if (!featured?.tile.frame?.board) return feature(playing[0]);
    // A game drops out of the lobby when its player walks away.
    const current = playing.find((game) => game.id === featured?.id);
    if (current) featured.listed = true;
    else if (featured.listed) leaveSoon();
    const gain = current ? (grips.get(playing[0]) ?? 0) - (grips.get(current) ?? 0) : 0;
    if (gain >= UPSET && performance.now() > featured.keptUntil) return feature(playing[0]);
    showRoom();
  },
  onLink(link) {
    find("#link-lost").hidden = link === "open";
  },
});

find("#next-game").addEventListener("click", () => {
  const round = watchable();
  feature(
    round[(round.findIndex((game) => game.id === featured?.id) + 1) % round.length],
    Infinity,
  );
});
onPress(find("#watch-bot"), async () => feature(await post("/bot-games"), Infinity));
