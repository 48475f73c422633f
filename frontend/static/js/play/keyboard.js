/** Moves by keyboard: typed in notation, or steered with the arrows and Enter. */

import { COLUMNS, UNSEEN } from "../board/cards.js";
import { onKey } from "../page/keys.js";
import { toast } from "../page/toast.js";

/** @import { Hand } from "./hand.js" */

/** For a move that is typed ahead of the board, which may not need a count at all. */
const COUNT_WITHIN_MS = 1000;
/** The order in which the arrows visit the piles. Any foundation stands for all eight. */
const ROUND = ["w", "s", ...COLUMNS, "^"];

/** @param {Hand} hand @param {AbortSignal} signal */
export function listenToKeyboard(hand, signal) {
  const { view } = hand;
  /** A move such as `cd`, which may yet turn out to be `cd3`. @type {{to: string, digits: string} | null} */
  let unfinished = null;
  let timer = 0;
  /** Whether the last key named a pile and made no move. */
  let slipped = false;

  /** Stops waiting for a count, and gives the move that was waiting. */
  function stopWaiting() {
    const move = unfinished;
    unfinished = null;
    clearTimeout(timer);
    if (move) toast("");
    return move;
  }

  function finish() {
    const move = stopWaiting();
    if (move?.digits === "0") {
      hand.cancel();
      toast("No card moved. A count starts from 1.");
    } else if (move) hand.put(move.to, Number(move.digits));
  }

  /** @param {string} to @param {string} digits */
  function awaitCount(to, digits) {
    unfinished = { to, digits };
    clearTimeout(timer);
    if (digits || !isOpen(to)) timer = setTimeout(() => ask() || finish(), COUNT_WITHIN_MS);
    else ask();
  }

  /** Only an empty column leaves the number of cards open. @param {string} to */
  function isOpen(to) {
    return hand.run(hand.held?.from ?? "").length > 1 && !hand.run(to).length;
  }

  /** The question stays until it is answered. */
  function ask() {
    if (!unfinished || unfinished.digits || !isOpen(unfinished.to)) return false;
    const { length } = hand.run(hand.held?.from ?? "");
    toast(`How many cards? Type 1 to ${length}. With Shift, all of them move.`, { stays: true });
    return true;
  }

  /** @param {string} pile @param {KeyboardEvent} event */
  function type(pile, { shiftKey, timeStamp }) {
    const { held } = hand;
    if (held && held.from !== pile && held.count === 1 && COLUMNS.includes(pile)) {
      const run = hand.run(held.from);
      const open = isOpen(pile);
      if (open && shiftKey) return hand.put(pile, run.length);
      const unsure = held.from !== "w" && (!hand.queue.certain || run.includes(UNSEEN));
      if (open || unsure) return awaitCount(pile, "");
    }
    hand.type(pile, timeStamp);
  }

  /** @param {string} id */
  function focus(id) {
    for (const pile of view.piles) pile.element.tabIndex = pile === view.pile(id) ? 0 : -1;
    view.pile(id).element.focus();
  }

  /** @param {string} key @param {string | undefined} cursor */
  function steer(key, cursor) {
    const { held } = hand;
    const by = key === "ArrowRight" || key === "ArrowUp" ? 1 : -1;
    const vertical = key === "ArrowUp" || key === "ArrowDown";
    if (vertical && held) {
      const count = Math.min(held.count + by, hand.run(held.from).length);
      hand.pick(held.from, Math.max(1, count));
    } else if (!cursor) focus("a");
    else if (vertical) focus(by > 0 ? "s" : "a");
    else focus(ROUND[(ROUND.indexOf(cursor) + by + ROUND.length) % ROUND.length]);
  }

  onKey(
    (key, event) => {
      const cursor = view.piles.find(({ element }) => element === document.activeElement)?.id;
      const [{ taken }, wrong] = [hand.queue, slipped || hand.held];
      slipped = false;
      if (key === "Escape" || key === "Backspace") stopWaiting();
      if (key === "Backspace" && wrong) {
        hand.cancel();
        return true;
      }
      if (unfinished && /^\d$/.test(key)) {
        const { to, digits } = unfinished;
        awaitCount(to, digits + key);
        const mayGrow = !hand.queue.certain || hand.run(hand.held?.from ?? "").length >= 10;
        if (digits + key !== "1" || !mayGrow) finish();
        return true;
      }
      const answered = unfinished && (key === "Enter" || key === " ");
      finish();
      if (answered) return true;
      if (key.startsWith("Arrow")) steer(key, cursor);
      // A key that is held down must not run through the stock.
      else if (event.repeat) return false;
      else if (key === "Escape") hand.cancel();
      // On many keyboards ^ is a dead key, which names no character.
      else if (ROUND.includes(key) || key === "Dead") type(key === "Dead" ? "^" : key, event);
      else if (cursor && (key === "Enter" || key === " ")) hand.type(cursor, event.timeStamp);
      else return false;
      slipped = ROUND.includes(key) && hand.queue.taken === taken;
      return true;
    },
    { signal },
  );
  function pressed() {
    slipped = false;
    if (ask() && stopWaiting()) hand.cancel();
    else finish();
  }
  addEventListener("pointerdown", pressed, { signal, capture: true });

  view.element.setAttribute("role", "application");
  for (const { element, id } of view.piles) {
    element.setAttribute("role", "button");
    element.tabIndex = id === "s" ? 0 : -1;
  }
  signal.addEventListener("abort", () => {
    stopWaiting();
    view.element.setAttribute("role", "group");
    for (const { element } of view.piles) {
      element.setAttribute("role", "group");
      element.removeAttribute("tabindex");
    }
  });
}
