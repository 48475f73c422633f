/** Carries the moves that the server has not confirmed over a reload of the tab. */

/** @import { Queue } from "./queue.js" */

/** @param {string} gameId @param {Queue} queue @param {AbortSignal} signal */
export function keepUnsent(gameId, queue, signal) {
  const key = `rankfile-unsent-${gameId}`;
  // Closing the tab would lose them.
  addEventListener("beforeunload", (event) => queue.idle || event.preventDefault(), { signal });
  addEventListener(
    "pagehide",
    () => queue.idle || sessionStorage.setItem(key, JSON.stringify(queue.unsent)),
    { signal },
  );
  let kept;
  try {
    kept = sessionStorage.getItem(key);
    sessionStorage.removeItem(key);
  } catch {
    // Storage is blocked, so the question on leaving is all the warning that there is.
  }
  if (kept) queue.resume(JSON.parse(kept));
}
