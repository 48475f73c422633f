/** The moves of a game that stand, and those that have just been undone. */

import { parseMove } from "./moves.js";

export class Line {
  /** @type {string[]} */
  moves = [];
  /** What a redo would play, the next one last. @type {string[]} */
  undone = [];

  /** @param {string[]} actions From the deal on. */
  constructor(actions) {
    for (const action of actions) this.follow(action);
  }

  /** @param {string} action */
  follow(action) {
    if (action === "undo") this.undone.push(...this.moves.splice(-1));
    else if (parseMove(action)) {
      this.moves.push(action);
      if (this.undone.pop() !== action) this.undone = [];
    }
  }

  copy() {
    return Object.assign(new Line([]), { moves: [...this.moves], undone: [...this.undone] });
  }
}
