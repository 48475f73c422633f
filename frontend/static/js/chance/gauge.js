/** The win chance on a game's page: the bar beside the board, and the line under it. */

import { find, setText } from "../page/dom.js";
import { ChanceBar, swingParts } from "./bar.js";

export class Gauge {
  #bar = new ChanceBar();

  constructor() {
    find(".stage").append(this.#bar.element);
  }

  /** @param {import("./chances.js").Swing | null} swing */
  show(swing) {
    this.#bar.show(swing?.percent ?? null);
    find("#chance").hidden = !swing;
    setText(find("#chance-percent"), swing ? `${swing.percent}% to win` : "");
    find("#chance-swing").replaceChildren(...swingParts(swing));
  }

  /** @param {string} line */
  say(line) {
    setText(find("#commentary"), line);
  }
}
