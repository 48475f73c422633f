/** A whole race played back on one clock: the track for everyone, and boards for the leaders. */

import { Chances } from "../chance/chances.js";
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
import { Chart } from "./chart.js";
import { throttled } from "./throttle.js";
import { inOrder, runnerAt, spanOf, TrackView } from "./track.js";
import { nameText } from "./words.js";

/**
 * @import { Frame } from "../shapes.js"
 * @import { Track } from "./shapes.js"
 */

const BOARDS = 6;
const FASTEST_ANIMATED = 4;
const MOST_STOPS = 3600;

/** @type {{viewer: string | null, veiled: boolean, tracks: Track[], race: string,
 *   has_odds: boolean}} */
const { viewer, veiled, tracks, race, has_odds } = pageData("replay-data");
const view = new TrackView(find("#track"));
const transport = new Transport((index, animate) => {
  chosenMs = stops[index];
  putInAddress(chosenMs / 1000);
  show(index, animate);
});
const own = tracks.find(({ player }) => player.id === viewer);

// A game left to time out would add hours in which nothing moves. Its track ends at its
// last card home, and only its frames tell of later moves.
const ends = tracks.map(({ status, points, elapsed_ms }) =>
  status === "timed_out" ? (points.at(-1)?.[0] ?? 0) : elapsed_ms,
);
let end = Math.max(1, spanOf(ends));
/** @type {number[]} */
let stops = [];
/** Where the viewer last went. The address has it in seconds. */
let chosenMs = 1000 * (seqInAddress() ?? 0);

const leaders = tracks.slice(0, BOARDS);
if (own && !leaders.includes(own)) leaders[BOARDS - 1] = own;
/** @type {{track: Track, tile: Tile, frames: Frame[], chances: Chances}[]} */
const boards = [];

const label = "Each player’s chance of first place through the race";
const oddsChart = new Chart(find("#odds-chart"), { top: 100, unit: "%", label });

async function addOdds() {
  /** @type {{elapsed_ms: number[], odds: {game: string, percents: number[]}[]}} */
  const { elapsed_ms: times, odds } = await get(`/races/${race}/odds/history`);
  const lines = tracks.flatMap(({ game, player }) => {
    const percents = odds.find((each) => each.game === game)?.percents ?? [];
    // The last reading may be a time-out's, most of an hour after the last move.
    const points = percents.map((percent, at) => [Math.min(times[at], end), percent]);
    return points.length ? [{ player, points, elapsed_ms: end, peak: Math.max(...percents) }] : [];
  });
  find("#odds").hidden = lines.length < 2;
  oddsChart.show(
    lines.sort((a, b) => b.peak - a.peak),
    viewer ?? undefined,
  );
}

function addBoards() {
  if (has_odds) throttled(addOdds, () => 5000)();
  for (const track of leaders) {
    const { game, player } = track;
    const [tile, chances] = [new Tile(game, player), new Chances(game)];
    const board = { track, tile, chances, frames: /** @type {Frame[]} */ ([]) };
    tile.aim = "to clear";
    boards.push(board);
    find("#tiles").append(board.tile.element);
    const load = async () => {
      board.frames = (await get(`/games/${game}/frames`)).frames;
      const lastMove = board.frames.findLast(({ action }) => action !== "timeout");
      ends[tracks.indexOf(track)] = lastMove?.elapsed_ms ?? 0;
      end = Math.max(end, spanOf(ends));
      lay();
      await chances.load();
      chart();
      show(transport.index, false);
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

/** The last stop shows how every game ended. @param {number} index */
function clockAt(index) {
  return index < stops.length - 1 ? stops[index] : Number.POSITIVE_INFINITY;
}

/** @param {number} index @param {boolean} animate */
function show(index, animate) {
  const ms = clockAt(index);
  find("#time").textContent = clockText(stops[index]);
  oddsChart.point(stops[index]);
  const runners = tracks.map((track) => {
    const runner = runnerAt(track, ms);
    if (track === own) runner.tone = "you";
    return runner;
  });
  view.show(inOrder(runners));
  for (const { track, tile, frames, chances } of boards) {
    const frame = frames.findLast(({ elapsed_ms }) => elapsed_ms <= ms);
    if (!frame) continue;
    const [time_ms, home] = track.points.reduce(
      (best, point) => (point[0] <= ms && point[1] > best[1] ? point : best),
      [0, 0],
    );
    tile.stand({ home, time_ms });
    tile.show(frame, { animate: animate && preferences.speed <= FASTEST_ANIMATED });
    tile.chance(chances.at(frame.seq), chances.swing(frame.seq));
    tile.element.hash = String(frame.seq);
  }
}

/** The winner's game, against the viewer's own or else the runner-up's. */
function chart() {
  const charted = own && own !== tracks[0] ? [tracks[0], own] : tracks.slice(0, 2);
  const chances = charted.map((track) => {
    const board = boards.find((each) => each.track === track);
    if (!board) return [];
    let seq = 0;
    const seqs = stops.map((_, index) => {
      while (board.frames[seq + 1]?.elapsed_ms <= clockAt(index)) seq++;
      return seq;
    });
    return board.chances.along(seqs, true);
  });
  drawTimeline(
    charted.map((track) => stops.map((ms) => runnerAt(track, ms).home)),
    { chances, names: charted.map(({ player }) => nameText(player)) },
  );
}

/** Lays the stops out as far as the race is known to go. */
function lay() {
  const step = 1000 * Math.ceil(end / 1000 / MOST_STOPS);
  stops = Array.from({ length: Math.ceil(end / step) + 1 }, (_, index) => index * step);
  chart();
  transport.load(stops, Math.min(stops.length - 1, Math.round(chosenMs / step)));
  show(transport.index, false);
}

if (veiled) awaitCards();
else addBoards();
lay();
