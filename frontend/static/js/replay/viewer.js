/** The table of someone who is not playing: watching live, rewinding, and replaying an ended game. */

import { Line } from "../board/line.js";
import { inWords } from "../board/moves.js";
import { Chances } from "../chance/chances.js";
import { Commentary } from "../chance/commentary.js";
import { Gauge } from "../chance/gauge.js";
import { get, openGame } from "../net/api.js";
import { currentViewer } from "../net/viewer.js";
import { find, setText } from "../page/dom.js";
import { gameEmbedPath } from "../page/paths.js";
import { preferences } from "../page/preferences.js";
import { siteLink } from "../page/site.js";
import { clockText, playedMs } from "../page/time.js";
import { onPress, toast } from "../page/toast.js";
import { Cheers } from "../site/cheers.js";
import { copy, share } from "../site/clipboard.js";
import { VERDICT } from "../study/findings.js";
import { StudyPanel } from "../study/panel.js";
import { announce } from "../table/announce.js";
import { follow } from "../table/follow.js";
import { sound } from "../table/sounds.js";
import { OUTCOMES } from "../table/table.js";
import { flush, lineInAddress, putInAddress, seqInAddress } from "./address.js";
import { detourOf } from "./detour.js";
import { Film, lastPlayable, withoutUndone } from "./film.js";
import { MoveList } from "./move-list.js";
import { drawTimeline } from "./timeline.js";
import { Transport } from "./transport.js";

/**
 * @import { Frame, OpenFrame } from "../shapes.js"
 * @import { Finding } from "../study/findings.js"
 * @import { Table } from "../table/table.js"
 */

export class Viewer {
  /** The frames that the controls move along. @type {OpenFrame[]} */
  #reel = [];
  /** What to do once the film has caught up with the latest frame. @type {(() => void) | null} */
  #whenLoaded = null;
  /** The line on show in place of the game. @type {import("./detour.js").Detour | null} */
  #detour = null;
  /** The game's status when its chances were last fetched. */
  #chancesFor = "";
  #transport = new Transport((index, animate) => this.#arrive(index, animate));
  #list = new MoveList((index) => this.#transport.seek(index));
  #gauge = new Gauge();
  #table;
  #film;
  #chances;
  #commentary;
  #cheers;
  #study;
  #link;

  /** @param {Table} table */
  constructor(table) {
    const { game, latest } = table;
    this.#table = table;
    this.#film = new Film(game.id, () => this.#grow());
    this.#chances = new Chances(game.id);
    this.#commentary = new Commentary({ ...game, frame: latest }, (line) =>
      this.#gauge.say(table.live ? line : ""),
    );
    this.#cheers = new Cheers(game.id, game.player);
    find("#cheers").append(this.#cheers.element);
    this.#study = new StudyPanel(table, {
      changed: () => {
        this.#rethread();
        this.#openLine();
      },
      seek: (seq) => this.#seek(seq),
      playOut: async (finding) => {
        await this.#takeLine(finding, finding.seq ?? 0);
        this.#transport.play();
      },
      line: () => this.#detour?.name,
    });
    if (latest.status === "playing" || !latest.board) {
      this.#link = follow(game, {
        onFrame: (frame) => this.#receive(frame),
        onRemark: (remark) => this.#commentary.remark(remark),
        onCheers: (counts) => this.#cheers.show(counts),
        onChance: (chance) => {
          this.#chances.hear(chance);
          this.#commentary.chance(chance.percent);
          this.#chart();
        },
      });
    }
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

  /** Opens the study panel, at the first thing that it finds. */
  review() {
    this.#onceLoaded(() => {
      this.#study.begin(this.#film.frames);
      this.#study.open();
    });
  }

  #listen() {
    const { game } = this.#table;
    addEventListener("hashchange", () => this.#openAddress());
    addEventListener("preferences", () => this.#rethread());
    find("#ending").addEventListener("close", () => this.#enquire());
    find("#live").addEventListener("click", () => this.#goLive());
    find("#replay").addEventListener("click", () => this.replay());
    onPress(find("#fork"), () => openGame(`/games/${game.id}/forks`, this.#forkOnShow()));
    onPress(find("#copy-link"), () => {
      flush();
      return share(siteLink(location.pathname + location.hash));
    });
    onPress(find("#copy-embed"), () => {
      const size = 'width="720" height="600" title="A game of Rank and File"';
      return copy(`<iframe src="${siteLink(gameEmbedPath(game.id))}" ${size}></iframe>`);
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
    this.#commentary.frame(frame);
    if (frame.board && frame.status !== "playing") {
      this.#link?.close();
      this.#commentary.close();
      // A page does without them if it cannot have them.
      get(`/games/${table.game.id}/cheers`).then(
        ({ cheers }) => this.#cheers.show(cheers),
        () => {},
      );
    } else this.#cheers.allow(Boolean(frame.board) && table.game.player.id !== currentViewer());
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
    this.#enquire();
    this.#whenLoaded?.();
    this.#whenLoaded = null;
  }

  /** Asks what the server has to work out, though not for a player who may go straight on. */
  #enquire() {
    if (!this.#loaded || find("#ending", HTMLDialogElement).open) return;
    const { status } = this.#table.latest;
    if (status !== "playing") this.#study.begin(this.#film.frames);
    if (status === this.#chancesFor) return;
    this.#chancesFor = status;
    this.#chances.load().then(() => this.#chart());
  }

  /** The game as it was played, or as it would have gone on the line. */
  get #frames() {
    return this.#detour?.frames ?? this.#film.frames;
  }

  /** Whether this event is on a line that was not played. @param {number} seq */
  #unplayed(seq) {
    return this.#detour !== null && seq > this.#detour.branch;
  }

  /** Makes the reel afresh, leaving the board as it is. */
  #rethread() {
    const frames = this.#frames;
    if (!frames.length) return;
    const standing = withoutUndone(frames);
    const reel = preferences.hideUndone ? standing : [...frames];
    const stands = new Set(standing);
    this.#reel = reel;
    const index = this.#indexOf(this.#table.shown.seq);
    const moved = index !== this.#transport.index;
    this.#transport.load(reel.map(playedMs), index);
    this.#list.load(
      reel,
      (frame) =>
        (stands.has(frame) || frame.action === "undo" ? "" : "undone ") +
        (this.#unplayed(frame.seq) ? "winning" : this.#study.kindOf(frame.seq)),
    );
    if (moved || this.#table.live) this.#list.select(index);
    this.#chart();
  }

  #chart() {
    this.#showChance();
    const [reel, detour] = [this.#reel, this.#detour];
    if (!reel.length) return;
    const marks = detour
      ? { pins: [{ kind: "winnable", at: this.#indexOf(detour.branch) }] }
      : {
          chances: [this.#chances.along(reel.map(({ seq }) => seq))],
          ...this.#study.marks((seq) => this.#indexOf(seq)),
        };
    drawTimeline([reel.map((frame) => frame.progress.home)], {
      undos: reel.flatMap((frame, at) => (frame.action === "undo" ? [at] : [])),
      ...marks,
    });
  }

  #showChance() {
    const { seq, board } = this.#table.shown;
    this.#gauge.show(board && !this.#unplayed(seq) ? this.#chances.swing(seq) : null);
  }

  /** The place on the reel of this event, or of the nearest one before it. @param {number} seq */
  #indexOf(seq) {
    return Math.max(
      0,
      this.#reel.findLastIndex((frame) => frame.seq <= seq),
    );
  }

  /** @param {number} seq @param {import("./detour.js").Detour | null} [detour] */
  #seek(seq, detour = null) {
    if (detour !== this.#detour) {
      this.#detour = detour;
      this.#rethread();
    }
    const index = this.#indexOf(seq);
    this.#transport.seek(index);
    // A hidden undone move is on no stop of the reel, but can still be linked to.
    const frame = this.#frames[seq];
    if (frame && frame !== this.#reel[index]) this.#show(frame, false);
  }

  #openAddress() {
    const seq = seqInAddress();
    if (seq === null) this.#openLine();
    else this.#onceLoaded(() => this.#seek(seq));
  }

  /** Goes to the line that the address names, once the study panel has it. */
  #openLine() {
    const place = lineInAddress();
    const finding = this.#study.findings.find(({ name }) => name === place?.name);
    if (!place || !finding?.line.length || this.#transport.playing) return;
    this.#takeLine(finding, place.seq).catch((error) => toast(error.message));
  }

  /** @param {Finding} finding @param {number} seq */
  async #takeLine(finding, seq) {
    const taken = this.#detour?.name === finding.name;
    this.#seek(
      seq,
      taken
        ? this.#detour
        : await detourOf(this.#film.frames, finding, !document.querySelector("#review-later")),
    );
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
    this.#gauge.say("");
    putInAddress(this.#unplayed(frame.seq) ? `${frame.seq}-${this.#detour?.name}` : frame.seq);
    this.#showState();
  }

  #goLive() {
    this.#transport.pause();
    this.#table.live = true;
    this.#table.show(this.#table.latest, { animate: false });
    putInAddress(null);
    find("#scrubber").removeAttribute("aria-valuetext");
    this.#rethread();
    this.#showState();
  }

  /** An event of the real game, and any moves that lead from it to the position on show. */
  #forkOnShow() {
    const { shown } = this.#table;
    const seq = shown.board ? lastPlayable(shown) : 0;
    const branch = Math.min(seq, this.#detour?.branch ?? seq);
    const moves = this.#frames.slice(branch + 1, seq + 1).map(({ action }) => action);
    return { seq: branch, moves };
  }

  #showMoves() {
    const { seq } = this.#table.shown;
    const frames = this.#frames.slice(0, seq + 1);
    if (frames.length > seq) this.#table.showMoves(new Line(frames.map(({ action }) => action)));
  }

  #showState() {
    this.#showMoves();
    this.#showChance();
    this.#study.draw();
    const { latest, shown, live } = this.#table;
    const ended = latest.status !== "playing";
    find("#game").classList.toggle("under-veil", !latest.board);
    find("#spread-waste").hidden = !latest.board;
    find("#veil-notice").hidden = Boolean(latest.board);
    find("#live").hidden = ended;
    find("#on-line").hidden = !this.#detour;
    const line = this.#detour?.name === VERDICT ? "winning line" : "better way";
    setText(find("#on-line"), `The ${line}, which was not played`);
    find("#live").setAttribute("aria-pressed", String(live));
    find("#afterwards").hidden = !ended || !latest.board;
    find("#fork", HTMLButtonElement).disabled = shown.progress.home === 104;
    find("#outcome").hidden = !latest.board || shown.status === "playing";
    const outcome = `${OUTCOMES[latest.status]} ${latest.status === "won" ? "in" : "after"} ${clockText(playedMs(latest))}`;
    find("#outcome-words").textContent = outcome;
    setText(find("#veil-outcome"), ended ? `This game has ended. ${outcome}.` : "");
  }
}
