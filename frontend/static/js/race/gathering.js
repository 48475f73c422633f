/** A friends' race before its deal: who has arrived, the host's buttons, and the countdown. */

import { ensureGuest, post } from "../net/api.js";
import { serverNow } from "../net/socket.js";
import { find, make } from "../page/dom.js";
import { onPress } from "../page/toast.js";
import { every } from "../site/controls.js";
import { arrange } from "./arrange.js";
import { badgesFor, nameOf } from "./words.js";

/** @import { RacePage } from "./page.js" */

/** @type {Map<string, HTMLElement>} */
const chips = new Map();
const wired = new WeakSet();
let timer = 0;

/** @param {RacePage} page */
export function showGathering(page) {
  const { race, rows, state, starts_at } = page.standings;
  const shown = rows.map(({ player }) => {
    const mine = player.id === page.viewer;
    const key = `${player.id} ${mine} ${player.name}`;
    const chip =
      chips.get(key) ??
      make("li", { class: mine ? "you" : "" }, nameOf(player), ...badgesFor(player, null));
    chips.set(key, chip);
    return chip;
  });
  arrange(find("#entrants"), shown);
  const count = find("#gathered-count");
  count.textContent = rows.length < Number(count.dataset.most) ? String(rows.length) : "Full";
  document.querySelector("#add-bot")?.toggleAttribute(
    "hidden",
    rows.some(({ player }) => player.bot),
  );

  for (const button of every(document, "[data-asks]").filter((each) => !wired.has(each))) {
    wired.add(button);
    onPress(button, async () => {
      await ensureGuest();
      await post(`/races/${race}/${button.dataset.asks}`);
      page.renew();
    });
  }
  clearTimeout(timer);
  if (state === "countdown" && starts_at) countDown(Date.parse(starts_at));
}

/** @param {number} dealsAt */
function countDown(dealsAt) {
  const seconds = Math.ceil((dealsAt - serverNow()) / 1000);
  document.querySelector("#countdown")?.replaceChildren(seconds > 0 ? String(seconds) : "Go!");
  if (seconds > 0) timer = setTimeout(countDown, 100, dealsAt);
}
