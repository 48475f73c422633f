/** Quick play: one switch for both one-tap moves and safe cards home. */

import { prefer, preferences } from "./preferences.js";

/** Read once, so that an offer stays on the page where it is taken up. */
export const quickPlayIsNews = !(
  preferences.quickPlayOffered ||
  preferences.oneTap ||
  preferences.safeHome
);

/** @param {HTMLInputElement} input */
export function wireQuickPlay(input) {
  const show = () => {
    input.checked = preferences.oneTap && preferences.safeHome;
    input.indeterminate = preferences.oneTap !== preferences.safeHome;
  };
  show();
  addEventListener("preferences", show);
  input.addEventListener("change", () =>
    prefer({ oneTap: input.checked, safeHome: input.checked, quickPlayOffered: true }),
  );
}
