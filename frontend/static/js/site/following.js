/** The buttons that follow a player and stop following them. */

import { ensureGuest, post } from "../net/api.js";
import { onPress } from "../page/toast.js";

/** Tells the page with a "following" event. @param {HTMLElement} button It has `data-follows`. */
export function wireFollowing(button) {
  onPress(button, async () => {
    const follows = button.getAttribute("aria-pressed") !== "true";
    await ensureGuest();
    /** @type {{following: import("../shapes.js").Player[]}} */
    const reply = await post(
      `/players/${button.dataset.follows}/${follows ? "follow" : "unfollow"}`,
    );
    button.setAttribute("aria-pressed", String(follows));
    dispatchEvent(new CustomEvent("following", { detail: reply.following.map(({ id }) => id) }));
  });
}
