/** Draws the pictures on the "How to play" page with the table's own cards. */

import { BoardView } from "../board/board.js";
import { looseCard } from "../board/sprite.js";
import { openGame } from "../net/api.js";
import { find, make } from "../page/dom.js";
import { onPress } from "../page/toast.js";

/** @param {string} written Cards separated by spaces, or "-" for none. */
function pile(written) {
  const cards = written === "-" ? [] : written.split(" ");
  const drawn = cards.map((card) => {
    const element = looseCard(card.replace(/[*?]/, ""), "full");
    element.classList.toggle("selected", card.startsWith("*"));
    return element;
  });
  return make("div", { class: "figure-pile" }, ...drawn);
}

for (const figure of document.querySelectorAll("[data-piles]")) {
  const parts = figure.getAttribute("data-piles")?.split(/ (>) | \| /) ?? [];
  const arrow = () => make("span", { "data-icon": "forward" });
  figure.append(...parts.filter(Boolean).map((part) => (part === ">" ? arrow() : pile(part))));
}

const runs = ["KS QH JC", "7D", "9C 8H 7S 6D", "QD", "4S 3H", "TC", "5H", "JD TS 9H", "6C", "KH"];
const down = [2, 3, 3, 1, 3, 3, 0, 2, 3, 3];
new BoardView(find("#sample")).show({
  seq: 0,
  progress: { home: 4, stock: 56 },
  board: {
    columns: runs.map((run, index) => ({ down: down[index], up: run.split(" ") })),
    waste: ["8C", "QS", "4D"],
    foundations: { C: [1, 0], D: [0, 0], H: [2, 0], S: [1, 0] },
  },
});

onPress(find("#try"), () => openGame("/games", { grade: "easy" }));
