/** "Try it again": a table that sets the coach's goal, takes any way to it, and then plays on. */

import { gistOf, isSame } from "../board/gist.js";
import { afterMove, parseMove } from "../board/moves.js";
import { find, setText } from "../page/dom.js";
import { toast } from "../page/toast.js";
import { worked } from "./waiting.js";

/**
 * @import { Gist } from "../board/gist.js"
 * @import { Position } from "../board/moves.js"
 * @import { Source } from "../play/play.js"
 * @import { Analysis, Game, OpenFrame } from "../shapes.js"
 */

/** @param {Position} position @param {string[]} actions */
function gistsOf(position, actions) {
  return actions.map((action) => {
    const [before, move] = [position, parseMove(action)];
    if (move) position = afterMove(position, move);
    return gistOf(before, action);
  });
}

/** Any column will do for a card that is to go to one. @param {Gist} move @param {Gist} goal */
function achieves(move, goal) {
  return move.what === goal.what && (move.where === "^") === (goal.where === "^");
}

/**
 * @param {Source} source
 * @param {Game} game A fork that was made just before a mistake.
 * @returns {Promise<Source>}
 */
export async function coached(source, game) {
  if (!game.frame.board || game.source?.seq !== game.frame.seq) return source;
  /** @type {OpenFrame} */
  let frame = game.frame;
  /** @type {Analysis | undefined} */
  const analysis = await worked(`/games/${game.source.game}/analysis`).catch((error) =>
    toast(error.message),
  );
  const mistake = analysis?.mistakes.find(({ seq }) => seq === frame.seq + 1);
  if (!mistake) return source;
  const [start, played] = [frame.seq, gistOf(frame, mistake.played)];
  const way = gistsOf(frame, mistake.better);
  const goal = way[way.length - 1];
  /** The coach's moves that have not been made. */
  let left = [...way];

  /** The first of them that can be made now. */
  function next() {
    for (const wanted of left.slice(0, goal.what === "s" && left.length > 1 ? -1 : undefined)) {
      const found = frame.legal.find((action) => isSame(gistOf(frame, action), wanted));
      if (found) return found;
    }
  }

  function prompt() {
    // One move is a puzzle, until the player goes looking elsewhere.
    const puzzle = way.length === 1 && frame.seq === start;
    setText(
      find("#again-words"),
      puzzle ? "Find the better move." : `Your goal: ${mistake?.goal}.`,
    );
    find("#again").hidden = !left.length;
  }

  /** @param {string} action */
  function objection(action) {
    if (!left.length || !parseMove(action)) return null;
    const tried = gistOf(frame, action);
    if (achieves(tried, goal)) return null;
    if (isSame(tried, played) && (frame.seq === start || !way.some((it) => isSame(it, played))))
      return "That is the move that was played. Look for a better one.";
    return action === "s" ? "There is something to do before turning a card." : null;
  }

  /** @param {OpenFrame} latest */
  function advance(latest) {
    const made = gistOf(frame, latest.action);
    const at = left.findIndex((wanted) => isSame(wanted, made));
    if (left.length && achieves(made, goal)) {
      left = [];
      toast(`That’s the better ${way.length > 1 ? "way" : "move"}. Now play on.`);
    } else if (left.length && latest.action === "undo") left = [...way];
    else if (at >= 0) left.splice(at, 1);
    if (latest.status !== "playing") left = [];
    frame = latest;
    prompt();
  }

  find("#again-skip").addEventListener("click", () => {
    left = [];
    prompt();
  });
  prompt();
  return {
    ...source,
    async hint() {
      const move = next();
      return move ? { move, reason: "This is the coach’s move." } : source.hint();
    },
    open(listeners) {
      const link = source.open({
        ...listeners,
        onFrame(latest) {
          if (latest.board && latest.seq > frame.seq) advance(latest);
          listeners.onFrame(latest);
        },
      });
      return {
        ...link,
        // While this holds, the table sends no safe card home by itself.
        behind: () => left.length > 0 || link.behind(),
        send(command) {
          const message = objection(command.action);
          if (!message) return link.send(command);
          const { seq } = command;
          queueMicrotask(() =>
            listeners.onRefusal?.({ type: "error", error: "illegal", message, seq }),
          );
        },
      };
    },
  };
}
