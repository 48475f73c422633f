/** The leaders' boards, side by side and live. */

import { connect } from "../net/socket.js";
import { Tile } from "../site/tiles.js";
import { arrange } from "./arrange.js";
import { ordinal } from "./words.js";

/** @import { Standing } from "./shapes.js" */

export class Leaders {
  /** @type {Map<string, Tile>} */
  #boards = new Map();
  /** The games that are to be on show, in order. @type {string[]} */
  #wanted = [];
  #element;
  #onCards;
  /** @type {ReturnType<typeof connect> | undefined} */
  #socket;
  #asked = "";

  /** @param {HTMLElement} element @param {(playerId: string) => void} onCards Told whose cards came. */
  constructor(element, onCards) {
    this.#element = element;
    this.#onCards = onCards;
  }

  /** @param {Standing[]} chosen @param {Standing[]} rows All of them, for a board on its way out. */
  show(chosen, rows) {
    this.#wanted = chosen.flatMap(({ game }) => game ?? []);
    for (const { game, player } of chosen) {
      if (game && !this.#boards.has(game)) this.#boards.set(game, new Tile(game, player));
    }
    for (const { game, place, home, time_ms } of rows) {
      const tile = this.#boards.get(game ?? "");
      if (!tile) continue;
      tile.note.textContent = place ? `${ordinal(place)} place` : "The par to beat";
      tile.stand({ home, time_ms });
    }
    this.#arrange();
  }

  /** A board that has lost its spot stays there until its replacement has a frame. */
  #arrange() {
    const drawn = [...this.#boards].filter(([, tile]) => tile.frame).map(([game]) => game);
    const leaving = drawn.filter((game) => !this.#wanted.includes(game));
    const shown = this.#wanted.map((game) => (drawn.includes(game) ? game : leaving.shift()));
    for (const [game, tile] of this.#boards) {
      if (shown.includes(game) || this.#wanted.includes(game)) continue;
      tile.destroy();
      this.#boards.delete(game);
    }
    arrange(
      this.#element,
      shown.flatMap((game) => this.#boards.get(game ?? "")?.element ?? []),
    );
    this.#ask();
  }

  #ask() {
    const watch = [...this.#boards.keys()].sort();
    if (watch.join() === this.#asked) return;
    this.#asked = watch.join();
    this.#socket ??= connect("/boards", {
      onMessage: (message) => {
        const tile = message.type === "frame" && this.#boards.get(message.game);
        if (!tile) return;
        const first = !tile.frame;
        tile.show(message);
        if (first) this.#arrange();
        if (message.board) this.#onCards(tile.player.id);
      },
      onLink: (link) => link === "open" && this.#socket?.send({ watch: [...this.#boards.keys()] }),
    });
    this.#socket.send({ watch });
  }
}
