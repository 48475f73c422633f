/** Small boards with a caption, each a link to its game, and a grid that keeps them in step. */

import { BoardView } from "../board/board.js";
import { ChanceBar, swingParts } from "../chance/bar.js";
import { make } from "../page/dom.js";
import { gamePath } from "../page/paths.js";
import { clockText, playedMs } from "../page/time.js";
import { badgesFor, nameOf } from "../race/words.js";

/** @import { Best, Frame, Game, Player } from "../shapes.js" */

export class Tile {
  note = make("span", { class: "tile-note" });
  #who = make("span", { class: "tile-who" });
  #score = make("span", { class: "tile-score number" });
  #odds = make("span", { class: "tile-chance number" });
  #bar = new ChanceBar();
  #view;
  /** @type {Best | null} */
  #best = null;
  /** @type {Frame | null} */
  frame = null;

  /** What its win chance is a chance of. Beside a race's odds, "to win" would be mistaken for those. */
  aim = "to win";

  /** @param {string} gameId @param {Player} player @param {string} [note] */
  constructor(gameId, player, note = "") {
    const board = make("div");
    const parts = [this.#who, this.#odds, this.#score, this.note];
    const caption = make("span", { class: "tile-caption" }, this.#bar.element, ...parts);
    this.player = player;
    this.note.textContent = note;
    this.element = make("a", { class: "tile felt", href: gamePath(gameId) }, board, caption);
    this.#who.append(nameOf(player));
    this.#view = new BoardView(board, { small: true });
  }

  /** @param {Frame} frame @param {{animate?: boolean}} [options] */
  show(frame, { animate = true } = {}) {
    const was = this.frame;
    if (was?.seq === frame.seq && Boolean(was.board) === Boolean(frame.board)) return;
    this.frame = frame;
    this.#view.show(frame, { animate: animate && Boolean(was?.board) });
    // A board that has been won is bare, so its time goes there.
    const won = frame.status === "won" && frame.board;
    this.#view.element.dataset.won = won ? `Won in ${clockText(playedMs(frame))}` : "";
    const ended = frame.status === "playing" ? null : frame.status;
    this.#who.replaceChildren(nameOf(this.player), ...badgesFor(this.player, ended));
    const { home } = frame.progress;
    if (this.#best && home > this.#best.home) this.#best = { home, time_ms: frame.elapsed_ms };
    this.#caption();
    if (ended || !frame.board) this.chance(null);
  }

  /** A ranked game's caption gives its figures in the standings. @param {Best | null} best */
  stand(best) {
    this.#best = best;
    this.#caption();
  }

  /** @param {number | null} percent @param {import("../chance/chances.js").Swing | null} [swing] */
  chance(percent, swing = null) {
    const known = percent !== null && this.frame?.status === "playing";
    this.#bar.show(known ? percent : null);
    const words = known ? [make("b", {}, `${percent}% ${this.aim}`), ...swingParts(swing)] : [];
    this.#odds.replaceChildren(...words);
  }

  #caption() {
    const { frame } = this;
    if (!frame) return;
    const { home, time_ms } = this.#best ?? { ...frame.progress, time_ms: playedMs(frame) };
    const time = home || !this.#best ? ` · ${clockText(time_ms)}` : "";
    this.#score.textContent = `${home} home${time}`;
  }

  destroy() {
    this.#view.destroy();
    this.element.remove();
  }
}

/** @param {Game} game */
export function kindOf({ race, ranked, deal }) {
  if (race) return ranked ? "Racing" : "Unranked try at a race";
  return deal && deal.length < 12 ? `Practice, deal ${deal}` : "Practice";
}

export class TileGrid {
  /** @type {Map<string, Tile>} */
  #tiles = new Map();

  /** @param {HTMLElement} element @param {number} most */
  constructor(element, most) {
    this.element = element;
    this.most = most;
  }

  /** A game keeps its spot for as long as it is listed, so that the grid does not shuffle. @param {Game[]} games */
  show(games) {
    const listed = new Set(games.map((game) => game.id));
    for (const [id, tile] of this.#tiles) {
      if (listed.has(id)) continue;
      tile.destroy();
      this.#tiles.delete(id);
    }
    for (const game of games) {
      if (!this.#tiles.has(game.id) && this.#tiles.size < this.most) {
        const tile = new Tile(game.id, game.player, kindOf(game));
        this.#tiles.set(game.id, tile);
        this.element.append(tile.element);
      }
      const tile = this.#tiles.get(game.id);
      tile?.stand(game.best);
      tile?.show(game.frame);
      tile?.chance(game.percent ?? null);
    }
  }
}

/** A game that was only dealt is nothing to watch. @param {Game} game */
export function hasMoved({ frame, source }) {
  return frame.seq > (source?.seq ?? 0);
}
