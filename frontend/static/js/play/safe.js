/** Which card "Send safe cards home" plays next. */

import { parseMove } from "../board/moves.js";

/**
 * @param {import("../shapes.js").OpenFrame} frame
 * @param {import("../board/line.js").Line | null} line The one that leads to the frame.
 */
export function safeMove(frame, line) {
  // After an undo the card would only go straight back, and would leave nothing to redo.
  if (frame.action === "undo" || line?.undone.length) return null;
  return parseMove(frame.safe[0] ?? "");
}
