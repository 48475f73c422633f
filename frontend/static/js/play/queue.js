/** The player's gestures on their way to the server, and the board that they are expected to make. */

import { afterMove, notation, parseMove } from "../board/moves.js";
import { isMove, judge } from "./judge.js";

/**
 * @import { OpenFrame, Refusal } from "../shapes.js"
 * @import { Position } from "../board/moves.js"
 * @import { Gesture } from "./judge.js"
 * @typedef {Gesture | "undo" | "resign" | "finish"} Intent
 * @typedef {{seq: number, action: string}} Command
 */

const RETRY_MS = 1000;
const OVERTAKEN = "This game moved on in another tab. This is the latest board.";

/**
 * One command is out at a time. Were the next sent unacknowledged, a move from another tab could
 * take the first one's place, and the second would land on a board that the player never saw.
 */
export class Queue {
  /** The board once the waiting gestures are played, as far as that can be told. @type {Position} */
  forecast;
  /** Whether the forecast includes every waiting gesture. */
  certain = true;
  /** @type {Intent[]} */
  #waiting = [];
  /** The command for the first waiting intent. @type {Command | null} */
  #sent = null;
  /** The position before each move that stands, so that an undo can be forecast. @type {Position[]} */
  #trail = [];
  #ranked;
  #ports;

  /**
   * @param {OpenFrame} frame
   * @param {boolean} ranked
   * @param {{send: (command: Command) => void, changed: () => void, refused: (why: string) => void}} ports
   */
  constructor(frame, ranked, ports) {
    this.frame = this.forecast = frame;
    this.#ranked = ranked;
    this.#ports = ports;
  }

  get idle() {
    return !this.#waiting.length;
  }

  /** @param {Intent} intent @returns {boolean} False if it is refused at once. */
  add(intent) {
    if (this.frame.status !== "playing") return false;
    const verdict = this.certain && typeof intent === "object" && judge(this.forecast, intent);
    if (typeof verdict === "string") {
      this.#ports.refused(verdict);
      return false;
    }
    this.#waiting.push(intent);
    this.#advance();
    return true;
  }

  /** @param {OpenFrame} frame */
  receive(frame) {
    const before = this.frame;
    if (frame.seq <= before.seq) return;
    this.frame = frame;
    const next = frame.seq === before.seq + 1;
    if (!next) this.#trail = [];
    else if (parseMove(frame.action)) this.#trail.push(before);
    else this.#trail.pop();

    const sent = this.#sent;
    this.#sent = null;
    if (next && frame.action === sent?.action && frame.status === "playing") this.#waiting.shift();
    else {
      this.#waiting = [];
      if (sent && sent.action !== "finish" && frame.status === "playing") {
        this.#ports.refused(OVERTAKEN);
      }
    }
    this.#advance();
  }

  /** @param {Refusal} refusal */
  reject({ error, message, seq }) {
    const sent = this.#sent;
    if (!sent || (typeof seq === "number" && seq !== sent.seq)) return;
    if (error === "unavailable" || error === "rate_limited") {
      setTimeout(() => sent === this.#sent && this.resend(), RETRY_MS);
      if (error === "unavailable") this.#ports.refused("Your move is not saved yet. Trying again…");
      return;
    }
    this.#sent = null;
    this.#waiting = [];
    this.#ports.refused(error === "stale" ? OVERTAKEN : message);
    this.#advance();
  }

  /** Safe at any time, because the server stores a repeated command once. */
  resend() {
    if (this.#sent) this.#ports.send(this.#sent);
  }

  #advance() {
    while (!this.#sent && this.#waiting.length) {
      const [intent] = this.#waiting;
      const verdict = typeof intent === "object" ? judge(this.frame, intent) : null;
      const move = isMove(verdict) && this.frame.legal.find((each) => each === notation(verdict));
      const action = typeof intent === "string" ? intent : move;
      if (action) {
        this.#sent = { seq: this.frame.seq, action };
        this.resend();
      } else {
        this.#waiting.shift();
        this.#ports.refused(typeof verdict === "string" ? verdict : "That move is not allowed.");
      }
    }
    this.#foresee();
    this.#ports.changed();
  }

  #foresee() {
    const trail = [...this.#trail];
    /** @type {Position} */
    let position = this.frame;
    this.certain = this.#waiting.every((intent, index) => {
      if (typeof intent === "string") {
        const allowed = intent === "undo" && (index ? !this.#ranked : this.frame.can_undo);
        const earlier = allowed && trail.pop();
        if (earlier) position = earlier;
        return earlier;
      }
      const verdict = judge(position, intent);
      if (!isMove(verdict)) return false;
      trail.push(position);
      position = afterMove(position, verdict);
      return true;
    });
    this.forecast = { ...position, seq: this.frame.seq };
  }
}
