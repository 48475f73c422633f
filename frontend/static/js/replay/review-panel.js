/** The review beside a replay: its verdict, its marks, and the detour along its winning line. */

import { find } from "../page/dom.js";
import { onPress } from "../page/toast.js";
import { lastPlayable } from "./film.js";
import { fetchReview, framesOfLine, losingMove, verdict } from "./review.js";

/** @import { OpenFrame, Review } from "../shapes.js" */

export class ReviewPanel {
  /** @type {Review | null} */
  #review = null;
  /** The winning line's frames, while it is on show. @type {OpenFrame[] | null} */
  #line = null;
  /** @type {OpenFrame[]} */
  #frames = [];
  #id;
  #viewer;

  /** @param {string} id @param {{changed: () => void, seek: (seq: number) => void, play: () => void}} viewer */
  constructor(id, viewer) {
    this.#id = id;
    this.#viewer = viewer;
    find("#review-retry").addEventListener("click", () => this.#load());
    find("#review-position").addEventListener("click", () => {
      this.leaveLine();
      viewer.seek(this.#branch);
    });
    onPress(find("#review-line"), async () => {
      this.#line = await framesOfLine(this.#frames[this.#branch], this.#review?.winning_line ?? []);
      this.#showLine();
      viewer.seek(this.#branch);
      viewer.play();
    });
  }

  /** The last event from which a win was found. */
  get #branch() {
    return this.#review?.winnable_until ?? 0;
  }

  /** Reviews the game if it has ended without a win. @param {OpenFrame[]} frames */
  begin(frames) {
    const { status } = frames[frames.length - 1];
    if (status === "playing" || status === "won" || this.#frames.length) return;
    this.#frames = frames;
    find("#review").hidden = false;
    this.#load();
  }

  leaveLine() {
    if (!this.#line) return;
    this.#line = null;
    this.#showLine();
  }

  /** The game as it was played, or as it would have gone on the line. @param {OpenFrame[]} frames */
  played(frames) {
    return this.#line ? [...frames.slice(0, this.#branch + 1), ...this.#line] : frames;
  }

  /** The real game's event for one on show. @param {number} seq */
  inGame(seq) {
    return this.#line ? Math.min(seq, this.#branch) : seq;
  }

  /** A class for the move list. @param {OpenFrame} frame */
  kindOf({ seq }) {
    if (this.#line) return seq > this.#branch ? "winning" : "";
    return this.#review && seq === losingMove(this.#review) ? "losing" : "";
  }

  /** Marks for the timeline. @param {(seq: number) => number} place @param {number} end */
  marks(place, end) {
    if (!this.#review) return {};
    const { winnable_until, lost_from } = this.#review;
    const toTheEnd = this.#branch >= lastPlayable(this.#frames[this.#frames.length - 1]);
    const won = toTheEnd && !this.#line ? end : place(this.#branch);
    if (this.#line)
      return {
        spans: [{ kind: "winnable", from: 0, to: end }],
        pins: [{ kind: "winnable", at: won }],
      };
    const lost = lost_from === null ? end : place(lost_from);
    const spans = [
      { kind: "winnable", from: 0, to: won },
      { kind: "unsettled", from: won, to: lost },
      { kind: "lost", from: lost, to: end },
    ];
    const pins = [];
    if (winnable_until !== null && !losingMove(this.#review))
      pins.push({ kind: "winnable", at: won });
    if (lost_from !== null) pins.push({ kind: "lost", at: lost });
    return { spans, pins };
  }

  async #load() {
    this.#say("Reviewing the game…", "Searching for the last position that could be won.");
    find("#review-retry").hidden = true;
    try {
      this.#review = await fetchReview(this.#id);
    } catch (error) {
      this.#say("No review yet", error instanceof Error ? error.message : "");
      find("#review-retry").hidden = false;
      return;
    }
    const [headline, detail] = verdict(this.#review, this.#frames);
    this.#say(headline, detail);
    find("#review-actions").hidden = !this.#review.winning_line?.length;
    this.#viewer.changed();
  }

  /** @param {string} headline @param {string} detail */
  #say(headline, detail) {
    find("#review-headline").textContent = headline;
    find("#review-detail").textContent = detail;
  }

  #showLine() {
    find("#on-line").hidden = !this.#line;
    find("#review-position").textContent = this.#line ? "Back to the game" : "Go there";
    this.#viewer.changed();
  }
}
