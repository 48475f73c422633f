/** The study panel beside an ended game: one finding at a time, and the ways to explore it. */

import { openGame } from "../net/api.js";
import { find, make, setText } from "../page/dom.js";
import { keepingFocus } from "../page/focus.js";
import { onPress } from "../page/toast.js";
import { Arrows } from "./arrows.js";
import { losingMove, marksOf } from "./findings.js";
import { Inquiry } from "./inquiry.js";

/**
 * @import { OpenFrame } from "../shapes.js"
 * @import { Table } from "../table/table.js"
 * @import { Finding } from "./findings.js"
 * @typedef {object} Replay What the panel needs of the replay that it stands beside.
 * @property {() => void} changed A finding has arrived.
 * @property {(seq: number) => void} seek Goes to a position of the game as it was played.
 * @property {(finding: Finding) => Promise<void>} playOut
 * @property {() => string | undefined} line The name of the finding whose line is on show.
 */

export class StudyPanel {
  /** @type {Inquiry | null} */
  #inquiry = null;
  /** @type {Finding[]} */
  findings = [];
  /** The name of the finding that the viewer went to. Until then, the first is on show. */
  #chosen = "";
  /** Set while the viewer waits to be taken to the first finding, from this position. @type {number | null} */
  #waitingAt = null;
  #table;
  #replay;
  #arrows;

  /** @param {Table} table @param {Replay} replay */
  constructor(table, replay) {
    this.#table = table;
    this.#replay = replay;
    this.#arrows = new Arrows(table.view);
    find("#review-ask").addEventListener("click", () => this.#inquiry?.ask());
    find("#review-position").addEventListener("click", () => this.#go(this.#finding));
    find("#review-close").addEventListener("click", () => {
      this.#unfold(false);
      find("#review").focus({ preventScroll: true });
    });
    onPress(find("#review-line"), () => replay.playOut(this.#finding));
    onPress(find("#review-again"), () =>
      openGame(`/games/${table.game.id}/forks`, { seq: this.#finding.seq }, "#again"),
    );
  }

  get #finding() {
    return this.findings.find(({ name }) => name === this.#chosen) ?? this.findings[0];
  }

  /** @param {OpenFrame[]} frames Those of a game that has ended. */
  begin(frames) {
    if (this.#inquiry) return;
    this.#inquiry = new Inquiry(frames, () => this.#update());
    const panel = find("#review");
    panel.hidden = false;
    // The coach's work is dear, and most who replay a win do not want it.
    if (this.#inquiry.last.status !== "won" || "analysed" in panel.dataset) this.#inquiry.ask();
    else this.draw();
  }

  /** Brings the panel into sight, and the board to the first finding once that is known. */
  open() {
    this.#waitingAt = this.#table.shown.seq;
    this.#unfold(true);
    find("#review").focus({ preventScroll: true });
    this.#inquiry?.ask();
  }

  /** A class for the move list. @param {number} seq */
  kindOf(seq) {
    const review = this.#inquiry?.review;
    const named = this.findings.some(({ mistake }) => mistake?.seq === seq);
    return named || (review && seq === losingMove(review)) ? "losing" : "";
  }

  /** Marks for the timeline. @param {(seq: number) => number} place */
  marks(place) {
    const inquiry = this.#inquiry;
    return {
      ...(inquiry?.review && marksOf(inquiry.review, inquiry.last, place)),
      mistakes: this.findings.flatMap(({ mistake }) => (mistake ? [place(mistake.seq - 1)] : [])),
    };
  }

  /** Brings the panel and the arrows up to the position on show. */
  draw() {
    const inquiry = this.#inquiry;
    if (!inquiry) return;
    const [{ seq }, line] = [this.#table.shown, this.#replay.line()];
    if (seq !== this.#waitingAt) this.#waitingAt = null;
    if (line) this.#chosen = line;
    else if (this.#finding?.seq !== seq) this.#chosen = this.#mistakeOnShow()?.name ?? this.#chosen;

    const finding = /** @type {Finding | undefined} */ (this.#finding);
    const there = !line && finding?.seq === seq;
    const mistake = finding?.mistake;
    const blank = inquiry.working ? "Studying the game…" : "Study this game";
    const clean = inquiry.analysis && !inquiry.working ? "Well played" : blank;
    setText(find("#review-headline"), finding?.headline ?? clean);
    setText(find("#review-detail"), finding?.detail ?? "");
    setText(find("#review-status"), inquiry.status);
    setText(find("#review-ask"), inquiry.fault ? "Ask again" : "Ask the coach");
    setText(find("#review-line"), mistake ? "Play it out" : "Winning line");
    setText(find("#review-position"), line ? "Back to the game" : "Show me");
    find("#review-progress", HTMLProgressElement).value = inquiry.progress;
    const shown = {
      progress: inquiry.working && !inquiry.analysis,
      ask: inquiry.fault || !(inquiry.working || inquiry.analysis),
      position: finding,
      again: mistake && !("sealed" in find("#review").dataset),
      line: !line && finding && finding.line.length > (mistake ? 1 : 0),
      key: there && mistake,
      hindsight: finding && !mistake,
    };
    const [panel, focused] = [find("#review"), document.activeElement];
    for (const [part, wanted] of Object.entries(shown)) find(`#review-${part}`).hidden = !wanted;
    panel.classList.toggle("there", there || (finding?.seq ?? null) === null);
    // A button that has done its job goes, and would take the keyboard's place with it.
    if (focused && panel.contains(focused) && !focused.getClientRects().length) {
      panel.focus({ preventScroll: true });
    }
    for (const tab of find("#review-tabs").children) {
      tab.setAttribute("aria-pressed", String(tab.getAttribute("name") === finding?.name));
    }
    this.#arrows.show(
      there && mistake ? { played: mistake.played, better: mistake.better[0] } : {},
    );
  }

  #mistakeOnShow() {
    return this.findings.find(({ mistake, seq }) => mistake && seq === this.#table.shown.seq);
  }

  #update() {
    const inquiry = this.#inquiry;
    if (!inquiry) return;
    const had = this.findings;
    this.findings = inquiry.findings;
    if (this.findings.length !== had.length) {
      const tabs = this.findings.map((finding) => {
        const tab = make("button", { class: "button small", name: finding.name }, finding.label);
        tab.addEventListener("click", () => this.#go(finding));
        return tab;
      });
      keepingFocus(() => find("#review-tabs").replaceChildren(...(tabs.length > 1 ? tabs : [])));
      // As after a link to a mistake.
      if (this.#mistakeOnShow() && !had.some(({ mistake }) => mistake)) this.#unfold(true);
      this.#replay.changed();
    }
    if (this.#waitingAt !== null && !inquiry.working && this.#finding) this.#go(this.#finding);
    this.draw();
  }

  /** @param {Finding} finding */
  #go({ name, seq }) {
    this.#chosen = name;
    this.#waitingAt = null;
    this.#unfold(true);
    if (seq !== null) this.#replay.seek(seq);
    this.draw();
  }

  /** A small screen has room for the whole panel or for the replay's controls. @param {boolean} open */
  #unfold(open) {
    find("#game").classList.toggle("studying", open);
    if (open) scrollTo({ top: 0 });
  }
}
