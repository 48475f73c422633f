/** Taps and drags by mouse, pen or finger. */

import { COLUMNS } from "../board/cards.js";
import { TALLNESS } from "../board/layout.js";

/**
 * @import { Pile } from "../board/board.js"
 * @import { Hand } from "./hand.js"
 * @typedef {{x: number, y: number}} Point
 * @typedef {{pile: Pile, start: Point, count: number, onCard: boolean, dragging: boolean}} Press
 */

const DRAG_AFTER_PX = 5;
/** A drag shorter than this, in card widths, was an unsteady tap. */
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

  /** @param {Pile} pile @param {Point} point */
  function cardsAt({ id, sprites, area }, { x, y }) {
    const half = (area.card * TALLNESS) / 2;
    const top = sprites.at(-1)?.place;
    const run = hand.run(id).length;
    if (!top || !run || y > top.y + half + 8) return { count: 1, onCard: false };
    if (id === "w") return { count: 1, onCard: x > top.x - area.card };
    const index = sprites.findLastIndex(({ place }) => place && place.y - half <= y);
    return { count: Math.min(run, sprites.length - index), onCard: true };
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
    if (event.button !== 0 || dragging()) return;
    const start = pointOf(event);
    const pile = nearest(view.piles, start, 0.2);
    if (!pile) return hand.cancel();
    presses.set(event.pointerId, { pile, start, ...cardsAt(pile, start), dragging: false });
  }

  /** @param {PointerEvent} event */
  function move(event) {
    const press = presses.get(event.pointerId);
    if (!press?.onCard) return;
    const point = pointOf(event);
    const [x, y] = [point.x - press.start.x, point.y - press.start.y];
    if (!press.dragging) {
      // With cards in hand, this press is probably on their target, and must stay a tap.
      const slack = hand.held ? UNSTEADY * press.pile.area.card : DRAG_AFTER_PX;
      if (Math.hypot(x, y) < slack || presses.size > 1) return;
      press.dragging = true;
      hand.pick(press.pile.id, press.count, true);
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
    const { pile, start, count } = press;
    const point = pointOf(event);
    const short = Math.hypot(point.x - start.x, point.y - start.y) < UNSTEADY * pile.area.card;
    if (press.dragging && !short) {
      const to = dropPile(press, point)?.id;
      if (to && to !== pile.id && (to === "^" || COLUMNS.includes(to))) hand.put(to);
      return cancel(event);
    }
    cancel(event);
    const meant = pile.id === "s" ? [pile, view.pile("w")] : [pile];
    if (nearest(meant, point, 0.5)) hand.tap(pile.id, { at: event.timeStamp, count });
  }

  /** @param {PointerEvent} event */
  function cancel({ pointerId }) {
    const press = presses.get(pointerId);
    presses.delete(pointerId);
    if (!press?.dragging) return;
    hand.drop();
    view.mark("over", []);
    view.release();
  }

  /** A screen reader or voice control clicks without a pointer. @param {MouseEvent} event */
  function click({ detail, target, timeStamp }) {
    const pile = view.piles.find(({ element }) => element.contains(/** @type {Node} */ (target)));
    if (pile && !detail) hand.tap(pile.id, { at: timeStamp });
  }

  view.element.addEventListener("pointerdown", down, { signal });
  view.element.addEventListener("click", click, { signal });
  view.element.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", up, { signal });
  addEventListener("pointercancel", cancel, { signal });
}
