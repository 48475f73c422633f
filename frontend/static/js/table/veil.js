/** The notice over a veiled board, which says what the viewer can do to see the cards. */

import { onViewerChange } from "../net/viewer.js";
import { find } from "../page/dom.js";
import { renewFrom } from "../page/renew.js";
import { wirePeek } from "../race/peek.js";
import { throttled } from "../race/throttle.js";

/** What is offered depends on who is asking and on their part in the race, so the server says. */
export const renewVeil = throttled(
  async () => {
    if (find("#veil-notice").hidden) return;
    await renewFrom(location.pathname, (fresh) => {
      for (const id of ["#veil", "#peek-login"]) {
        const renewed = find(id, HTMLElement, fresh);
        if (!renewed.isEqualNode(find(id))) find(id).replaceWith(renewed);
      }
    });
  },
  () => 250,
);

/** @param {string} raceId */
export function wireVeil(raceId) {
  wirePeek(raceId);
  onViewerChange(renewVeil);
}
