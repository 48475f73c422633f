/** A line of commentary at the turning points of a game that is being watched. */

import { followRace } from "../race/feed.js";
import { nameText } from "../race/words.js";
import { remarkText } from "./remarks.js";

/** @import { Frame, Game } from "../shapes.js" */

/** A line has the first to itself, and stays for the second unless another is waiting. */
const [TURN_MS, SHOWN_MS] = [3000, 12_000];
const MOST_WAITING = 4;
/** A change in the win chance that is worth a remark, in points. */
const SWING = 20;

export class Commentary {
  /** @type {Set<string>} */
  #said = new Set();
  /** The one on show, while it has its turn, and those that wait. @type {string[]} */
  #lines = [];
  /** The chance when it was last spoken of, or first heard. @type {number | null} */
  #chance = null;
  /** @type {{close: () => void} | null} */
  #race = null;
  #timer = 0;
  #frame;
  #game;
  #show;

  /** @param {Game} game @param {(line: string) => void} show Gets an empty line to clear the last. */
  constructor(game, show) {
    this.#game = game;
    this.#frame = game.frame;
    this.#show = show;
  }

  /** @param {Frame} frame */
  frame(frame) {
    const isNew = frame.seq > this.#frame.seq;
    this.#frame = frame;
    if (frame.board && frame.status === "playing") this.#followLead();
    // An undo makes the last remarks untrue as often as not.
    if (isNew && frame.action === "undo") this.#clear();
  }

  /** @param {import("./remarks.js").Remark} remark */
  remark(remark) {
    const topic = `${remark.code} ${remark.card}`;
    if (!this.#said.has(topic)) this.#say(remarkText(remark, this.#game.player));
    this.#said.add(topic);
  }

  /** @param {number} percent */
  chance(percent) {
    this.#chance ??= percent;
    const was = this.#chance;
    if (Math.abs(percent - was) < SWING || this.#frame.status !== "playing") return;
    this.#chance = percent;
    const way = percent > was ? "climbed" : "fell";
    this.#say(`${nameText(this.#game.player)}’s chance ${way} from ${was}% to ${percent}%`);
  }

  close() {
    this.#race?.close();
    this.#clear();
  }

  #followLead() {
    const { race, ranked } = this.#game;
    if (!race || !ranked) return;
    /** Empty while nobody has led, and undefined before the first standings. @type {string | undefined} */
    let leader;
    this.#race ??= followRace(race, "top/10", {
      onStandings: ({ rows }) => {
        const [first, second] = rows.filter(({ place }) => place !== null);
        const ahead = first?.home && second?.place !== first.place ? first.player : null;
        if (ahead && second && leader !== undefined && ahead.id !== leader) {
          this.#say(`${nameText(ahead)} takes the lead`);
        }
        leader = ahead?.id ?? leader ?? "";
      },
      onRematch() {},
    });
  }

  /** @param {string} line */
  #say(line) {
    this.#lines.push(line);
    // Old news is dropped rather than told late.
    if (this.#lines.length > 1 + MOST_WAITING) this.#lines.splice(1, 1);
    if (this.#lines.length === 1) this.#takeTurn();
  }

  #takeTurn() {
    clearTimeout(this.#timer);
    this.#show(this.#lines[0]);
    this.#timer = setTimeout(() => {
      this.#lines.shift();
      if (this.#lines.length) this.#takeTurn();
      else this.#timer = setTimeout(() => this.#show(""), SHOWN_MS - TURN_MS);
    }, TURN_MS);
  }

  #clear() {
    clearTimeout(this.#timer);
    this.#lines = [];
    this.#show("");
  }
}
