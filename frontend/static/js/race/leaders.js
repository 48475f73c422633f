/** The leaders' boards, side by side and live. */

import { connect } from "../net/socket.js";
import { Tile } from "../site/tiles.js";
import { arrange } from "./arrange.js";
import { ordinal } from "./words.js";

/** @import { Standing } from "./shapes.js" */

export class Leaders {
  /** @type {Map<string, {tile: Tile, socket: ReturnType<typeof connect>}>} */
  #boards = new Map();
  #element;
  #onCards;

  /** @param {HTMLElement} element @param {(playerId: string) => void} onCards Told whose cards came. */
  constructor(element, onCards) {
    this.#element = element;
    this.#onCards = onCards;
  }

  /** @param {Standing[]} rows */
  show(rows) {
    const before = this.#boards;
    this.#boards = new Map();
    for (const { game, player, place, home, time_ms } of rows) {
      if (!game) continue;
      const board = before.get(game) ?? this.#follow(game, player);
      board.tile.note.textContent = place ? `${ordinal(place)} place` : "The par to beat";
      board.tile.stand({ home, time_ms });
      this.#boards.set(game, board);
      before.delete(game);
    }
    for (const { tile, socket } of before.values()) {
      socket.close();
      tile.destroy();
    }
    arrange(
      this.#element,
      [...this.#boards.values()].map(({ tile }) => tile.element),
    );
  }

  /** For when the browser has become a player, which its open sockets cannot know. */
  reconnect() {
    for (const { socket } of this.#boards.values()) socket.reconnect();
  }

  /** @param {string} game @param {import("../shapes.js").Player} player */
  #follow(game, player) {
    const tile = new Tile(game, player);
    const socket = connect(`/games/${game}`, {
      onMessage: (message) => {
        if (message.type !== "frame") return;
        tile.show(message);
        if (message.board) this.#onCards(player.id);
      },
    });
    return { tile, socket };
  }
}
