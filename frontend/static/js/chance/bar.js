/** The win chance as a bar, and a swing of it in words. */

import { make } from "../page/dom.js";

/** @import { Swing } from "./chances.js" */

export class ChanceBar {
  element = make("span", { class: "chance-bar", role: "meter", "aria-label": "Win chance" });

  constructor() {
    this.show(null);
  }

  /** @param {number | null} percent Null for none. */
  show(percent) {
    this.element.hidden = percent === null;
    this.element.setAttribute("aria-valuenow", String(percent ?? 0));
    this.element.style.setProperty("--chance", `${percent ?? 0}%`);
  }
}

/** The parts of a swing, in the colours that the timeline gives them. @param {Swing | null} swing */
export function swingParts(swing) {
  /** @type {[string, string, number | undefined][]} */
  const parts = [
    ["own", "Play", swing?.own],
    ["luck", "Luck", swing?.luck],
  ];
  return parts.flatMap(([kind, label, by]) =>
    by
      ? [make("span", { class: `swing ${kind}` }, `${label} ${by > 0 ? "+" : "−"}${Math.abs(by)}`)]
      : [],
  );
}
