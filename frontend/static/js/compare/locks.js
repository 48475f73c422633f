/** Two games' frames paired up, so that they can be stepped through together. */

import { playedMs } from "../page/time.js";

/**
 * @import { OpenFrame } from "../shapes.js"
 * @typedef {{places: number[], ms: number}} Stop A place in each game, and when to show them.
 */

const STOCK_STEP_MS = 1000;

/**
 * Walks along both games, moving at each stop whichever is behind, or both if they are level.
 * @param {OpenFrame[][]} reels
 * @param {(frame: OpenFrame) => number} measure How far on a frame is.
 */
function walk(reels, measure) {
  const stops = [[0, 0]];
  for (;;) {
    const places = stops[stops.length - 1];
    const next = reels.map((reel, side) => {
      const frame = reel[places[side] + 1];
      return frame ? measure(frame) : Number.POSITIVE_INFINITY;
    });
    const least = Math.min(...next);
    if (!Number.isFinite(least)) return stops;
    stops.push(places.map((place, side) => place + Number(next[side] === least)));
  }
}

/** As if the two had started together. @param {OpenFrame[][]} reels @returns {Stop[]} */
export function byClock(reels) {
  return walk(reels, playedMs).map((places) => ({
    places,
    ms: Math.max(...places.map((place, side) => playedMs(reels[side][place]))),
  }));
}

/** Neither turns a card until the other does. @param {OpenFrame[][]} reels @returns {Stop[]} */
export function byStock(reels) {
  const stops = walk(reels, (frame) => -frame.progress.stock);
  return stops.map((places, index) => ({ places, ms: index * STOCK_STEP_MS }));
}

/**
 * The stop that keeps the first game at its event, or the second if the first is over by then.
 * @param {OpenFrame[][]} reels @param {Stop[]} stops @param {number[]} seqs
 */
export function nearest(reels, stops, seqs) {
  const lead = seqs[0] < reels[0][reels[0].length - 1].seq ? 0 : 1;
  /** @param {Stop} stop @param {number} side */
  const gap = ({ places }, side) => Math.abs(reels[side][places[side]].seq - seqs[side]);
  const order = stops.map((stop, index) => [gap(stop, lead), gap(stop, 1 - lead), index]);
  return order.sort((a, b) => a[0] - b[0] || a[1] - b[1])[0][2];
}
