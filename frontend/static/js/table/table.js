/** What playing and viewing share: the board, the clock and counts, and the spread waste. */

import { BoardView } from "../board/board.js";
import { serverNow } from "../net/socket.js";
import { find, setText } from "../page/dom.js";
import { BREAK_MS, clockText, playedMs } from "../page/time.js";
import { toast } from "../page/toast.js";
import { spreadWaste } from "./waste.js";

/**
 * @import { Line } from "../board/line.js"
 * @import { Frame, Game } from "../shapes.js"
 */

const WARN_WITHIN_MS = 5 * 60_000;
const QUIET_MS = 2 * 60_000;
export const OUTCOMES = {
  playing: "Live",
  won: "Won",
  resigned: "Resigned",
  timed_out: "Timed out",
};

export class Table {
  view = new BoardView(find("#board"));
  /** Whether the clock runs, or stands at the frame on show. */
  live = true;
  /** The end of its race by the server's time, once time has been called. */
  #endsAt = Number.POSITIVE_INFINITY;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.latest = this.shown = game.frame;
    this.show(game.frame, { animate: false });
    this.#showPause();
    setInterval(() => this.showStatus(), 200);
  }

  /** The game's clock reads the time since this instant. */
  get #zero() {
    return Date.parse(this.game.started_at) + this.game.paused_ms;
  }

  get #calledMs() {
    return this.#endsAt - this.#zero;
  }

  /** The game's own clock, which stands at the last move during a break. */
  elapsedMs() {
    const { status, elapsed_ms } = this.latest;
    if (status !== "playing") return playedMs(this.latest);
    const running = Math.max(elapsed_ms, serverNow() - this.#zero);
    if (this.game.limit_ms) return Math.min(running, this.game.limit_ms, this.#calledMs);
    const waited = running - elapsed_ms;
    return playedMs(this.latest) + (waited > BREAK_MS ? 0 : waited);
  }

  /** Only games with a limit are cut short. @param {number} endsAt By the server's time. */
  callTime(endsAt) {
    const { limit_ms } = this.game;
    if (!limit_ms || endsAt - this.#zero >= limit_ms) return;
    const sooner = endsAt < this.#endsAt;
    this.#endsAt = endsAt;
    const left = endsAt - serverNow();
    if (sooner && this.latest.status === "playing" && left > 0) {
      toast(`The host has called time: ${clockText(left + 999)} left.`);
    }
  }

  /** @param {number} pausedMs All that outages have taken off the game's clock. */
  giveBack(pausedMs) {
    const ms = pausedMs - this.game.paused_ms;
    if (!ms) return;
    this.game.paused_ms = pausedMs;
    if (ms > 0 && this.latest.status === "playing") {
      toast(`The server was down, so ${clockText(ms + 500)} is given back.`);
    }
    this.#showPause();
  }

  #showPause() {
    const { paused_ms } = this.game;
    find("#paused").hidden = paused_ms <= 0;
    find("#paused").textContent = `${clockText(paused_ms + 500)} given back`;
  }

  /** The clock that goes with the frame on show. */
  shownMs() {
    return this.live ? this.elapsedMs() : playedMs(this.shown);
  }

  /** @param {Frame} frame @param {{animate?: boolean}} [options] */
  show(frame, options) {
    this.shown = frame;
    this.view.show(frame, options);
    spreadWaste(frame.board?.waste ?? []);
    const { home, hidden, stock } = frame.progress;
    for (const [name, count] of Object.entries({ home, hidden, stock })) {
      find(`#count-${name}`).textContent = String(count ?? "–");
    }
    find("#progress").style.setProperty("--share", String(home / 104));
    this.showStatus();
  }

  /** @param {Line | null} line The one that leads to the frame on show, if it is known. */
  showMoves(line) {
    for (const count of document.querySelectorAll(".count-moves")) {
      setText(count, String(line?.moves.length ?? "–"));
    }
  }

  showStatus() {
    const { status, elapsed_ms } = this.latest;
    const live = status === "playing" && serverNow() - this.#zero - elapsed_ms <= QUIET_MS;
    const badge = find("#status");
    setText(badge, status === "playing" && !live ? "Away" : OUTCOMES[status]);
    const tone = `badge ${live ? "live" : status === "won" ? "good" : ""}`;
    if (badge.className !== tone) badge.className = tone;
    const ms = this.shownMs();
    const { limit_ms } = this.game;
    const running = limit_ms && this.live && this.latest.status === "playing";
    const left = running ? Math.min(limit_ms, this.#calledMs) - ms : null;
    const pressing = left !== null && (left < WARN_WITHIN_MS || Number.isFinite(this.#calledMs));
    setText(find("#clock"), clockText(ms));
    setText(find("#time-left"), pressing ? `${clockText(left + 999)} left` : "");
  }
}
