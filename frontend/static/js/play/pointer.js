/** Taps and drags by mouse, pen or finger. */

import { COLUMNS } from "../board/cards.js";
import { TALLNESS } from "../board/layout.js";

/**
 * @import { Pile } from "../board/board.js"
 * @import { Hand, Touch } from "./hand.js"
 * @typedef {{x: number, y: number}} Point
 * @typedef {{pile: Pile, start: Point, touch: Touch, dragging: boolean, strayed: boolean}} Press
 */

const DRAG_AFTER_PX = 5;
/** A card's shadow and the hairline between a phone's columns count as the card. */
const EDGE_PX = 2;
/** A press that stays within this many card widths is an unsteady tap. */
const UNSTEADY = 0.3;

/** How far a point is outside a pile. @param {Pile} pile @param {Point} point */
function distance({ area }, { x, y }) {
  const across = Math.max(area.x - x, x - area.x - area.width, 0);
  return Math.hypot(across, Math.max(area.y - y, y - area.y - area.height, 0));
}

/** @param {Pile[]} piles @param {Point} point @param {number} reach In card widths. */
function nearest(piles, point, reach) {
  const near = piles.filter((pile) => distance(pile, point) <= reach * pile.area.card);
  return near.sort((one, other) => distance(one, point) - distance(other, point)).at(0);
}

/** @param {Press} press @param {Point} point */
function strays({ pile, start }, { x, y }) {
  return Math.hypot(x - start.x, y - start.y) >= UNSTEADY * pile.area.card;
}

/**
 * Presses are matched to where cards rest, not to where they are drawn, so that a card in flight
 * neither takes a tap nor hides the pile under it.
 * @param {Hand} hand
 * @param {AbortSignal} signal
 */
export function listenToPointers(hand, signal) {
  const { view } = hand;
  /** @type {Map<number, Press>} */
  const presses = new Map();
  const dragging = () => [...presses.values()].some((press) => press.dragging);

  /** @param {PointerEvent} event @returns {Point} */
  function pointOf({ clientX, clientY }) {
    const { x, y } = view.element.getBoundingClientRect();
    return { x: clientX - x, y: clientY - y };
  }

  /** How far up its pile the card at this point lies, or 0 on bare felt. @param {Pile} pile @param {Point} point */
  function depthAt({ sprites, area }, { x, y }) {
    const within = (/** @type {number} */ edge) =>
      sprites.findLastIndex(
        ({ place }) =>
          place &&
          Math.abs(x - place.x) <= area.card / 2 + edge &&
          Math.abs(y - place.y) <= (area.card * TALLNESS) / 2 + edge,
      );
    const index = within(0) < 0 ? within(EDGE_PX) : within(0);
    return index < 0 ? 0 : sprites.length - index;
  }

  /** @param {Pile} pile @param {number} count @param {number} at @returns {Touch} */
  function touchOf({ id }, count, at) {
    return { pile: id, at, count, card: count ? hand.run(id).at(-count) : undefined };
  }

  /** The pile that a drop here means: a legal one if any is near. @param {Press} press @param {Point} point */
  function dropPile({ pile, start }, point) {
    const rest = hand.sprites[0]?.place;
    if (!rest) return undefined;
    const centre = { x: rest.x + point.x - start.x, y: rest.y + point.y - start.y };
    const legal = view.piles.filter(({ id }) => hand.moves.some(({ to }) => to === id));
    return (
      nearest(legal, point, 0) ??
      nearest([pile], centre, 0) ??
      nearest(legal, centre, 0.42) ??
      nearest(view.piles, point, 0.15)
    );
  }

  /** @param {PointerEvent} event */
  function down(event) {
    if (event.button !== 0) return;
    // No other finger is down, so any press still on record was let go unheard.
    if (event.isPrimary) cancelAll();
    if (dragging()) return;
    const start = pointOf(event);
    const pile = nearest(view.piles, start, 0.2);
    if (!pile || (pile.id === "s" && distance(pile, start) > EDGE_PX)) return hand.cancel();
    const touch = touchOf(pile, depthAt(pile, start), event.timeStamp);
    presses.set(event.pointerId, { pile, start, touch, dragging: false, strayed: false });
  }

  /** @param {PointerEvent} event */
  function move(event) {
    const press = presses.get(event.pointerId);
    if (!press) return;
    // The button was let go where the page could not hear it.
    if (!event.buttons) return cancel(event);
    const { pile, start, touch } = press;
    const point = pointOf(event);
    const [x, y] = [point.x - start.x, point.y - start.y];
    press.strayed ||= strays(press, point);
    if (!press.dragging) {
      // With cards in hand, this press is probably on their target, and must stay a tap.
      const moved = hand.held ? press.strayed : Math.hypot(x, y) >= DRAG_AFTER_PX;
      if (!moved || presses.size > 1 || !hand.offers(touch)) return;
      press.dragging = true;
      hand.pick(pile.id, touch.count, { exact: true, card: touch.card });
    }
    if (!hand.held?.exact) return cancel(event);
    for (const sprite of hand.sprites) sprite.hold(x, y);
    const aim = dropPile(press, point);
    const legal = aim && hand.moves.some(({ to }) => to === aim.id);
    view.mark("over", legal ? [view.target(aim.id, hand.sprites[0].card).element] : []);
  }

  /** @param {PointerEvent} event */
  function up(event) {
    const press = presses.get(event.pointerId);
    if (!press) return;
    const { pile, touch } = press;
    const point = pointOf(event);
    const strayed = press.strayed || strays(press, point);
    if (press.dragging && strayed) {
      const to = dropPile(press, point)?.id;
      if (to && to !== pile.id && (to === "^" || COLUMNS.includes(to))) hand.put(to);
      return cancel(event);
    }
    cancel(event);
    // A swipe is no tap, unless it draws a card from the stock to the waste.
    const drawn = pile.id === "s" && nearest([pile, view.pile("w")], point, 0.2);
    if (!strayed || drawn) hand.tap(touch, event.timeStamp);
  }

  /** @param {{pointerId: number}} event */
  function cancel({ pointerId }) {
    const press = presses.get(pointerId);
    presses.delete(pointerId);
    if (!press?.dragging) return;
    hand.drop();
    view.mark("over", []);
    view.release();
  }

  function cancelAll() {
    for (const pointerId of presses.keys()) cancel({ pointerId });
  }

  /** A screen reader or voice control clicks without a pointer. @param {MouseEvent} event */
  function click({ detail, target, timeStamp }) {
    const pile = view.piles.find(({ element }) => element.contains(/** @type {Node} */ (target)));
    if (pile && !detail) hand.tap(touchOf(pile, 1, timeStamp), timeStamp);
  }

  view.element.addEventListener("pointerdown", down, { signal });
  view.element.addEventListener("click", click, { signal });
  view.element.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", up, { signal });
  addEventListener("pointercancel", cancel, { signal });
  addEventListener("blur", cancelAll, { signal });
}
