/** Arrows over a board, for moves that could be made in the position on show. */

import { TALLNESS } from "../board/layout.js";
import { parseMove } from "../board/moves.js";
import { makeSvg } from "../page/dom.js";

/** @import { BoardView } from "../board/board.js" */

export class Arrows {
  #layer = makeSvg("svg", { class: "arrows", "aria-hidden": "true" });
  /** @type {Record<string, string>} */
  #moves = {};
  #view;

  /** @param {BoardView} view */
  constructor(view) {
    this.#view = view;
    view.element.append(this.#layer);
    // The board listened first, so it has been laid out again by the time these are called.
    new ResizeObserver(() => this.show(this.#moves)).observe(view.element);
    addEventListener("preferences", () => this.show(this.#moves));
  }

  /** @param {Record<string, string>} moves Each under the class of its arrow. */
  show(moves) {
    this.#moves = moves;
    const arrows = Object.entries(moves).flatMap(([kind, action], index) => {
      const d = this.#outline(action, index ? -1 : 1);
      return d ? [makeSvg("path", { class: kind, "data-move": action, d })] : [];
    });
    this.#layer.replaceChildren(...arrows);
  }

  /** @param {string} action @param {number} side Keeps two arrows from one card apart. */
  #outline(action, side) {
    const move = parseMove(action);
    const lifted = move && this.#view.pile(move.from).sprites.at(-move.count);
    if (!move || !lifted?.place) return null;
    const { area, sprites } = this.#view.target(move.to, lifted.card);
    const { width } = lifted.place;
    const bare = { x: area.x + area.card / 2, y: area.y + (area.card * TALLNESS) / 2 };
    const end = sprites.at(-1)?.place ?? bare;
    // Of a card that others lie on, only the top shows. Elsewhere the arrow keeps off the index.
    const x = lifted.place.x + side * width * 0.08;
    const y = lifted.place.y + width * (move.count > 1 ? -0.55 : 0.2 + side * 0.12);
    const [dx, dy] = [end.x - x, end.y + width * 0.2 - y];
    const length = Math.hypot(dx, dy) || 1;
    const unit = Math.max(2.5, width * 0.06);
    const neck = length - 4.5 * unit;
    const half = [
      [0, unit],
      [neck, unit],
      [neck, 2.8 * unit],
    ];
    const corners = [...half, [length, 0], ...half.map(([a, b]) => [a, -b]).reverse()];
    const points = corners.map(([along, across]) => [
      x + (along * dx - across * dy) / length,
      y + (along * dy + across * dx) / length,
    ]);
    return `M${points.join("L")}Z`;
  }
}
