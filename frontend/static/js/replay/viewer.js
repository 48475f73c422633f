/** The table of someone who is not playing: watching live, rewinding, and replaying an ended game. */

import { Line } from "../board/line.js";
import { inWords } from "../board/moves.js";
import { openGame } from "../net/api.js";
import { find, setText } from "../page/dom.js";
import { preferences } from "../page/preferences.js";
import { clockText, playedMs } from "../page/time.js";
import { onPress, toast } from "../page/toast.js";
import { announce } from "../table/announce.js";
import { follow } from "../table/follow.js";
import { sound } from "../table/sounds.js";
import { OUTCOMES } from "../table/table.js";
import { flush, putInAddress, seqInAddress } from "./address.js";
import { Film, lastPlayable, withoutUndone } from "./film.js";
import { MoveList } from "./move-list.js";
import { ReviewPanel } from "./review-panel.js";
import { drawTimeline } from "./timeline.js";
import { Transport } from "./transport.js";

/**
 * @import { Frame, OpenFrame } from "../shapes.js"
 * @import { Table } from "../table/table.js"
 */

export class Viewer {
  /** The frames that the controls move along. @type {OpenFrame[]} */
  #reel = [];
  /** What to do once the film has caught up with the latest frame. @type {(() => void) | null} */
  #whenLoaded = null;
  #transport = new Transport((index, animate) => this.#arrive(index, animate));
  #list = new MoveList((index) => this.#transport.seek(index));
  #table;
  #film;
  #review;
  #link;

  /** @param {Table} table */
  constructor(table) {
    const { game, latest } = table;
    this.#table = table;
    this.#film = new Film(game.id, () => this.#grow());
    this.#review = new ReviewPanel(game.id, {
      changed: () => this.#rethread(),
      seek: (seq) => {
        this.#seek(seq);
        // On a phone the review lies below the board.
        scrollTo({ top: 0 });
      },
      play: () => this.#transport.play(),
    });
    if (latest.status === "playing" || !latest.board) {
      this.#link = follow(game, { onFrame: (frame) => this.#receive(frame) });
    }
    find("#live").hidden = latest.status !== "playing";
    this.#listen();
    this.#openAddress();
    this.#receive(latest);
  }

  /** Plays the game from its deal. */
  replay() {
    this.#onceLoaded(() => {
      this.#transport.seek(0);
      this.#transport.play();
    });
  }

  /** Brings the review of a lost game into sight. */
  review() {
    this.#onceLoaded(() => {
      find("#review").focus({ preventScroll: true });
      find("#review").scrollIntoView({ block: "nearest" });
    });
  }

  #listen() {
    const { game } = this.#table;
    addEventListener("hashchange", () => this.#openAddress());
    addEventListener("preferences", () => this.#rethread());
    find("#live").addEventListener("click", () => this.#goLive());
    find("#replay").addEventListener("click", () => this.replay());
    onPress(find("#fork"), () => openGame(`/games/${game.id}/forks`, { seq: this.#seqInGame() }));
    onPress(find("#copy-link"), async () => {
      flush();
      // The clipboard exists only on HTTPS and localhost.
      await navigator.clipboard?.writeText(location.href);
      toast(navigator.clipboard ? "Link copied." : "Copy the address: it opens at this position.");
    });
  }

  /** @param {Frame} frame */
  #receive(frame) {
    const table = this.#table;
    const { shown } = table;
    if (frame.seq >= table.latest.seq) table.latest = frame;
    const next = frame.seq === shown.seq + 1;
    if (table.live || !frame.board) table.show(frame, { animate: next });
    else table.showStatus();
    if (table.live && next && frame.board && shown.board) {
      announce(inWords(frame, shown, true));
      sound(frame.progress.home > shown.progress.home ? "home" : "card");
    }
    if (frame.board && frame.status !== "playing") this.#link?.close();
    this.#film.add([frame]);
    this.#showState();
  }

  get #loaded() {
    return this.#film.frames.length > this.#table.latest.seq;
  }

  /** @param {() => void} action */
  #onceLoaded(action) {
    if (this.#loaded) action();
    else this.#whenLoaded = action;
  }

  #grow() {
    this.#rethread();
    this.#showMoves();
    if (!this.#loaded) return;
    this.#review.begin(this.#film.frames);
    this.#whenLoaded?.();
    this.#whenLoaded = null;
  }

  /** Makes the reel afresh, leaving the board as it is. */
  #rethread() {
    const { frames } = this.#film;
    if (!frames.length) return;
    const standing = withoutUndone(this.#review.played(frames));
    const reel = preferences.hideUndone ? standing : [...this.#review.played(frames)];
    const stands = new Set(standing);
    this.#reel = reel;
    const index = this.#indexOf(this.#table.shown.seq);
    const moved = index !== this.#transport.index;
    this.#transport.load(reel.map(playedMs), index);
    this.#list.load(
      reel,
      (frame) =>
        (stands.has(frame) || frame.action === "undo" ? "" : "undone ") +
        this.#review.kindOf(frame),
    );
    if (moved || this.#table.live) this.#list.select(index);
    drawTimeline([reel.map((frame) => frame.progress.home)], {
      undos: reel.flatMap((frame, at) => (frame.action === "undo" ? [at] : [])),
      ...this.#review.marks((seq) => this.#indexOf(seq), reel.length - 1),
    });
  }

  /** The place on the reel of this event, or of the nearest one before it. @param {number} seq */
  #indexOf(seq) {
    return Math.max(
      0,
      this.#reel.findLastIndex((frame) => frame.seq <= seq),
    );
  }

  /** @param {number} seq */
  #seek(seq) {
    const index = this.#indexOf(seq);
    this.#transport.seek(index);
    // A hidden undone move is on no stop of the reel, but can still be linked to.
    const frame = this.#review.played(this.#film.frames)[seq];
    if (frame && frame !== this.#reel[index]) this.#show(frame, false);
  }

  #openAddress() {
    const seq = seqInAddress();
    if (seq === null) return;
    this.#onceLoaded(() => {
      this.#review.leaveLine();
      this.#seek(seq);
    });
  }

  /** @param {number} index @param {boolean} animate */
  #arrive(index, animate) {
    const frame = this.#reel[index];
    const words = inWords(frame, this.#reel[index - 1], true);
    find("#scrubber").setAttribute("aria-valuetext", `Move ${frame.seq}: ${words}`);
    if (!this.#transport.playing) announce(words);
    this.#list.select(index);
    const caughtUp = index === this.#reel.length - 1 && this.#table.latest.status === "playing";
    if (caughtUp) this.#goLive();
    else this.#show(frame, animate);
  }

  /** @param {OpenFrame} frame @param {boolean} animate */
  #show(frame, animate) {
    this.#table.live = false;
    this.#table.show(frame, { animate });
    putInAddress(this.#review.inGame(frame.seq));
    this.#showState();
  }

  #goLive() {
    this.#transport.pause();
    this.#review.leaveLine();
    this.#table.live = true;
    this.#table.show(this.#table.latest, { animate: false });
    putInAddress(null);
    find("#scrubber").removeAttribute("aria-valuetext");
    this.#rethread();
    this.#showState();
  }

  /** The event of the real game that play would go on from. */
  #seqInGame() {
    const { shown } = this.#table;
    return this.#review.inGame(shown.board ? lastPlayable(shown) : 0);
  }

  #showMoves() {
    const { seq } = this.#table.shown;
    const frames = this.#review.played(this.#film.frames).slice(0, seq + 1);
    if (frames.length > seq) this.#table.showMoves(new Line(frames.map(({ action }) => action)));
  }

  #showState() {
    this.#showMoves();
    const { latest, shown, live } = this.#table;
    const ended = latest.status !== "playing";
    find("#game").classList.toggle("under-veil", !latest.board);
    find("#spread-waste").hidden = !latest.board;
    find("#veil-notice").hidden = Boolean(latest.board);
    find("#live").setAttribute("aria-pressed", String(live));
    find("#afterwards").hidden = !ended || !latest.board;
    find("#fork", HTMLButtonElement).disabled = shown.status === "won";
    find("#outcome").hidden = !latest.board || shown.status === "playing";
    const outcome = `${OUTCOMES[latest.status]} ${latest.status === "won" ? "in" : "after"} ${clockText(playedMs(latest))}`;
    find("#outcome-words").textContent = outcome;
    setText(find("#veil-outcome"), ended ? `This game has ended. ${outcome}.` : "");
  }
}
