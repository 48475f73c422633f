/** Asking the coach and the review about an ended game, and what they have said so far. */

import { counted } from "../board/cards.js";
import { biggestFirst, losingMove, ofMistake, ofReview } from "./findings.js";
import { worked } from "./waiting.js";

/** @import { Analysis, OpenFrame, Review } from "../shapes.js" */

export class Inquiry {
  /** @type {Review | null} */
  review = null;
  /** @type {Analysis | null} */
  analysis = null;
  /** Why the last request failed. */
  fault = "";
  progress = 0;
  #ahead = 0;
  /** @type {Set<string>} */
  #asking = new Set();
  #onChange;

  /** @param {OpenFrame[]} frames @param {() => void} onChange */
  constructor(frames, onChange) {
    this.frames = frames;
    this.last = frames[frames.length - 1];
    this.#onChange = onChange;
    // The review now has its winning line.
    addEventListener("race-closed", () => {
      if (!this.review) return onChange();
      this.review = null;
      this.ask();
    });
  }

  get working() {
    return this.#asking.size > 0;
  }

  get findings() {
    const { review, analysis } = this;
    const mistakes = (analysis?.mistakes ?? []).map(ofMistake);
    if (!review) return mistakes;
    const verdict = ofReview(review, analysis, this.frames);
    return biggestFirst(mistakes, verdict, losingMove(review), analysis?.sound ?? []);
  }

  /** What the findings leave unsaid. */
  get status() {
    if (this.fault) return this.fault;
    if (this.analysis) return this.analysis.mistakes.length ? "" : "No mistake stands out.";
    if (this.#ahead) return `The coach has ${counted(this.#ahead, "game")} to see first…`;
    return this.working ? "The coach is looking for mistakes…" : "";
  }

  /** Asks for whatever is still missing. */
  ask() {
    this.fault = "";
    this.#fetch("analysis");
    if (this.last.status !== "won") this.#fetch("review");
    this.#onChange();
  }

  /** @param {"analysis" | "review"} part */
  async #fetch(part) {
    if (this[part] || this.#asking.has(part)) return;
    this.#asking.add(part);
    try {
      this[part] = await worked(`/games/${this.last.game}/${part}`, ({ progress, ahead = 0 }) => {
        if (part === "review" || progress === undefined) return;
        [this.progress, this.#ahead] = [progress, ahead];
        this.#onChange();
      });
    } catch (error) {
      this.fault = error instanceof Error ? error.message : String(error);
    }
    this.#asking.delete(part);
    this.#onChange();
  }
}
