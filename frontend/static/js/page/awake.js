/** Asks the browser to keep the screen on, for as long as this page is on show and wants it. */

let wanted = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let held;

export function keepAwake(wants = true) {
  if (wants === wanted) return;
  wanted = wants;
  ask();
}

function ask() {
  held?.then((lock) => lock?.release());
  // It may refuse, as when the battery is low.
  held =
    wanted && !document.hidden ? navigator.wakeLock?.request().catch(() => undefined) : undefined;
}

// A browser drops the lock when the page is hidden.
document.addEventListener("visibilitychange", ask);
