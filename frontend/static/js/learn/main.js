/** The guided first game: the table's own board and hand, with the lesson in the server's place. */

import { BoardView } from "../board/board.js";
import { Line } from "../board/line.js";
import { inWords, notation, parseMove, pointOut } from "../board/moves.js";
import { looseCard } from "../board/sprite.js";
import { openGame } from "../net/api.js";
import { find, pageData, reducedMotion } from "../page/dom.js";
import { listenToShortcuts } from "../page/keys.js";
import { preferences } from "../page/preferences.js";
import { wireQuickPlay } from "../page/quick-play.js";
import { onPress, toast } from "../page/toast.js";
import { celebrate, WINNING_FAN } from "../play/celebration.js";
import { Hand } from "../play/hand.js";
import { listenToKeyboard } from "../play/keyboard.js";
import { listenToPointers } from "../play/pointer.js";
import { Queue } from "../play/queue.js";
import { safeMove } from "../play/safe.js";
import { announce } from "../table/announce.js";
import { sound } from "../table/sounds.js";
import { coach, congratulate } from "./coach.js";

/** Long enough to see a card arrive before it slides back. */
const TAKE_BACK_MS = 300;
/** Long enough to read why a safe card is about to leave. */
const SAFE_CARD_MS = 2500;
const FINISH_STEP_MS = 45;

/** @type {{steps: import("./coach.js").Step[], frames: import("../shapes.js").OpenFrame[]}} */
const { steps, frames } = pageData("lesson-data");
const playing = new AbortController();
const { signal } = playing;
const view = new BoardView(find("#board"));
const queue = new Queue(frames[0], new Line([]), [], false, {
  send: answer,
  changed: draw,
  refused(why) {
    toast(why);
    sound("refused");
  },
});
const hand = new Hand(view, queue);

/** Any other move is taken back, so nobody can get lost. @param {import("../play/queue.js").Command} command */
function answer({ seq, action }) {
  if (action === steps[seq].action) return queueMicrotask(advance);
  const message = "That move is allowed, but try the one lit in blue.";
  setTimeout(() => queue.reject({ type: "error", error: "illegal", message }), TAKE_BACK_MS);
}

function advance() {
  const before = queue.frame;
  const frame = frames[before.seq + 1];
  toast("");
  announce(inWords(frame, before, true));
  sound(frame.progress.home > before.progress.home ? "home" : "card");
  queue.receive(frame);
  if (frame.status === "won") end();
  else if (!steps[frame.seq]) setTimeout(advance, reducedMotion.matches ? 0 : FINISH_STEP_MS);
  else if (frame.safe.includes(steps[frame.seq].action)) setTimeout(sendSafeCardHome, SAFE_CARD_MS);
}

function draw() {
  const { seq } = queue.frame;
  view.show(queue.forecast);
  hand.refresh();
  pointOut(view, queue.idle ? parseMove(steps[seq]?.action ?? "") : null);
  if (steps[seq]) coach(steps, seq);
}

function sendSafeCardHome() {
  const { frame, line, idle } = queue;
  const move = preferences.safeHome && idle && safeMove(frame, line);
  if (!move || notation(move) !== steps[frame.seq]?.action) return;
  hand.vacate(move.from);
  queue.add(move);
}

function end() {
  playing.abort();
  view.element.classList.remove("interactive");
  congratulate();
  find("#ending-fan").replaceChildren(...WINNING_FAN.map((card) => looseCard(card, "full")));
  find(".ending-message").append(find("#toast"));
  find("#ending", HTMLDialogElement).showModal();
  celebrate();
}

wireQuickPlay(find("#quick-play", HTMLInputElement));
onPress(find("#easy-deal"), () => openGame("/games", { grade: "easy" }));
find("#finish").addEventListener("click", () => queue.add("finish"));
addEventListener("preferences", draw, { signal });
addEventListener("preferences", sendSafeCardHome, { signal });
view.element.classList.add("interactive");
listenToShortcuts();
listenToPointers(hand, signal);
listenToKeyboard(hand, signal);
draw();
