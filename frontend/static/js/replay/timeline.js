/** The chart behind the scrubber: cards home, with marks for undos and the review's verdict. */

import { find, makeSvg } from "../page/dom.js";

const HEIGHT = 120;
const FLOOR = 110;

/**
 * @param {number[][]} series Cards home at each stop, for one game or two.
 * @param {{undos?: number[], spans?: {kind: string, from: number, to: number}[],
 *   pins?: {kind: string, at: number}[]}} marks Placed by the index of a stop.
 */
export function drawTimeline(series, { undos = [], spans = [], pins = [] }) {
  const last = Math.max(1, series[0].length - 1);
  // A game that got nowhere near the end still shows its shape.
  const most = Math.max(26, ...series.flat());
  const lines = series.map((homes, index) => {
    const steps = homes.map((home, at) =>
      at && home === homes[at - 1] ? "" : `H${at}V${(FLOOR - (home / most) * 100).toFixed(1)}`,
    );
    return makeSvg("path", {
      class: `series-${index}`,
      d: `M-9 ${HEIGHT * 2}V${FLOOR}${steps.join("")}H${last * 2}V${HEIGHT * 2}`,
    });
  });
  const chart = find("#chart", SVGSVGElement);
  chart.setAttribute("viewBox", `0 0 ${last} ${HEIGHT}`);
  chart.replaceChildren(
    ...lines,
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
  );
}
