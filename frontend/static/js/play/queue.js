/** The player's gestures on their way to the server, and the board that they are expected to make. */

import { Line } from "../board/line.js";
import { afterMove, notation, parseMove } from "../board/moves.js";
import { BEST, isMove, judge } from "./judge.js";

/**
 * @import { OpenFrame, Refusal } from "../shapes.js"
 * @import { Position } from "../board/moves.js"
 * @import { Gesture } from "./judge.js"
 * @typedef {Gesture | "undo" | "redo" | "resign" | "finish"} Intent
 * @typedef {{seq: number, action: string}} Command
 * @typedef {{sent: Command | null, waiting: Intent[], frame?: OpenFrame, moves?: string[],
 *   trail?: Position[]}} Unsent With the last frame, and what is known of the way to it.
 */

const KEPT_UNDOS = 10;
const RETRY_MS = 1000;
const STALLED_AFTER_MS = 2000;
const OVERTAKEN = "This game moved on in another tab. This is the latest board.";
const ONE_TURN = "The stock waits until the card that you turned can be shown.";
const UNSHOWN = "That move was dropped: it cannot be shown until the server answers.";

/** @param {Intent} intent */
const turnsStock = (intent) => typeof intent === "object" && intent.from === "s";

/**
 * One command is out at a time. Were the next sent unacknowledged, a move from another tab could
 * take the first one's place, and the second would land on a board that the player never saw.
 */
export class Queue {
  /** The board once the waiting gestures are played, as far as that can be told. @type {Position} */
  forecast;
  /** The line that leads to the forecast. @type {Line | null} */
  line = null;
  /** The waiting gestures that the forecast does not include. @type {Intent[]} */
  #unforeseen = [];
  /** @type {Intent[]} */
  #waiting = [];
  /** The command for the first waiting intent. @type {Command | null} */
  #sent = null;
  /** The position before each move that stands, so that an undo can be forecast. @type {Position[]} */
  #trail;
  /** The line that leads to the frame, unless frames have been missed. @type {Line | null} */
  #stored;
  /** How many intents it has taken. */
  taken = 0;
  /** Undefined until the socket has opened or failed to. @type {boolean | undefined} */
  #linked;
  /** Whether the server may have heard the command that is out. */
  #delivered = false;
  #overdue = false;
  #timer = 0;
  #ranked;
  #ports;

  /**
   * @param {OpenFrame} frame
   * @param {Line} line
   * @param {Position[]} trail
   * @param {boolean} ranked
   * @param {{send: (command: Command) => void, changed: () => void, refused: (why: string) => void}} ports
   */
  constructor(frame, line, trail, ranked, ports) {
    this.#trail = trail;
    this.frame = this.forecast = frame;
    this.line = this.#stored = line;
    this.#ranked = ranked;
    this.#ports = ports;
  }

  get idle() {
    return !this.#waiting.length;
  }

  /** Whether the forecast includes every waiting gesture. */
  get certain() {
    return !this.#unforeseen.length;
  }

  /** Whether the server is out of reach, or has left a command unanswered for a while. */
  get stalled() {
    return this.#linked === false || this.#overdue;
  }

  /** The waiting intent that will end the game, after which no other is taken. */
  get closing() {
    return this.#waiting.find((intent) => intent === "resign" || intent === "finish");
  }

  /** @returns {Unsent} */
  get unsent() {
    return {
      sent: this.#sent,
      waiting: this.#waiting,
      frame: this.frame,
      moves: this.#stored?.moves,
      trail: this.#trail.slice(-KEPT_UNDOS),
    };
  }

  /** Whether the forecast shows this pile as the waiting gestures will leave it. @param {string} pile */
  shows(pile) {
    return this.#unforeseen.every(
      (intent) => typeof intent === "object" && intent.from !== pile && intent.to !== pile,
    );
  }

  /** @param {Intent} intent @returns {boolean} False if it is refused at once. */
  add(intent) {
    if (this.frame.status !== "playing" || this.closing) return false;
    const buries = this.stalled && turnsStock(intent) && this.#waiting.some(turnsStock);
    const verdict = this.certain && typeof intent === "object" && judge(this.forecast, intent);
    const objection = buries ? ONE_TURN : verdict;
    if (typeof objection === "string") {
      this.#ports.refused(objection);
      return false;
    }
    // A card that is turned up meanwhile must not change where a tapped one goes.
    const tapped = typeof intent === "object" && intent.to === BEST;
    const settled = tapped && verdict && isMove(verdict);
    this.#waiting.push(settled ? { ...intent, ...verdict, exact: true } : intent);
    this.taken++;
    this.#advance();
    return true;
  }

  /** Takes up what an earlier page of this game left unconfirmed. @param {Unsent} unsent */
  resume({ sent, waiting, frame, moves, trail = [] }) {
    if (frame && frame.seq > this.frame.seq) {
      [this.frame, this.#trail] = [frame, trail];
      this.#stored = moves ? new Line(moves) : null;
    }
    if (!waiting.length) return this.#advance();
    const { seq, action } = this.frame;
    const stored = sent?.seq === seq - 1 && sent.action === action;
    if (!stored && sent?.seq !== seq) return this.#ports.refused(OVERTAKEN);
    this.#waiting = waiting.slice(stored ? 1 : 0);
    if (!stored) this.#await(sent);
    this.#delivered = !stored;
    this.#dropBlindTurns();
    this.#advance();
  }

  /** @param {OpenFrame} frame A later one. @returns {boolean} Whether it answers this tab's command. */
  receive(frame) {
    const before = this.frame;
    this.frame = frame;
    const next = frame.seq === before.seq + 1;
    if (!next) [this.#trail, this.#stored] = [[], null];
    else if (parseMove(frame.action)) this.#trail.push(before);
    else this.#trail.pop();
    this.#stored?.follow(frame.action);

    const sent = this.#sent;
    const playing = frame.status === "playing";
    // Finish is answered by many frames, and is out until the last of them.
    this.#await(playing && sent?.action === "finish" ? sent : null);
    const own = next && frame.action === sent?.action;
    if (playing && own) this.#waiting.shift();
    else if (!this.#sent) {
      this.#waiting = [];
      if (sent && playing) this.#ports.refused(OVERTAKEN);
    }
    this.#advance();
    return own;
  }

  /** @param {Refusal} refusal */
  reject({ error, message, seq }) {
    const sent = this.#sent;
    if (!sent || (typeof seq === "number" && seq !== sent.seq)) return;
    if (error === "unavailable" || error === "rate_limited") {
      setTimeout(() => sent === this.#sent && this.#resend(), RETRY_MS);
      if (error === "rate_limited") this.#await(sent);
      return;
    }
    this.#await(null);
    this.#waiting = [];
    this.#ports.refused(error === "stale" ? OVERTAKEN : message);
    this.#advance();
  }

  /** @param {boolean} open */
  linked(open) {
    this.#linked = open;
    if (open) this.#resend();
    else this.#dropBlindTurns();
    this.#advance();
  }

  /** Gives back the line that missed frames took away. @param {Line} line As of the frame. */
  recall(line) {
    this.#stored = line;
    this.#advance();
  }

  /** Safe at any time, because the server stores a repeated command once. */
  #resend() {
    if (!this.#sent) return;
    this.#delivered ||= this.#linked !== false;
    this.#ports.send(this.#sent);
  }

  /** @param {Command | null} command */
  #await(command) {
    const before = this.#sent;
    this.#sent = command;
    this.#overdue = false;
    this.#delivered &&= command === before;
    clearTimeout(this.#timer);
    if (!command) return;
    this.#timer = setTimeout(() => {
      this.#overdue = true;
      this.#dropBlindTurns();
      this.#advance();
    }, STALLED_AFTER_MS);
  }

  /**
   * A second turn of the stock would bury a card that was never shown. Of what follows it, only a
   * resignation and moves of cards that were seen in the columns still mean what they did.
   */
  #dropBlindTurns() {
    const first = this.#waiting.findIndex(turnsStock);
    const second = this.#waiting.findIndex((intent, at) => at > first && turnsStock(intent));
    if (second < 0) return;
    this.#waiting = this.#waiting.filter(
      (intent, at) =>
        at < second ||
        intent === "resign" ||
        (typeof intent === "object" && intent.card && intent.from !== "w"),
    );
    this.#ports.refused(ONE_TURN);
  }

  /** What the board cannot show would otherwise happen by itself when the server is back. */
  #dropUnshown() {
    const kept = this.#waiting.length - this.#unforeseen.length || Number(this.#delivered);
    const [shown, rest] = [this.#waiting.slice(0, kept), this.#waiting.slice(kept)];
    const closing = rest.filter(
      (intent, at) => intent === "resign" || (intent === "finish" && !at),
    );
    if (rest.length === closing.length) return;
    this.#waiting = [...shown, ...closing];
    if (!kept) this.#await(null);
    this.#ports.refused(UNSHOWN);
    this.#foresee();
  }

  #advance() {
    if (this.stalled) {
      this.#foresee();
      this.#dropUnshown();
    }
    while (!this.#sent && this.#waiting.length) {
      const { action, why } = this.#actionFor(this.#waiting[0]);
      if (action) {
        this.#await({ seq: this.frame.seq, action });
        this.#resend();
      } else {
        this.#waiting.shift();
        this.#ports.refused(why ?? "That move is not allowed.");
      }
    }
    this.#foresee();
    this.#ports.changed();
  }

  /** @param {Intent} intent @returns {{action?: string, why?: string}} */
  #actionFor(intent) {
    if (intent === "redo") {
      return { action: this.#stored?.undone.at(-1), why: "There is no move to redo." };
    }
    if (typeof intent === "string") return { action: intent };
    const verdict = judge(this.frame, intent);
    if (!isMove(verdict)) return { why: verdict ?? undefined };
    return { action: this.frame.legal.find((each) => each === notation(verdict)) };
  }

  #foresee() {
    const trail = [...this.#trail];
    const line = this.#stored?.copy() ?? null;
    /** @type {Position} */
    let position = this.frame;
    const beyond = this.#waiting.findIndex((intent, index) => {
      if (intent === "resign" || intent === "finish") return true;
      if (intent === "undo") {
        const earlier = (index ? !this.#ranked : this.frame.can_undo) && trail.pop();
        if (!earlier) return true;
        position = earlier;
        line?.follow(intent);
        return false;
      }
      const move =
        intent === "redo" ? parseMove(line?.undone.at(-1) ?? "") : judge(position, intent);
      // A redo may be of a card that the forecast has yet to see.
      if (!isMove(move) || !isMove(judge(position, move))) return true;
      trail.push(position);
      position = afterMove(position, move);
      line?.follow(notation(move));
      return false;
    });
    this.#unforeseen = beyond < 0 ? [] : this.#waiting.slice(beyond);
    this.forecast = { ...position, seq: this.frame.seq };
    this.line = line;
  }
}
