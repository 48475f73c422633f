/** The buttons on a race's page that ask the server for something: `data-asks` names the route. */

import { ensureGuest, post } from "../net/api.js";
import { onPress } from "../page/toast.js";
import { every } from "../site/controls.js";

/** @import { RacePage } from "./page.js" */

const wired = new WeakSet();
let state = "";

/** A button in a form sends that form's fields. @param {RacePage} page */
export function wireAsking(page) {
  // A question that was put before the deal would mean something else after it.
  if (state !== page.standings.state) {
    state = page.standings.state;
    document.querySelector("dialog[open] [data-asks]")?.closest("dialog")?.close();
  }
  for (const button of every(document, "[data-asks]").filter((each) => !wired.has(each))) {
    wired.add(button);
    onPress(button, async () => {
      const { player, seconds } = Object.fromEntries(
        new FormData(button.closest("form") ?? undefined),
      );
      await ensureGuest();
      await post(`/races/${page.standings.race}/${button.dataset.asks}`, {
        player,
        seconds: seconds && Number(seconds),
      });
      page.renew();
    });
  }
}
