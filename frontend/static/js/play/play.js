/** The table of the player whose game it is, from the first move to the ending. */

import { Line } from "../board/line.js";
import { inWords, parseMove, pointOut } from "../board/moves.js";
import { find, setText } from "../page/dom.js";
import { onKey } from "../page/keys.js";
import { preferences } from "../page/preferences.js";
import { onPress, toast } from "../page/toast.js";
import { announce } from "../table/announce.js";
import { sound } from "../table/sounds.js";
import { Hand } from "./hand.js";
import { listenToKeyboard } from "./keyboard.js";
import { listenToPointers } from "./pointer.js";
import { Queue } from "./queue.js";
import { safeMove } from "./safe.js";
import { isStuck } from "./stuck.js";
import { keepUnsent, takeUnsent } from "./unsent.js";

/**
 * @import { OpenFrame } from "../shapes.js"
 * @import { Position } from "../board/moves.js"
 * @import { Listeners } from "../table/follow.js"
 * @import { Table } from "../table/table.js"
 * @import { Command, Intent } from "./queue.js"
 */

/**
 * Where a table's frames come from. Play itself makes no request.
 * @typedef {object} Source
 * @property {(listeners: Listeners) => {send: (command: Command) => void, close: () => void,
 *   behind: () => boolean}} open Each command is answered, after `send` has returned, by frames or
 *   by a refusal. `behind` says that more frames are about to be delivered.
 * @property {() => Promise<{move: string | null, reason: string}>} hint
 * @property {() => Promise<string[]>} actions Those of every frame, asked for if some were missed.
 */

/** Changes with each move, but not when a card only turns over. @param {Position} position */
function shapeOf({ board, progress }) {
  return [progress.stock, board.waste.length, board.columns.map(({ up, down }) => up.length + down)]
    .flat()
    .join();
}

/**
 * @param {Table} table
 * @param {Source} source
 * @param {OpenFrame} first
 * @param {string[]} moves Those that stand in the first frame.
 * @param {Position[]} [trail] Those that the next undos lead to, the first last.
 * @returns {Promise<OpenFrame>} The last frame.
 */
export function play(table, source, first, moves, trail = []) {
  const { game, view } = table;
  const playing = new AbortController();
  const { signal } = playing;
  /** @type {(frame: OpenFrame) => void} */
  let ended = () => {};
  let shape = shapeOf(first);
  let recalling = false;
  /** False while another tab is making the moves, and so sending the safe cards home. */
  let acting = true;

  const queue = new Queue(first, new Line(moves), trail, game.ranked, {
    send: (command) => link.send(command),
    changed: draw,
    refused(why) {
      toast(why);
      sound("refused");
    },
  });
  const hand = new Hand(view, queue);
  const link = source.open({
    onLink: (open) => queue.linked(open),
    onRefusal: (refusal) => queue.reject(refusal),
    onFrame(frame) {
      const before = queue.frame;
      // Logging out in another tab can veil a game that was ours.
      if (!frame.board) return location.reload();
      if (frame.seq <= before.seq) return;
      announce(inWords(frame, frame.seq === before.seq + 1 ? before : undefined, true));
      table.latest = frame;
      acting = queue.receive(frame);
      sendSafeCardHome();
      if (frame.status !== "playing") end(frame);
      else if (!queue.line) recallLine();
    },
  });

  /** @param {OpenFrame} frame */
  function end(frame) {
    hand.drop();
    advise("");
    toast("");
    view.release();
    view.element.classList.remove("interactive");
    playing.abort();
    link.close();
    ended(frame);
  }

  /** If this fails, the next frame tries again. */
  async function recallLine() {
    if (recalling) return;
    recalling = true;
    const actions = await source.actions().catch(() => null);
    recalling = false;
    if (!actions || signal.aborted) return;
    const { seq } = queue.frame;
    if (actions.length > seq) queue.recall(new Line(actions.slice(0, seq + 1)));
    else recallLine();
  }

  /** @param {string} reason Empty to take the hint away. @param {string | null} [move] */
  function advise(reason, move) {
    hand.hint = parseMove(move ?? "");
    pointOut(view, hand.hint);
    setText(find("#advice"), reason);
  }

  function draw() {
    const { frame, forecast, line, idle } = queue;
    const { home } = table.shown.progress;
    table.show({ ...frame, ...forecast });
    table.showMoves(line);
    hand.refresh();
    if (shapeOf(forecast) !== shape) {
      shape = shapeOf(forecast);
      sound(forecast.progress.home > home ? "home" : "card");
      advise("");
    }

    const running = frame.status === "playing";
    find("#undo").setAttribute("aria-disabled", String(idle && !frame.can_undo));
    find("#redo").setAttribute("aria-disabled", String(!line?.undone.length));
    find("#finish").hidden = !frame.can_finish;
    // No move but an undo leads out, so the notice stays while others are on their way.
    find("#stuck").hidden = !running || !isStuck(frame);
    find("#stuck-undo").hidden = !frame.can_undo;
    const unsaved = queue.closing === "resign" ? "resignation" : "move";
    setText(find("#unsaved"), queue.stalled && !idle ? `Your ${unsaved} is not saved yet.` : "");
  }

  function sendSafeCardHome() {
    const { frame, line, idle } = queue;
    const move = preferences.safeHome && acting && idle && !link.behind() && safeMove(frame, line);
    if (!move) return;
    hand.vacate(move.from);
    queue.add(move);
  }

  /** @param {string} selector @param {() => void} action */
  const press = (selector, action) => find(selector).addEventListener("click", action, { signal });
  /** @param {Intent} intent */
  const command = (intent) => () => {
    hand.cancel();
    queue.add(intent);
  };
  press("#undo", command("undo"));
  press("#redo", command("redo"));
  press("#stuck-undo", command("undo"));
  press("#finish", command("finish"));
  press("#resign-confirmed", command("resign"));
  press("#restart-confirmed", command("resign"));
  press("#advice", () => advise(""));
  onPress(find("#hint"), async () => {
    const { seq } = queue.frame;
    const { move, reason } = await source.hint();
    if (seq !== queue.frame.seq || !queue.idle) return;
    hand.drop();
    toast("");
    advise(reason, move);
  });
  onKey(
    (key) => {
      if (key === "Escape") advise("");
      return false;
    },
    { signal },
  );

  addEventListener("preferences", sendSafeCardHome, { signal });
  view.element.classList.add("interactive");
  listenToPointers(hand, signal);
  listenToKeyboard(hand, signal);
  draw();
  const unsent = takeUnsent(game.id);
  if (unsent) queue.resume(unsent);
  table.latest = queue.frame;
  keepUnsent(game.id, queue, signal);
  sendSafeCardHome();
  return new Promise((resolve) => {
    ended = resolve;
  });
}
