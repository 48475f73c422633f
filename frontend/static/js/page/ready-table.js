/** Going to a ranked table with no request on the clock: its page is in the browser's cache. */

import { serverNow } from "../net/socket.js";
import { pageData } from "./dom.js";
import { gamePath, racePath } from "./paths.js";

const ready = document.querySelector("meta[name=ready-table]")?.getAttribute("content");
if (ready)
  fetch(ready)
    .then((reply) => reply.text())
    .catch(() => {});

/**
 * The address to go to.
 * @param {import("../shapes.js").Game} game One of the viewer's own.
 * @param {boolean} [inCrowd] Whether others have been dealt theirs at the same instant.
 */
export function wayTo(game, inCrowd = false) {
  const fresh =
    game.ranked && game.frame.seq === 0 && ready?.startsWith(`${racePath(game.race ?? "")}/`);
  if (!ready || !fresh) return gamePath(game.id);
  /** @type {{race: string}[]} */
  const entries = document.querySelector("#awaited") ? pageData("awaited") : [];
  const awaited = JSON.stringify(entries.filter(({ race }) => race !== game.race));
  const handed = { game, awaited, inCrowd, clockOffset: serverNow() - Date.now() };
  try {
    sessionStorage.setItem("rankfile-dealt", JSON.stringify(handed));
    return ready;
  } catch {
    // Storage is blocked.
    return gamePath(game.id);
  }
}
