/** On every page: learns which races will deal the viewer a game, from the server and other tabs. */

import { pageData } from "./dom.js";
import { gamePath, racePath } from "./paths.js";

/** @typedef {{player: string, race: string, game?: string | null}} Entry */

const tabs = new BroadcastChannel("rankfile-entries");

/** @param {string} player @param {string} race */
export function tellOtherTabs(player, race) {
  tabs.postMessage({ player, race });
}

/** A race's own page and table need no notice of it. @param {Entry} entry */
async function follow({ player, race, game }) {
  if (location.pathname === racePath(race) || (game && location.pathname === gamePath(game)))
    return;
  (await import("../race/notice.js")).giveNotice(player, race);
}

/** @param {MessageEvent<Entry>} event */
tabs.onmessage = ({ data }) => {
  // That page may have been opened before this browser had a player.
  if (location.pathname === racePath(data.race)) dispatchEvent(new Event("entered-elsewhere"));
  follow(data);
};
for (const entry of document.querySelector("#awaited") ? pageData("awaited") : []) {
  follow(entry);
  // Other tabs may date from before a login, or from before an entry made on another device.
  tabs.postMessage(entry);
}
