/** Every frame of a game, kept whole however patchily they arrive. */

import { parseMove } from "../board/moves.js";
import { ApiError, get } from "../net/api.js";
import { toast } from "../page/toast.js";

/** @import { Frame, OpenFrame } from "../shapes.js" */

const RETRY_MS = 3000;

export class Film {
  /** From the deal on, without a gap. @type {OpenFrame[]} */
  frames = [];
  /** Frames from beyond a gap. @type {Map<number, OpenFrame>} */
  #early = new Map();
  #fetching = false;
  #id;
  #onGrow;
  #init;

  /** @param {string} id @param {() => void} onGrow @param {RequestInit} [init] For its requests. */
  constructor(id, onGrow, init) {
    this.#init = init;
    this.#id = id;
    this.#onGrow = onGrow;
  }

  /** @param {Frame[]} arrivals */
  add(arrivals) {
    const { frames } = this;
    const had = frames.length;
    for (const frame of arrivals) {
      if (frame.board && frame.seq >= had) this.#early.set(frame.seq, frame);
    }
    for (let next = this.#early.get(had); next; next = this.#early.get(frames.length)) {
      this.#early.delete(next.seq);
      frames.push(next);
    }
    if (frames.length > had) this.#onGrow();
    if (this.#early.size) this.#fillGap();
  }

  async #fillGap() {
    if (this.#fetching) return;
    this.#fetching = true;
    const since = this.frames.length ? `?since=${this.frames.length - 1}` : "";
    const arrivals = await get(`/games/${this.#id}/frames${since}`, this.#init).then(
      (/** @type {{frames: Frame[]}} */ reply) => reply.frames.filter((frame) => frame.board),
      (error) => {
        if (!this.frames.length && error instanceof ApiError) toast(error.message);
        return [];
      },
    );
    if (!arrivals.length) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    this.#fetching = false;
    this.add(arrivals);
  }
}

/** The frames that are left when each undo and the move it took back are struck out. @param {OpenFrame[]} frames */
export function withoutUndone(frames) {
  /** @type {OpenFrame[]} */
  const standing = [];
  for (const frame of frames) {
    if (frame.action === "undo") standing.pop();
    else standing.push(frame);
  }
  return standing;
}

/** The last frame at or before this one that a game could go on from. @param {OpenFrame} frame */
export function lastPlayable({ seq, action }) {
  return parseMove(action) || action === "deal" || action === "undo" ? seq : seq - 1;
}
