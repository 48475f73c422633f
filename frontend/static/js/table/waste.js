/** The waste spread out so that every card can be read: in a dialog, and beside a large table. */

import { looseCard } from "../board/sprite.js";
import { make } from "../page/dom.js";

/** @type {string[]} */
let spread = [];

/** @param {string[]} waste */
export function spreadWaste(waste) {
  const changed = spread.findIndex((card, index) => card !== waste[index]);
  const kept = changed < 0 ? spread.length : changed;
  for (const list of document.querySelectorAll(".spread-waste")) {
    while (list.children.length > kept) list.lastElementChild?.remove();
    list.append(...waste.slice(kept).map((card) => make("li", {}, looseCard(card, "bold"))));
  }
  spread = waste;
}
