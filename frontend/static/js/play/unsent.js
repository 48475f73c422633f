/** Carries the moves that the server has not confirmed over a reload of the tab. */

/**
 * @import { Queue, Unsent } from "./queue.js"
 */

const keyOf = (/** @type {string} */ gameId) => `rankfile-unsent-${gameId}`;

/** What the tab's last page of this game left. @param {string} gameId @returns {Unsent | null} */
export function takeUnsent(gameId) {
  try {
    const kept = sessionStorage.getItem(keyOf(gameId));
    sessionStorage.removeItem(keyOf(gameId));
    return JSON.parse(kept ?? "null");
  } catch {
    // Storage is blocked, so the question on leaving is all the warning that there is.
    return null;
  }
}

/**
 * The old page goes on playing while the new one is on its way, so its frame is kept too.
 * @param {string} gameId @param {Queue} queue @param {AbortSignal} signal
 */
export function keepUnsent(gameId, queue, signal) {
  // Closing the tab would lose them.
  addEventListener("beforeunload", (event) => queue.idle || event.preventDefault(), { signal });
  addEventListener(
    "pagehide",
    () => {
      try {
        sessionStorage.setItem(keyOf(gameId), JSON.stringify(queue.unsent));
      } catch {
        // As above.
      }
    },
    { signal },
  );
}
