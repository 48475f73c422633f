/** The replay's controls: play, pause, speed, step and scrub, along any list of timed stops. */

import { find } from "../page/dom.js";
import { onKey } from "../page/keys.js";
import { prefer, preferences } from "../page/preferences.js";

/** On the game's clock: a longer think is cut to this, and a quicker move is given this long. */
const LONGEST_GAP_MS = 3000;
const SHORTEST_GAP_MS = 120;

export class Transport {
  index = 0;
  /** The game's clock at each stop. @type {number[]} */
  #times = [];
  #animation = 0;
  #onSeek;
  #slider = find("#scrubber", HTMLInputElement);
  #speed = find("#speed", HTMLSelectElement);

  /** @param {(index: number, animate: boolean) => void} onSeek Told of each stop that the viewer goes to. */
  constructor(onSeek) {
    this.#onSeek = onSeek;
    /** @type {Record<string, () => number>} */
    const jumps = {
      Home: () => 0,
      End: () => this.#last,
      ArrowLeft: () => this.index - 1,
      ArrowRight: () => this.index + 1,
      ArrowUp: () => this.index - 10,
      ArrowDown: () => this.index + 10,
    };
    for (const button of document.querySelectorAll("[data-jump]")) {
      const jump = jumps[button.getAttribute("data-jump") ?? ""];
      button.addEventListener("click", () => this.seek(jump()));
    }
    this.#slider.addEventListener("input", () => this.seek(this.#slider.valueAsNumber));
    find("#play").addEventListener("click", () => this.#toggle());
    this.#speed.value = String(preferences.speed);
    this.#speed.addEventListener("change", () => prefer({ speed: Number(this.#speed.value) }));

    keepKeysAfterClicks([" ", ...Object.keys(jumps)]);
    onKey((key) => {
      if (!this.#times.length) return false;
      const focused = document.activeElement;
      if (key in jumps && !focused?.matches("[type=radio]")) this.seek(jumps[key]());
      else if (/^\d$/.test(key)) this.seek(Math.round((this.#last * Number(key)) / 10));
      else if (key === "+" || key === "=" || key === "-") this.#changeSpeed(key === "-" ? -1 : 1);
      else if (key === " " && !focused?.matches("button, summary, input:not(#scrubber)"))
        this.#toggle();
      else return false;
      return true;
    });
  }

  get #last() {
    return this.#times.length - 1;
  }

  /** Changes the stops, and the place among them, without calling back. @param {number[]} times @param {number} index */
  load(times, index) {
    this.#times = times;
    this.index = index;
    this.#slider.max = String(Math.max(0, this.#last));
    this.#slider.value = String(index);
    find("#transport", HTMLFieldSetElement).disabled = !times.length;
  }

  /** @param {number} index */
  seek(index) {
    this.pause();
    const within = Math.max(0, Math.min(this.#last, index));
    this.#go(within, Math.abs(within - this.index) === 1);
  }

  play() {
    if (this.index >= this.#last) this.seek(0);
    this.pause();
    this.#showPlaying(true);
    let then = performance.now();
    let credit = 0;
    const tick = () => {
      const now = performance.now();
      // A hidden tab gets no ticks, and must not race to catch up afterwards.
      credit += Math.min(now - then, 250) * preferences.speed;
      then = now;
      let { index } = this;
      while (index < this.#last && credit >= this.#gap(index)) credit -= this.#gap(index++);
      this.#animation = requestAnimationFrame(tick);
      if (index !== this.index) this.#go(index, true);
      if (index >= this.#last) this.pause();
    };
    tick();
  }

  pause() {
    cancelAnimationFrame(this.#animation);
    this.#animation = 0;
    this.#showPlaying(false);
  }

  get playing() {
    return this.#animation !== 0;
  }

  #toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  /** @param {number} index */
  #gap(index) {
    const gap = this.#times[index + 1] - this.#times[index];
    // A record without times has every move at nought.
    if (!this.#times[this.#last]) return LONGEST_GAP_MS / 3;
    return Math.max(SHORTEST_GAP_MS, Math.min(LONGEST_GAP_MS, gap));
  }

  /** @param {number} index @param {boolean} animate */
  #go(index, animate) {
    this.index = index;
    this.#slider.value = String(index);
    this.#onSeek(index, animate);
  }

  /** @param {number} by */
  #changeSpeed(by) {
    const option = this.#speed.options[this.#speed.selectedIndex + by];
    if (!option) return;
    option.selected = true;
    prefer({ speed: Number(option.value) });
  }

  /** @param {boolean} playing */
  #showPlaying(playing) {
    find("#play").dataset.icon = playing ? "pause" : "play";
    find("#play").setAttribute("aria-label", playing ? "Pause" : "Play");
  }
}

/** A control that was clicked gives these keys back. One that was tabbed to keeps them. @param {string[]} keys */
function keepKeysAfterClicks(keys) {
  let clicked = false;
  /** @param {KeyboardEvent} event */
  function release({ key, target }) {
    if (key === "Tab") clicked = false;
    const control = target instanceof HTMLElement && !target.closest("dialog") ? target : null;
    if (clicked && keys.includes(key)) control?.blur();
  }
  addEventListener("pointerdown", () => (clicked = true), { capture: true });
  addEventListener("keydown", release, { capture: true });
}
