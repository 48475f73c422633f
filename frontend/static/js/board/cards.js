/** Cards and piles: their notation, and their names in words. */

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
export const COLUMNS = [..."abcdefghij"];
/** A card that is face down, or that has been turned but not yet named by the server. */
export const UNSEEN = "";

const SUIT_NAMES = ["clubs", "diamonds", "hearts", "spades"];

/** @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;
/** @param {string} card */
export const isRed = (card) => card[1] === "D" || card[1] === "H";
/** @param {string} suit */
export const suitName = (suit) => SUIT_NAMES[SUITS.indexOf(suit)];

/** @param {number} rank */
export function rankName(rank) {
  return { 1: "ace", 11: "jack", 12: "queen", 13: "king" }[rank] ?? String(rank);
}

/** @param {string} card @returns {string} Such as "queen of hearts". */
export function spokenName(card) {
  return card ? `${rankName(rankOf(card))} of ${suitName(card[1])}` : "a card being turned";
}

/** @param {string} card @returns {string} Such as "10♥". */
export function shortName(card) {
  return card[0].replace("T", "10") + "♣♦♥♠"[SUITS.indexOf(card[1])];
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
