/** The field's win chance along the stock, with the viewer's over it. */

import { shortName } from "../board/cards.js";
import { make, makeSvg } from "../page/dom.js";

/** @import { Report, Spread } from "./main.js" */

const [HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [260, 38, 14, 22, 40];
const STOCK = 64;

/** @param {HTMLElement} element @param {Report} report */
export function drawChances(element, { chances, turning_point: point, you }) {
  const width = element.clientWidth;
  const x = (/** @type {number} */ stock) => LEFT + (1 - stock / STOCK) * (width - LEFT - RIGHT);
  const y = (/** @type {number} */ percent) => TOP + (1 - percent / 100) * (HEIGHT - TOP - BOTTOM);
  /** @param {Spread[]} spreads @param {keyof Spread} part */
  const through = (spreads, part) =>
    spreads.flatMap((it) => (it[part] === null ? [] : `${x(it.stock)} ${y(it[part])}`)).join("L");
  /** @param {string} tone @param {keyof Spread} part */
  const line = (tone, part) =>
    makeSvg("g", { class: tone }, makeSvg("path", { d: `M${through(chances, part)}` }));
  /** @param {number} left @param {number} top @param {string} words @param {Record<string, string>} [more] */
  const text = (left, top, words, more) =>
    makeSvg("text", { x: left, y: top, "text-anchor": "middle", ...more }, words);

  const [first, last] = [chances[0], chances[chances.length - 1]];
  const label = `The median win chance went from ${first.median}% to ${last.median}%.`;
  const viewBox = `0 0 ${width} ${HEIGHT}`;
  const svg = makeSvg("svg", { viewBox, role: "img", "aria-label": label });
  for (let quarter = 0; quarter <= 4; quarter++) {
    const [percent, stock] = [25 * quarter, (STOCK * quarter) / 4];
    svg.append(
      makeSvg("path", { class: "rule", d: `M${LEFT} ${y(percent)}H${width - RIGHT}` }),
      text(LEFT - 6, y(percent) + 4, `${percent}%`, { "text-anchor": "end" }),
      text(x(stock), y(0) + 16, String(stock)),
    );
  }
  const band = `M${through(chances, "high")}L${through(chances.toReversed(), "low")}Z`;
  svg.append(
    text(x(STOCK / 2), HEIGHT - 6, "Cards left in the stock"),
    makeSvg("path", { class: "band", d: band }),
    line("line-0", "median"),
    ...(you ? [line("line-you", "you")] : []),
  );
  if (point) {
    const left = x(STOCK - point.turn);
    svg.append(
      makeSvg("path", { class: "cursor", d: `M${left} ${TOP - 4}V${y(0)}` }),
      text(left, TOP - 9, shortName(point.card), { class: "turning" }),
    );
  }
  const keys = { ...(you && { "line-you": "You" }), "line-0": "Median", band: "Middle half" };
  const legend = Object.entries(keys).map(([tone, name]) => make("li", { class: tone }, name));
  element.replaceChildren(svg, make("ul", { class: "legend" }, ...legend));
}
