/** One card on the screen: its face, its place, and how it glides and flips between them. */

import { make } from "../page/dom.js";
import { faceImage } from "./art.js";
import { spokenName, UNSEEN } from "./cards.js";
import { TALLNESS } from "./layout.js";

/** @import { Style } from "./art.js" */
/** @typedef {{x: number, y: number, width: number}} Place A card's centre on the board. */

const EASING = "cubic-bezier(0.2, 0.7, 0.3, 1)";

export class Sprite {
  element = make("div", { class: "card", "aria-hidden": "true" });
  card = UNSEEN;
  /** Where the card rests, or null until it is first placed. @type {Place | null} */
  place = null;
  /** @type {Animation | null} */
  #flight = null;
  #image = "";

  /** @param {string} card @param {Style} style @param {boolean} [animate] */
  setFace(card, style, animate = false) {
    const { element } = this;
    const image = card && faceImage(card, style);
    if (image !== this.#image) element.style.backgroundImage = this.#image = image;
    if (card === this.card) return;
    this.card = card;
    const attributes = { "data-card": card, role: "img", "aria-label": spokenName(card) };
    for (const [name, value] of Object.entries(attributes)) {
      if (card) element.setAttribute(name, value);
      else element.removeAttribute(name);
    }
    element.setAttribute("aria-hidden", String(!card));
    if (animate) {
      const turn = ["perspective(600px) rotateY(80deg)", "perspective(600px) rotateY(0)"];
      element.animate({ transform: turn }, { duration: 190, easing: "ease-out" });
    }
  }

  /**
   * Where the card is to be seen now, which is not its place while it is held or in flight.
   * @param {() => DOMRect} board
   * @returns {Place | null}
   */
  seenAt(board) {
    if (!this.place || !(this.#flight || this.held)) return this.place;
    const { x, y, width, height } = this.element.getBoundingClientRect();
    const origin = board();
    return { x: x + width / 2 - origin.x, y: y + height / 2 - origin.y, width: height / TALLNESS };
  }

  get held() {
    return this.element.classList.contains("held");
  }

  /** Follows a pointer, this far from the card's place. @param {number} x @param {number} y */
  hold(x, y) {
    this.#land();
    this.element.classList.add("held");
    this.element.style.translate = `${x}px ${y}px`;
  }

  /** Goes to its place: gliding if told from where, or else at once. @param {Place | null} from */
  settle(from) {
    const { element, place } = this;
    this.#land();
    element.classList.remove("held");
    element.style.translate = "";
    if (!from || !place?.width) return;
    const [x, y] = [from.x - place.x, from.y - place.y];
    element.classList.add("flying");
    this.#flight = element.animate(
      { translate: [`${x}px ${y}px`, "0 0"], scale: [from.width / place.width, 1] },
      { duration: Math.min(280, 150 + Math.hypot(x, y) / 5), easing: EASING },
    );
    this.#flight.onfinish = () => this.#land();
  }

  shake() {
    const transform = [0, -5, 4, -2, 0].map((x) => `translateX(${x}px)`);
    this.element.animate({ transform }, 240);
  }

  #land() {
    if (!this.#flight) return;
    this.#flight.onfinish = null;
    this.#flight.cancel();
    this.#flight = null;
    this.element.classList.remove("flying");
  }
}

/** A card to show outside a board; CSS gives its width as `--w`. @param {string} card @param {Style} style */
export function looseCard(card, style) {
  const sprite = new Sprite();
  sprite.setFace(card, style);
  // `data-card` is kept for the cards of a board.
  sprite.element.removeAttribute("data-card");
  return sprite.element;
}
