/** A whole race played back on one clock: the track for everyone, and boards for the leaders. */

import { get } from "../net/api.js";
import { connect } from "../net/socket.js";
import { currentViewer } from "../net/viewer.js";
import { find, pageData } from "../page/dom.js";
import { preferences } from "../page/preferences.js";
import { clockText } from "../page/time.js";
import { putInAddress, seqInAddress } from "../replay/address.js";
import { drawTimeline } from "../replay/timeline.js";
import { Transport } from "../replay/transport.js";
import { Tile } from "../site/tiles.js";
import { throttled } from "./throttle.js";
import { inOrder, runnerAt, TrackView } from "./track.js";

/**
 * @import { Frame } from "../shapes.js"
 * @import { Track } from "./shapes.js"
 */

const BOARDS = 6;
const FASTEST_ANIMATED = 4;
const MOST_STOPS = 3600;

/** @type {{viewer: string | null, veiled: boolean, tracks: Track[]}} */
const { viewer, veiled, tracks } = pageData("replay-data");
const view = new TrackView(find("#track"));
const transport = new Transport((index, animate) => {
  chosenMs = stops[index];
  putInAddress(chosenMs / 1000);
  show(index, animate);
});
const own = tracks.find(({ player }) => player.id === viewer);

// A game left to time out would add most of an hour in which nothing moves. Its track ends at its
// last card home, and only its frames tell of later moves.
let end = Math.max(
  1,
  ...tracks.map(({ status, points, elapsed_ms }) =>
    status === "timed_out" ? (points.at(-1)?.[0] ?? 0) : elapsed_ms,
  ),
);
/** @type {number[]} */
let stops = [];
/** Where the viewer last went. The address has it in seconds. */
let chosenMs = 1000 * (seqInAddress() ?? 0);

const leaders = tracks.slice(0, BOARDS);
if (own && !leaders.includes(own)) leaders[BOARDS - 1] = own;
/** @type {{tile: Tile, points: number[][], frames: Frame[]}[]} */
const boards = [];

function addBoards() {
  for (const { game, player, points } of leaders) {
    const board = { tile: new Tile(game, player), points, frames: /** @type {Frame[]} */ ([]) };
    boards.push(board);
    find("#tiles").append(board.tile.element);
    const load = async () => {
      board.frames = (await get(`/games/${game}/frames`)).frames;
      const lastMove = board.frames.findLast(({ action }) => action !== "timeout");
      end = Math.max(end, lastMove?.elapsed_ms ?? 0);
      lay();
    };
    throttled(load, () => 3000)();
  }
}

/** Another's cards are the sign that the veil has lifted. Of two games, one is another's. */
function awaitCards() {
  const sockets = tracks.slice(0, 2).map(({ game, player }) =>
    connect(`/games/${game}`, {
      onMessage({ board }) {
        if (!board || player.id === currentViewer()) return;
        for (const socket of sockets) socket.close();
        find("#veil-note").hidden = true;
        addBoards();
      },
    }),
  );
}

/** @param {number} index @param {boolean} animate */
function show(index, animate) {
  const ms = index < stops.length - 1 ? stops[index] : Number.POSITIVE_INFINITY;
  find("#time").textContent = clockText(stops[index]);
  const runners = tracks.map((track) => {
    const runner = runnerAt(track, ms);
    if (track === own) runner.tone = "you";
    return runner;
  });
  view.show(inOrder(runners));
  for (const { tile, points, frames } of boards) {
    const frame = frames.findLast(({ elapsed_ms }) => elapsed_ms <= ms);
    if (!frame) continue;
    const [time_ms, home] = points.reduce(
      (best, point) => (point[0] <= ms && point[1] > best[1] ? point : best),
      [0, 0],
    );
    tile.stand({ home, time_ms });
    tile.show(frame, { animate: animate && preferences.speed <= FASTEST_ANIMATED });
    tile.element.hash = String(frame.seq);
  }
}

/** Lays the stops out as far as the race is known to go. */
function lay() {
  const step = 1000 * Math.ceil(end / 1000 / MOST_STOPS);
  stops = Array.from({ length: Math.ceil(end / step) + 1 }, (_, index) => index * step);
  const charted = own && own !== tracks[0] ? [tracks[0], own] : [tracks[0]];
  drawTimeline(
    charted.map((track) => stops.map((ms) => runnerAt(track, ms).home)),
    {},
  );
  transport.load(stops, Math.min(stops.length - 1, Math.round(chosenMs / step)));
  show(transport.index, false);
}

if (veiled) awaitCards();
else addBoards();
lay();
