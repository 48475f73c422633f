/** A chart of cards home or of odds over time, for the leaders, the house bot and the viewer. */

import { make, makeSvg } from "../page/dom.js";
import { clockText } from "../page/time.js";
import { spanOf } from "./track.js";
import { DECK, nameText } from "./words.js";

/** @typedef {Pick<import("./shapes.js").Track, "player" | "points" | "elapsed_ms">} Track */

const LEADERS = 5;
const HEIGHT = 250;
const [LEFT, RIGHT, TOP, BOTTOM] = [38, 12, 10, 24];
const TICK_SECONDS = [1, 5, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 14400, 86400];

const HOME = {
  top: DECK,
  unit: "",
  label: "Cards home over time. The standings give each player’s final figures.",
};

export class Chart {
  /** @type {{track: Track, tone: string}[]} */
  #lines = [];

  #cursor = makeSvg("path", { class: "cursor" });
  #x = (/** @type {number} */ ms) => ms;
  #cursorMs = -1;

  /** @param {HTMLElement} element @param {typeof HOME} [scale] */
  constructor(element, scale = HOME) {
    this.scale = scale;
    this.element = element;
    let width = 0;
    new ResizeObserver(() => {
      if (width !== element.clientWidth) requestAnimationFrame(() => this.#draw());
      width = element.clientWidth;
    }).observe(element);
  }

  /** @param {Track[]} tracks Best first. @param {string | undefined} viewer */
  show(tracks, viewer) {
    const others = tracks.filter(({ player }) => !player.bot && player.id !== viewer);
    const bot = tracks.find(({ player }) => player.bot);
    const own = tracks.find(({ player }) => player.id === viewer);
    this.#lines = others.slice(0, LEADERS).map((track, at) => ({ track, tone: `line-${at}` }));
    if (bot) this.#lines.push({ track: bot, tone: "line-bot" });
    if (own) this.#lines.push({ track: own, tone: "line-you" });
    this.#draw();
  }

  /** Marks a reading of the clock. @param {number} ms */
  point(ms) {
    this.#cursorMs = ms;
    const x = Math.min(this.#x(ms), this.element.clientWidth - RIGHT);
    this.#cursor.setAttribute("d", ms < 0 ? "" : `M${x} ${TOP}V${HEIGHT - BOTTOM}`);
  }

  #draw() {
    const { top, unit, label } = this.scale;
    const width = this.element.clientWidth;
    if (!width) return;
    // Up to the last card home: a game left to time out would squash the rest against the axis.
    const lasts = this.#lines.map(({ track }) => track.points.at(-1)?.[0] ?? 0);
    const span = Math.max(10_000, spanOf(lasts)) * 1.03;
    const x = (/** @type {number} */ ms) => LEFT + (ms / span) * (width - LEFT - RIGHT);
    const y = (/** @type {number} */ home) => TOP + (1 - home / top) * (HEIGHT - TOP - BOTTOM);

    const svg = makeSvg("svg", {
      viewBox: `0 0 ${width} ${HEIGHT}`,
      role: "img",
      "aria-label": label,
    });
    for (let home = 0; home <= top; home += top / 4) {
      svg.append(
        makeSvg("path", { class: "rule", d: `M${LEFT} ${y(home)}H${width - RIGHT}` }),
        makeSvg("text", { x: LEFT - 6, y: y(home) + 4, "text-anchor": "end" }, home + unit),
      );
    }
    const step = 1000 * (TICK_SECONDS.find((s) => x(s * 1000) - LEFT > 60) ?? span / 1000);
    for (let ms = 0; x(ms) < width - 24; ms += step) {
      svg.append(
        makeSvg("text", { x: x(ms), y: HEIGHT - 6, "text-anchor": "middle" }, clockText(ms)),
      );
    }
    const legend = make("ul", { class: "legend" });
    for (const { track, tone } of this.#lines) {
      const points = track.points.filter(([ms]) => ms <= span);
      const steps = points.map(([ms, home]) => `H${x(ms).toFixed(1)}V${y(home).toFixed(1)}`);
      const [cx, cy] = [x(Math.min(span, track.elapsed_ms)), y(points.at(-1)?.[1] ?? 0)];
      const line = makeSvg("path", { d: `M${LEFT} ${y(0)}${steps.join("")}H${cx}` });
      const title = makeSvg("title", {}, nameText(track.player));
      svg.append(makeSvg("g", { class: tone }, title, line, makeSvg("circle", { cx, cy, r: 3.5 })));
      legend.append(
        make("li", { class: tone }, tone === "line-you" ? "You" : nameText(track.player)),
      );
    }
    this.#x = x;
    this.point(this.#cursorMs);
    svg.append(this.#cursor);
    this.element.replaceChildren(svg, legend);
  }
}
