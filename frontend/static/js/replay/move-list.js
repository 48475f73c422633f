/** The list of moves in words. Only the rows in sight exist, so a long game costs no more. */

import { inWords } from "../board/moves.js";
import { find, make } from "../page/dom.js";
import { clockText, playedMs } from "../page/time.js";

/** @import { OpenFrame } from "../shapes.js" */

const ROW = 30;
const SPARE_ROWS = 6;

export class MoveList {
  #scroller = find("#moves");
  #list = find("#moves ol");
  /** @type {OpenFrame[]} */
  #reel = [];
  /** @type {(frame: OpenFrame) => string} */
  #kindOf = () => "";
  /** @type {Map<number, HTMLElement>} */
  #rows = new Map();
  #current = 0;
  #onChoose;

  /** @param {(index: number) => void} onChoose */
  constructor(onChoose) {
    this.#onChoose = onChoose;
    this.#scroller.addEventListener("scroll", () => this.#draw());
    new ResizeObserver(() => this.select(this.#current)).observe(this.#scroller);
  }

  /** @param {OpenFrame[]} reel @param {(frame: OpenFrame) => string} kindOf A class for its row. */
  load(reel, kindOf) {
    for (const [index, row] of this.#rows) {
      if (reel[index] === this.#reel[index]) row.className = kindOf(reel[index]);
      else this.#remove(index);
    }
    this.#reel = reel;
    this.#kindOf = kindOf;
    this.#list.style.height = `${reel.length * ROW}px`;
    this.#draw();
  }

  /** @param {number} index */
  select(index) {
    this.#current = index;
    const { scrollTop, clientHeight } = this.#scroller;
    const top = index * ROW;
    this.#scroller.scrollTop = Math.min(
      top - ROW,
      Math.max(scrollTop, top + 2 * ROW - clientHeight),
    );
    this.#draw();
  }

  #draw() {
    const { scrollTop, clientHeight } = this.#scroller;
    const first = Math.max(0, Math.floor(scrollTop / ROW) - SPARE_ROWS);
    const end = Math.min(this.#reel.length, (scrollTop + clientHeight) / ROW + SPARE_ROWS);
    for (const index of this.#rows.keys()) if (index < first || index >= end) this.#remove(index);
    for (let index = first; index < end; index++) {
      const row = this.#rows.get(index) ?? this.#add(index);
      row.setAttribute("aria-current", String(index === this.#current));
    }
  }

  /** @param {number} index */
  #add(index) {
    const frame = this.#reel[index];
    const words = inWords(frame, this.#reel[index - 1]).split(/(\w+[♥♦])/);
    const button = make(
      "button",
      { type: "button", tabindex: "-1" },
      make("span", { class: "seq" }, frame.seq ? String(frame.seq) : ""),
      make(
        "span",
        { class: "words" },
        ...words.map((part, at) => (at % 2 ? make("span", { class: "red" }, part) : part)),
      ),
      make("span", { class: "time" }, clockText(playedMs(frame))),
    );
    button.addEventListener("click", () => this.#onChoose(index));
    const row = make("li", { class: this.#kindOf(frame) }, button);
    row.style.top = `${index * ROW}px`;
    this.#list.insertBefore(
      row,
      this.#rows.get(index - 1)?.nextSibling ??
        (this.#rows.has(index - 1) ? null : this.#list.firstChild),
    );
    this.#rows.set(index, row);
    return row;
  }

  /** @param {number} index */
  #remove(index) {
    this.#rows.get(index)?.remove();
    this.#rows.delete(index);
  }
}
