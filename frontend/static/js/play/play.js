/** The table of the player whose game it is, from the first move to the ending. */

import { inWords, parseMove, pointOut } from "../board/moves.js";
import { get } from "../net/api.js";
import { find } from "../page/dom.js";
import { preferences } from "../page/preferences.js";
import { onPress, toast } from "../page/toast.js";
import { announce } from "../table/announce.js";
import { follow } from "../table/follow.js";
import { sound } from "../table/sounds.js";
import { Hand } from "./hand.js";
import { listenToKeyboard } from "./keyboard.js";
import { listenToPointers } from "./pointer.js";
import { Queue } from "./queue.js";

/**
 * @import { OpenFrame } from "../shapes.js"
 * @import { Table } from "../table/table.js"
 */

/** @param {Table} table @param {OpenFrame} first @returns {Promise<OpenFrame>} The last frame. */
export function play(table, first) {
  const { game, view } = table;
  const playing = new AbortController();
  const { signal } = playing;
  const advice = find("#advice");
  /** @type {(frame: OpenFrame) => void} */
  let ended = () => {};
  let shown = "";

  const queue = new Queue(first, game.ranked, {
    send: (command) => link.send(command),
    changed: draw,
    refused(why) {
      toast(why);
      sound("refused");
    },
  });
  const hand = new Hand(view, queue);
  const link = follow(table, {
    onOpen: () => queue.resend(),
    onRefusal: (refusal) => queue.reject(refusal),
    onFrame(frame) {
      const before = queue.frame;
      // Logging out in another tab can veil a game that was ours.
      if (!frame.board) return location.reload();
      if (frame.seq <= before.seq) return;
      announce(inWords(frame, frame.seq === before.seq + 1 ? before : undefined, true));
      queue.receive(frame);
      sendSafeCardHome();
      if (frame.status === "playing") return;
      hand.drop();
      view.release();
      view.element.classList.remove("interactive");
      playing.abort();
      link.close();
      ended(frame);
    },
  });

  function draw() {
    const { frame, forecast, idle } = queue;
    const { home } = table.shown.progress;
    table.show({ ...frame, ...forecast });
    hand.refresh();

    // Cards that only turned over, when the server named them, are not a new move.
    const shape = JSON.stringify(forecast.board).replace(/"(\w\w)?"/g, "");
    if (shown && shape !== shown) {
      sound(forecast.progress.home > home ? "home" : "card");
      pointOut(view, null);
      advice.textContent = "";
    }
    shown = shape;

    const running = frame.status === "playing";
    find("#undo").setAttribute("aria-disabled", String(idle && !frame.can_undo));
    find("#finish").hidden = !frame.can_finish;
    find("#stuck").hidden = !running || !idle || frame.legal.length > 0;
    find("#stuck-undo").hidden = !frame.can_undo;
  }

  function sendSafeCardHome() {
    const { frame, idle } = queue;
    // After an undo, the card would only go straight back.
    const wanted = preferences.safeHome && idle && frame.action !== "undo" && !link.behind();
    const move = wanted && parseMove(frame.safe[0] ?? "");
    if (move) queue.add(move);
  }

  /** @param {string} selector @param {() => void} action */
  const press = (selector, action) => find(selector).addEventListener("click", action, { signal });
  /** @param {"undo" | "resign" | "finish"} action */
  const command = (action) => () => {
    hand.cancel();
    queue.add(action);
  };
  press("#undo", command("undo"));
  press("#stuck-undo", command("undo"));
  press("#finish", command("finish"));
  press("#resign-confirmed", command("resign"));
  onPress(find("#hint"), async () => {
    const { seq } = queue.frame;
    const { move, reason } = await get(`/games/${game.id}/hint`);
    if (seq !== queue.frame.seq || !queue.idle) return;
    hand.drop();
    pointOut(view, parseMove(move ?? ""));
    advice.textContent = reason;
  });

  addEventListener("preferences", sendSafeCardHome, { signal });
  addEventListener(
    "beforeunload",
    (event) => {
      if (!queue.idle && !find("#link-lost").hidden) event.preventDefault();
    },
    { signal },
  );
  view.element.classList.add("interactive");
  listenToPointers(hand, signal);
  listenToKeyboard(hand, signal);
  draw();
  sendSafeCardHome();
  return new Promise((resolve) => {
    ended = resolve;
  });
}
