/** A whole race played back on one clock: the track for everyone, and boards for the leaders. */

import { get } from "../net/api.js";
import { find, pageData } from "../page/dom.js";
import { listenToShortcuts } from "../page/keys.js";
import { clockText } from "../page/time.js";
import { Tile } from "../site/tiles.js";
import { throttled } from "./throttle.js";
import { inOrder, runnerAt, TrackView } from "./track.js";

/**
 * @import { Frame } from "../shapes.js"
 * @import { Track } from "./shapes.js"
 */

const BOARDS = 6;
const TICK_MS = 100;
const FASTEST_ANIMATED = 4;

/** @type {{viewer: string | null, veiled: boolean, tracks: Track[]}} */
const { viewer, veiled, tracks } = pageData("replay-data");
const [play, seek] = [find("#play"), find("#seek", HTMLInputElement)];
const speed = find("#speed", HTMLSelectElement);
const view = new TrackView(find("#track"));
// A game left to time out would add most of an hour in which nothing moves.
const lasts = tracks.map((t) =>
  t.status === "timed_out" ? (t.points.at(-1)?.[0] ?? 0) : t.elapsed_ms,
);
const end = Math.ceil(Math.max(1, ...lasts) / 1000) * 1000;
let now = 0;
let timer = 0;

const own = tracks.slice(BOARDS).filter(({ player }) => player.id === viewer);
const boards = (veiled ? [] : [...tracks.slice(0, BOARDS - own.length), ...own]).map((track) => {
  const board = { tile: new Tile(track.game, track.player), frames: /** @type {Frame[]} */ ([]) };
  find("#tiles").append(board.tile.element);
  const load = async () => {
    board.frames = (await get(`/games/${track.game}/frames`)).frames;
    show(now);
  };
  throttled(load, () => 3000)();
  return board;
});

/** @param {number} ms @param {boolean} [animate] */
function show(ms, animate = false) {
  now = Math.min(ms, end);
  const at = now < end ? now : Number.POSITIVE_INFINITY;
  seek.value = String(now);
  seek.setAttribute("aria-valuetext", clockText(now));
  find("#time").textContent = `${clockText(now)} / ${clockText(end)}`;
  const runners = tracks.map((track) => {
    const runner = runnerAt(track, at);
    if (track.player.id === viewer) runner.tone = "you";
    return runner;
  });
  view.show(inOrder(runners));
  for (const { tile, frames } of boards) {
    const frame = frames.findLast(({ elapsed_ms }) => elapsed_ms <= at);
    if (!frame) continue;
    tile.show(frame, { animate });
    tile.element.hash = String(frame.seq);
  }
}

/** @param {boolean} playing */
function setPlaying(playing) {
  clearInterval(timer);
  timer = 0;
  play.dataset.icon = playing ? "pause" : "play";
  play.textContent = playing ? "Pause" : "Play";
  if (!playing) return;
  if (now >= end) show(0);
  let last = performance.now();
  timer = setInterval(() => {
    const [passed, rate] = [performance.now() - last, Number(speed.value)];
    last += passed;
    show(now + passed * rate, rate <= FASTEST_ANIMATED);
    if (now >= end) setPlaying(false);
  }, TICK_MS);
}

seek.max = String(end);
seek.addEventListener("input", () => show(seek.valueAsNumber));
play.addEventListener("click", () => setPlaying(!timer));
listenToShortcuts();
show(0);
