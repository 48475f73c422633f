/** A line of commentary at the turning points of a game that is being watched. */

import { followRace } from "../race/feed.js";
import { remarks } from "./remarks.js";

/** @import { Frame, Game } from "../shapes.js" */

const SHOWN_MS = 12_000;
/** A change in the win chance that is worth a remark, in points. */
const SWING = 20;

export class Commentary {
  /** @type {Set<string>} */
  #said = new Set();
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
    const before = this.#frame;
    this.#frame = frame;
    if (!frame.board) return;
    if (frame.status === "playing") this.#followLead();
    if (!before.board || frame.seq <= before.seq) return;
    // An undo makes the last remark untrue as often as not.
    if (frame.action === "undo") return this.#say("");
    const fresh = remarks(this.#name, before, frame).find(({ topic }) => !this.#said.has(topic));
    if (!fresh) return;
    this.#said.add(fresh.topic);
    this.#say(fresh.line);
  }

  /** @param {number} percent */
  chance(percent) {
    this.#chance ??= percent;
    const was = this.#chance;
    if (Math.abs(percent - was) < SWING || this.#frame.status !== "playing") return;
    this.#chance = percent;
    const way = percent > was ? "climbed" : "fell";
    this.#say(`${this.#name}’s chance ${way} from ${was}% to ${percent}%`);
  }

  close() {
    this.#race?.close();
    this.#say("");
  }

  get #name() {
    return isolated(this.#game.player.name);
  }

  #followLead() {
    const { race, ranked } = this.#game;
    if (!race || !ranked) return;
    /** @type {string | null | undefined} */
    let leader;
    this.#race ??= followRace(race, "top/10", {
      onStandings: ({ rows }) => {
        const [first, second] = rows.filter(({ place }) => place !== null);
        const ahead = first?.home && second && second.place !== first.place ? first.player : null;
        if (ahead && leader !== undefined && ahead.id !== leader) {
          this.#say(`${isolated(ahead.name)} takes the lead`);
        }
        leader = ahead?.id ?? leader ?? null;
      },
      onRematch() {},
    });
  }

  /** @param {string} line */
  #say(line) {
    clearTimeout(this.#timer);
    this.#show(line);
    if (line) this.#timer = setTimeout(() => this.#show(""), SHOWN_MS);
  }
}

/** A name that is written right to left must not turn the line round. @param {string} name */
function isolated(name) {
  return /^[ -~]*$/.test(name) ? name : `\u2068${name}\u2069`;
}
