/** The leaders' boards, side by side and live. */

import { connect } from "../net/socket.js";
import { currentViewer } from "../net/viewer.js";
import { make } from "../page/dom.js";
import { Cheers } from "../site/cheers.js";
import { Tile } from "../site/tiles.js";
import { arrange } from "./arrange.js";
import { ordinal } from "./words.js";

/** @import { Standing } from "./shapes.js" */

/** A tile, with its cheers under it. */
class Board extends Tile {
  /** @param {string} game @param {import("../shapes.js").Player} player */
  constructor(game, player) {
    super(game, player);
    this.aim = "to clear";
    this.cheers = new Cheers(game, player);
    this.whole = make("div", { class: "cheered" }, this.element, this.cheers.element);
  }
}

export class Leaders {
  /** @type {Map<string, Board>} */
  #boards = new Map();
  /** The games that are to be on show, in order. @type {string[]} */
  #wanted = [];
  #element;
  #race;
  #onCards;
  #onNews;
  /** @type {ReturnType<typeof connect> | undefined} */
  #socket;
  #asked = "";

  /**
   * @param {HTMLElement} element
   * @param {string} race
   * @param {(playerId: string) => void} onCards Told whose cards came.
   * @param {(message: any) => void} onNews Told of the race's odds and commentary.
   */
  constructor(element, race, onCards, onNews) {
    this.#race = race;
    this.#onNews = onNews;
    this.#element = element;
    this.#onCards = onCards;
  }

  /** @param {Standing[]} chosen @param {Standing[]} rows All of them, for a board on its way out. */
  show(chosen, rows) {
    this.#wanted = chosen.flatMap(({ game }) => game ?? []);
    for (const { game, player } of chosen) {
      if (game && !this.#boards.has(game)) this.#boards.set(game, new Board(game, player));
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
      shown.flatMap((game) => this.#boards.get(game ?? "")?.whole ?? []),
    );
    this.#ask();
  }

  #ask() {
    const watch = [...this.#boards.keys()].sort();
    if (watch.join() === this.#asked) return;
    this.#asked = watch.join();
    this.#socket ??= connect(`/races/${this.#race}/boards`, {
      onMessage: (message) => {
        const tile = this.#boards.get(message.game);
        if (!tile) return this.#onNews(message);
        if (message.type === "chance") tile.chance(message.percent);
        if (message.type === "cheers") tile.cheers.show(message.cheers);
        if (message.type !== "frame") return;
        const first = !tile.frame;
        tile.show(message);
        const running = Boolean(message.board) && message.status === "playing";
        // Someone who saw the finish may still applaud it.
        if (running || first) tile.cheers.allow(running && tile.player.id !== currentViewer());
        if (first) this.#arrange();
        if (message.board) this.#onCards(tile.player.id);
      },
      onLink: (link) => link === "open" && this.#socket?.send({ watch: [...this.#boards.keys()] }),
    });
    this.#socket.send({ watch });
  }
}
