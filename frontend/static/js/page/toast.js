/** A short message that is read out, and goes away by itself. */

import { find } from "./dom.js";

let timer = 0;

/** @param {string} message Empty to clear the one on show. @param {{stays?: boolean}} [how] */
export function toast(message, { stays = false } = {}) {
  find("#toast").textContent = message;
  clearTimeout(timer);
  if (message && !stays) timer = setTimeout(() => toast(""), 2500 + 45 * message.length);
}

/**
 * Makes a button do something that may fail: it is busy meanwhile, and a failure is shown.
 * @param {HTMLElement} button
 * @param {() => Promise<unknown>} action
 */
export function onPress(button, action) {
  button.addEventListener("click", async () => {
    if (button.hasAttribute("aria-busy")) return;
    button.setAttribute("aria-busy", "true");
    try {
      await action();
    } catch (error) {
      toast(error instanceof Error ? error.message : String(error));
    } finally {
      button.removeAttribute("aria-busy");
    }
  });
}
