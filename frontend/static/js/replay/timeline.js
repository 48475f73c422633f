/** The chart behind the scrubber: the win chance or else cards home, and marks along the way. */

import { find, make, makeSvg } from "../page/dom.js";

/** @import { Swing } from "../chance/chances.js" */

const HEIGHT = 120;
const FLOOR = 110;
/** A smaller part of a swing is not picked out, in points. */
const NOTABLE = 4;

/** @param {number} percent */
const level = (percent) => (FLOOR - Math.max(0, Math.min(100, percent))).toFixed(1);

/** @param {number[]} percents @param {string} kind */
function stairs(percents, kind) {
  const steps = percents.map((percent, at) =>
    at && percent === percents[at - 1] ? "" : `H${at}V${level(percent)}`,
  );
  const d = `M-9 ${HEIGHT * 2}V${FLOOR}${steps.join("")}H${percents.length * 2}V${HEIGHT * 2}`;
  return makeSvg("path", { class: kind, d });
}

/** Each step of the line in two parts: the player's, and then the card's. @param {(Swing | null)[]} swings */
function risers(swings) {
  const paths = { own: "", luck: "" };
  swings.forEach((swing, at) => {
    if (!swing) return;
    const { percent, own, luck } = swing;
    const between = level(percent - luck);
    if (Math.abs(own) >= NOTABLE) paths.own += `M${at} ${level(percent - luck - own)}V${between}`;
    if (Math.abs(luck) >= NOTABLE) paths.luck += `M${at} ${between}V${level(percent)}`;
  });
  return Object.entries(paths).map(([kind, d]) => makeSvg("path", { class: `riser ${kind}`, d }));
}

/**
 * @param {number[][]} homes Cards home at each stop, for one game or two.
 * @param {{chances?: (Swing | null)[][], undos?: number[], mistakes?: number[], names?: string[],
 *   spans?: {kind: string, from: number, to: number}[], pins?: {kind: string, at: number}[]}} marks
 *   Placed by the index of a stop. The games' `chances` are drawn if each has some.
 */
export function drawTimeline(homes, marks) {
  const { chances = [], undos = [], mistakes = [], spans = [], pins = [] } = marks;
  const last = Math.max(1, homes[0].length - 1);
  // A game that got nowhere near the end still shows its shape.
  const most = Math.max(26, ...homes.flat());
  const shares = homes.map((each) => each.map((home) => (100 * home) / most));
  const known = chances.length > 0 && chances.every((swings) => swings[0]);
  const series = known ? chances.map((swings) => swings.map((it) => it?.percent ?? 0)) : shares;
  const chart = find("#chart", SVGSVGElement);
  chart.setAttribute("viewBox", `0 0 ${last} ${HEIGHT}`);
  chart.setAttribute("aria-label", `${known ? "Win chance" : "Cards home"} through the game`);
  const key = (marks.names ?? []).map((name, at) => make("bdi", { class: `key-${at}` }, name));
  find("#chart-title").replaceChildren(known ? "Win chance" : "Cards home", ...key);
  chart.replaceChildren(
    ...series.map((percents, index) => stairs(percents, `series-${index}`)),
    ...(known ? chances.flatMap(risers) : []),
    ...spans.map(({ kind, from, to }) =>
      makeSvg("rect", {
        class: kind,
        x: from,
        width: Math.max(0, to - from),
        y: FLOOR + 2,
        height: 8,
      }),
    ),
    makeSvg("path", { class: "undos", d: undos.map((at) => `M${at} 0v22`).join("") }),
    ...pins.map(({ kind, at }) =>
      makeSvg("path", { class: `pin ${kind}`, d: `M${at} 0v${HEIGHT}` }),
    ),
    ...mistakes.map((at) => makeSvg("path", { class: "mistake", d: `M${at} ${FLOOR - 8}v0.1` })),
  );
}
