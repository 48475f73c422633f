/** "Show me the cards", and the dialog that asks first. */

import { ensureGuest, post } from "../net/api.js";
import { announceViewer } from "../net/viewer.js";
import { find } from "../page/dom.js";
import { onPress } from "../page/toast.js";

/** @param {string} raceId */
export function wirePeek(raceId) {
  // The button comes and goes with the veil's note.
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.id === "peek") {
      find("#peek-dialog", HTMLDialogElement).showModal();
    }
  });
  onPress(find("#confirm-peek"), async () => {
    const { id } = await ensureGuest();
    await post(`/races/${raceId}/peek`);
    announceViewer(id, true);
  });
}
