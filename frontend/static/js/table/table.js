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
  /** The game's clock at the end of its race, once time has been called. */
  #calledMs = Number.POSITIVE_INFINITY;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.latest = this.shown = game.frame;
    this.show(game.frame, { animate: false });
    setInterval(() => this.#showClock(), 200);
  }

  /** The game's own clock, which stands at the last move during a break. */
  elapsedMs() {
    const { status, elapsed_ms } = this.latest;
    if (status !== "playing") return playedMs(this.latest);
    const running = Math.max(elapsed_ms, serverNow() - Date.parse(this.game.started_at));
    if (this.game.limit_ms) return Math.min(running, this.game.limit_ms, this.#calledMs);
    const waited = running - elapsed_ms;
    return playedMs(this.latest) + (waited > BREAK_MS ? 0 : waited);
  }

  /** Only games with a limit are cut short. @param {number} endsAt By the server's time. */
  callTime(endsAt) {
    const ms = endsAt - Date.parse(this.game.started_at);
    const { limit_ms } = this.game;
    if (!limit_ms || ms >= Math.min(limit_ms, this.#calledMs)) return;
    this.#calledMs = ms;
    const left = endsAt - serverNow();
    if (this.latest.status === "playing" && left > 0) {
      toast(`The host has called time: ${clockText(left + 999)} left.`);
    }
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
    const { status } = this.latest;
    const badge = find("#status");
    badge.textContent = OUTCOMES[status];
    badge.className = `badge ${status === "playing" ? "live" : status === "won" ? "good" : ""}`;
    this.#showClock();
  }

  #showClock() {
    const ms = this.shownMs();
    const { limit_ms } = this.game;
    const running = limit_ms && this.live && this.latest.status === "playing";
    const left = running ? Math.min(limit_ms, this.#calledMs) - ms : null;
    const pressing = left !== null && (left < WARN_WITHIN_MS || Number.isFinite(this.#calledMs));
    setText(find("#clock"), clockText(ms));
    setText(find("#time-left"), pressing ? `${clockText(left + 999)} left` : "");
  }
}
