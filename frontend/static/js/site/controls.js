/** What templates ask for with attributes: buttons that open a game or copy, fans and quick play. */

import { looseCard } from "../board/sprite.js";
import { createRace, openGame } from "../net/api.js";
import { find } from "../page/dom.js";
import { quickPlayIsNews, wireQuickPlay } from "../page/quick-play.js";
import { onPress } from "../page/toast.js";
import { share } from "./clipboard.js";
import { wireFollowing } from "./following.js";

/** @param {ParentNode} root @param {string} selector */
export function every(root, selector) {
  return [...root.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);
}

/** @param {ParentNode} root */
export function wireControls(root) {
  for (const button of every(root, "[data-opens]")) {
    const { opens = "", deal, grade, against } = button.dataset;
    onPress(button, () => openGame(opens, { deal, grade, against }));
  }
  for (const button of every(root, "[data-follows]")) wireFollowing(button);
  for (const button of every(root, "[data-creates-race]")) {
    const open_ms = Number(button.dataset.openHours) * 3_600_000 || undefined;
    onPress(button, () => createRace({ open_ms }));
  }
  for (const button of every(root, "[data-copies]")) {
    onPress(button, () => share(button.dataset.copies ?? ""));
  }
  for (const button of every(root, "[data-shows]")) {
    button.onclick = () => find(`#${button.dataset.shows}`, HTMLDialogElement).showModal();
  }
  for (const offer of every(root, "[data-offers-quick-play]")) {
    offer.hidden = !quickPlayIsNews;
    wireQuickPlay(find("input", HTMLInputElement, offer));
  }
  for (const fan of every(root, "[data-cards]")) {
    const cards = (fan.dataset.cards ?? "").split(" ");
    cards.forEach((card, index) => {
      const element = looseCard(card === "-" ? "" : card, "full");
      element.style.setProperty("--turn", String(index - (cards.length - 1) / 2));
      fan.append(element);
    });
  }
}
