/** What the lesson says at each step, and how to make that move by hand or by key. */

import { parseMove } from "../board/moves.js";
import { find, make, setText } from "../page/dom.js";
import { preferences } from "../page/preferences.js";

/**
 * @import { Move } from "../board/moves.js"
 * @typedef {{action: string, point: string, task: string}} Step
 */

/** @param {Move} move */
function gestureFor({ from, to, count }) {
  if (from === "s") return "Tap the stock.";
  const card = count > 1 ? "the higher card" : "the card";
  if (preferences.oneTap) return `Tap ${card}.`;
  return to === "^" ? "Double tap the card." : `Drag ${card}, or tap it and then its place.`;
}

/** @param {Move | null} move Null for Finish. */
function keysFor(move) {
  if (!move) return ["p"];
  return move.from === "s" ? ["s"] : [move.from, move.to];
}

/** @param {Step[]} steps @param {number} index */
export function coach(steps, index) {
  const { action, point, task } = steps[index];
  const move = parseMove(action);
  setText(find("#step"), `${index + 1} of ${steps.length}`);
  setText(find("#point"), point);
  setText(find("#task"), task);
  setText(find("#gesture"), move ? gestureFor(move) : "");
  const keys = keysFor(move);
  if (find("#keys").textContent !== keys.join("")) {
    find("#keys").replaceChildren(...keys.map((key) => make("kbd", {}, key)));
  }
  find("#progress").style.setProperty("--share", String(index / steps.length));
  find("#finish").hidden = Boolean(move);
}

export function congratulate() {
  setText(find("#point"), "All 104 cards are home.");
  setText(find("#task"), "");
  setText(find("#leave"), "Done");
  find("#progress").style.setProperty("--share", "1");
  for (const part of [".typing", "#finish"]) find(part).hidden = true;
}
