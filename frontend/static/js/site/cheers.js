/** A game's cheers: a button for each kind, with how many it has had. */

import { post } from "../net/api.js";
import { make, reducedMotion, setText } from "../page/dom.js";
import { onPress } from "../page/toast.js";
import { nameText } from "../race/words.js";

const KINDS = {
  applause: ["👏", "Applaud"],
  fire: ["🔥", "On fire"],
  wow: ["😮", "Wow"],
  heart: ["💚", "Rooting for you"],
};

export class Cheers {
  element = make("div", { class: "cheers", role: "group" });
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  #open = false;

  /** @param {string} gameId @param {import("../shapes.js").Player} player */
  constructor(gameId, player) {
    this.element.setAttribute("aria-label", `Cheers for ${nameText(player)}`);
    for (const [cheer, [picture, title]] of Object.entries(KINDS)) {
      const face = make("span", { role: "img", "aria-label": title }, picture);
      const button = make(
        "button",
        { class: "cheer", title },
        face,
        make("b", { class: "number" }),
      );
      onPress(button, async () =>
        this.show((await post(`/games/${gameId}/cheers`, { cheer })).cheers),
      );
      this.#buttons.set(cheer, button);
    }
    this.element.append(...this.#buttons.values());
    this.allow(false);
  }

  /** While none can be sent, only the kinds that it has had are shown. @param {boolean} open */
  allow(open) {
    this.#open = open;
    this.show({});
  }

  /** @param {Record<string, number>} counts */
  show(counts) {
    for (const [cheer, button] of this.#buttons) {
      const [face, figure] = button.children;
      if (counts[cheer] > Number(figure.textContent)) {
        setText(figure, String(counts[cheer]));
        if (!reducedMotion.matches) face.animate({ scale: [1, 1.7, 1] }, 450);
      }
      button.disabled = !this.#open;
      button.hidden = !this.#open && !figure.textContent;
    }
    this.element.hidden = [...this.#buttons.values()].every((button) => button.hidden);
  }
}
