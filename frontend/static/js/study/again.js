/** "Try it again": a table that takes only the coach's better moves, and then plays on as usual. */

import { afterMove, parseMove, runOf } from "../board/moves.js";
import { find, setText } from "../page/dom.js";
import { toast } from "../page/toast.js";
import { worked } from "./waiting.js";

/**
 * @import { Position } from "../board/moves.js"
 * @import { Source } from "../play/play.js"
 * @import { Analysis, Game, OpenFrame } from "../shapes.js"
 */

/**
 * A move told by its cards, so that one empty column is as good as another.
 * @param {Position} position @param {string} action
 */
function gist({ board }, action) {
  const move = parseMove(action);
  if (!move || move.from === "s") return action;
  const { from, to, count } = move;
  const down = board.columns[from.charCodeAt(0) - 97]?.down;
  // Columns that differ in nothing that shows are still different where they hide cards.
  const source = from === "w" || down ? from : "";
  return [source, runOf(board, from), count, to === "^" ? to : runOf(board, to)].join("/");
}

/** @param {Position} position @param {string[]} actions */
function gistsOf(position, actions) {
  return actions.map((action) => {
    const [before, move] = [position, parseMove(action)];
    if (move) position = afterMove(position, move);
    return gist(before, action);
  });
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
  const played = gist(frame, mistake.played);
  let wanted = gistsOf(frame, mistake.better);

  const next = () => frame.legal.find((action) => gist(frame, action) === wanted[0]);

  function prompt() {
    if (!next()) wanted = [];
    const { length } = mistake?.better ?? [];
    const step = length - wanted.length + 1;
    const words = length > 1 ? `Find the better way: move ${step} of ${length}.` : "";
    setText(find("#again-words"), words || "Find the better move.");
    find("#again").hidden = !wanted.length;
  }

  /** @param {string} action */
  function objection(action) {
    if (!wanted.length || !parseMove(action)) return null;
    const tried = gist(frame, action);
    if (tried === wanted[0]) return null;
    if (tried === played) return "That is the move that was played. Look for a better one.";
    return "The coach has another move in mind. Try again, or take a hint.";
  }

  /** @param {OpenFrame} latest */
  function advance(latest) {
    if (gist(frame, latest.action) === wanted[0]) {
      wanted.shift();
      toast(wanted.length ? "" : "That’s the better move. Now play on.");
    } else wanted = [];
    frame = latest;
    prompt();
  }

  find("#again-skip").addEventListener("click", () => {
    wanted = [];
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
        behind: () => wanted.length > 0 || link.behind(),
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
