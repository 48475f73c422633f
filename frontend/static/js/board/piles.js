/** A frame's board as twenty piles of cards, each with a name for screen readers. */

import { COLUMNS, counted, RANKS, SUITS, spokenName, suitName, UNSEEN } from "./cards.js";

/** @import { Board } from "../shapes.js" */
/** @typedef {{cards: string[], down: number, name: string, label: string}} Contents */

/** The piles in the order that layouts and contents list them. */
export const PILES = [...COLUMNS, "s", "w", ..."^".repeat(8)];
export const FIRST_FOUNDATION = PILES.indexOf("^");

/** The same for every veiled game, so that it tells nothing. @type {Board} */
export const VEILED_BOARD = {
  columns: COLUMNS.map(() => ({ down: 4, up: [] })),
  waste: [],
  foundations: Object.fromEntries([...SUITS].map((suit) => [suit, [0, 0]])),
};

/** @param {number} count @returns {string[]} */
const faceDown = (count) => Array(count).fill(UNSEEN);

/** @param {Board} board @param {number} stock @returns {Contents[]} */
export function contentsOf({ columns, waste, foundations }, stock) {
  const top = waste.length ? `, ${spokenName(waste[waste.length - 1])} on top` : "";
  return [
    ...columns.map(({ down, up }, index) => {
      const cards = [...(down ? [`${down} face down`] : []), ...up.map(spokenName)];
      const name = `Column ${COLUMNS[index]}: ${cards.join(", ") || "empty"}`;
      return { cards: [...faceDown(down), ...up], down, name, label: COLUMNS[index] };
    }),
    {
      cards: faceDown(stock),
      down: 0,
      name: `Stock: ${counted(stock, "card")}`,
      label: `Stock ${stock}`,
    },
    {
      cards: waste,
      down: 0,
      name: `Waste: ${counted(waste.length, "card")}${top}`,
      label: `Waste ${waste.length}`,
    },
    ...[...SUITS].flatMap((suit) =>
      foundations[suit].map((height) => {
        const cards = [...RANKS.slice(0, height)].map((rank) => rank + suit);
        const reached = height ? spokenName(cards[height - 1]) : "empty";
        return { cards, down: 0, name: `Foundation of ${suitName(suit)}: ${reached}`, label: "" };
      }),
    ),
  ];
}
