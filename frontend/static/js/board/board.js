/** The board: it shows frames and moves the cards between them, and knows no rules or network. */

import { make, reducedMotion } from "../page/dom.js";
import { preferences } from "../page/preferences.js";
import { suitMark } from "./art.js";
import { rankOf, SUITS, UNSEEN } from "./cards.js";
import { layOut, spots, TALLNESS } from "./layout.js";
import { contentsOf, FIRST_FOUNDATION, PILES, VEILED_BOARD } from "./piles.js";
import { Sprite } from "./sprite.js";

/**
 * @import { Board } from "../shapes.js"
 * @import { Area } from "./layout.js"
 * @import { Contents } from "./piles.js"
 * @typedef {{seq: number, board: Board | null, progress: {home: number, stock: number | null}}} View
 *   The part of a frame that a board shows.
 * @typedef {{id: string, element: HTMLElement, label: HTMLElement, sprites: Sprite[], area: Area}} Pile
 */

export class BoardView {
  /** @type {Pile[]} */
  piles;
  /** @type {Contents[]} */
  #contents = [];
  #veil = make("div", { class: "veil", "data-icon": "lock" });
  #bold = true;
  #small;
  #resizes = new ResizeObserver(() => this.#layOut());
  #restyle = () => this.#layOut();

  /**
   * @param {HTMLElement} element CSS gives it a size, and the board fits itself to that.
   * @param {{small?: boolean}} [options] A small board has no labels, and is one image to a
   *   screen reader.
   */
  constructor(element, { small = false } = {}) {
    this.element = element;
    this.#small = small;
    this.piles = PILES.map((id, index) => {
      const label = make("span", { class: "pile-label", "aria-hidden": "true" });
      const pile = make("div", { class: "pile", "data-pile": id, role: "group" }, label);
      if (id === "^")
        pile.style.setProperty("--mark", suitMark(SUITS[(index - FIRST_FOUNDATION) >> 1]));
      const area = { x: 0, y: 0, width: 0, height: 0, card: 0 };
      return { id, element: pile, label, sprites: [], area };
    });
    element.classList.add("board");
    element.setAttribute("role", small ? "img" : "group");
    element.setAttribute("aria-label", "Board");
    element.replaceChildren(...this.piles.map((pile) => pile.element), this.#veil);
    this.#layOut();
    this.#resizes.observe(element);
    addEventListener("preferences", this.#restyle);
  }

  /** @param {View} view @param {{animate?: boolean}} [options] */
  show({ seq, board, progress }, { animate = true } = {}) {
    const { element } = this;
    element.dataset.seq = String(seq);
    element.classList.toggle("veiled", !board);
    this.#veil.textContent = board ? "" : `${progress.home} of 104 home`;
    if (this.#small) element.setAttribute("aria-label", `Board with ${progress.home} cards home`);
    this.#contents = contentsOf(board ?? VEILED_BOARD, progress.stock ?? 64);
    this.piles.forEach((pile, index) => {
      const { name, label } = this.#contents[index];
      pile.element.setAttribute("aria-label", name);
      pile.element.setAttribute("aria-hidden", String(!board));
      pile.label.textContent = board ? label : "";
    });
    // A board that has always been hidden has no size, and so nowhere for a card to fly from.
    const flies = animate && this.piles[0].area.card > 0 && !reducedMotion.matches;
    const seen = flies ? this.#seen() : null;
    this.#regroup();
    this.#place(seen);
  }

  /** Lets go of dragged cards, which slide back to their places. */
  release() {
    const seen = reducedMotion.matches ? null : this.#seen();
    for (const sprite of this.piles.flatMap((pile) => pile.sprites)) {
      if (sprite.held) sprite.settle(seen?.get(sprite) ?? null);
    }
  }

  /** @param {string} id */
  pile(id) {
    return this.piles[PILES.indexOf(id)];
  }

  /** The pile that a card would land on. @param {string} id @param {string} card */
  target(id, card) {
    if (id !== "^") return this.pile(id);
    const first = FIRST_FOUNDATION + 2 * SUITS.indexOf(card[1]);
    return this.piles[this.piles[first].sprites.length === rankOf(card) - 1 ? first : first + 1];
  }

  /** Puts a class on these elements, and takes it off the rest. @param {string} name @param {Element[]} elements */
  mark(name, elements) {
    for (const marked of this.element.querySelectorAll(`.${name}`)) marked.classList.remove(name);
    for (const element of elements) element.classList.add(name);
  }

  destroy() {
    this.#resizes.disconnect();
    removeEventListener("preferences", this.#restyle);
    this.element.replaceChildren();
  }

  #seen() {
    /** @type {DOMRect | undefined} */
    let origin;
    const board = () => (origin ??= this.element.getBoundingClientRect());
    return new Map(this.piles.flatMap((pile) => pile.sprites.map((s) => [s, s.seenAt(board)])));
  }

  /** Hands each card that left a pile to the pile that gained it, so that it is seen to move. */
  #regroup() {
    /** @type {Sprite[]} */
    const loose = [];
    this.piles.forEach(({ sprites }, index) => {
      const { cards } = this.#contents[index];
      // A card that only turned over stays where it is.
      const parting = sprites.findIndex(
        ({ card }, at) => at >= cards.length || (card && cards[at] && card !== cards[at]),
      );
      if (parting >= 0) loose.push(...sprites.splice(parting));
    });
    this.piles.forEach(({ sprites, element }, index) => {
      for (const card of this.#contents[index].cards.slice(sprites.length)) {
        let at = loose.findIndex((sprite) => sprite.card === card);
        if (at < 0) at = loose.findLastIndex((sprite) => sprite.card === UNSEEN || card === UNSEEN);
        const sprite = at < 0 ? new Sprite() : loose.splice(at, 1)[0];
        sprites.push(sprite);
        element.append(sprite.element);
      }
    });
    for (const sprite of loose) sprite.element.remove();
  }

  /** @param {Map<Sprite, import("./sprite.js").Place | null> | null} seen Null to jump. */
  #place(seen) {
    this.#contents.forEach(({ cards, down }, index) => {
      const { id, area, sprites, element } = this.piles[index];
      const places = spots(id, area, cards.length, down, this.#bold);
      const style = this.#bold || area.card < 48 ? "bold" : "full";
      const edge = area.mirrored ? "right" : "left";
      places.forEach(({ x, y, buried }, at) => {
        const sprite = sprites[at];
        const from = (!buried && seen?.get(sprite)) || null;
        const covered = id === "w" && at < cards.length - 1;
        sprite.setFace(cards[at], covered ? `${style}-${edge}` : style, Boolean(from));
        sprite.element.classList.toggle("buried", buried);
        const width = area.card;
        const to = { x: area.x + x + width / 2, y: area.y + y + (width * TALLNESS) / 2, width };
        const was = sprite.place;
        if (was?.x === to.x && was.y === to.y && was.width === to.width) return;
        sprite.place = to;
        sprite.element.style.left = `${x}px`;
        sprite.element.style.top = `${y}px`;
        sprite.settle(from);
      });
      element.style.setProperty("--top-x", `${places.at(-1)?.x ?? 0}px`);
      element.style.setProperty("--top-y", `${places.at(-1)?.y ?? 0}px`);
    });
  }

  #layOut() {
    const { clientWidth, clientHeight } = this.element;
    if (!clientWidth || !clientHeight) return;
    const { largeIndex, leftHanded } = preferences;
    const options = { largeIndex, leftHanded: leftHanded && !this.#small, labelled: !this.#small };
    const { areas, bold, labelled } = layOut(clientWidth, clientHeight, options);
    this.#bold = bold;
    this.element.classList.toggle("labelled", labelled);
    this.piles.forEach((pile, index) => {
      pile.area = areas[index];
      const { x, y, width, height, card } = pile.area;
      pile.element.classList.toggle("mirrored", Boolean(pile.area.mirrored));
      const sizes = { left: x, top: y, width, height, "--w": card };
      for (const [name, size] of Object.entries(sizes))
        pile.element.style.setProperty(name, `${size}px`);
    });
    this.#place(null);
  }
}
