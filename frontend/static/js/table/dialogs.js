/** Opens the page's dialogs, and ties the preference boxes in them to what is remembered. */

import { find } from "../page/dom.js";
import { prefer, preferences } from "../page/preferences.js";

export function wireDialogs() {
  for (const opener of document.querySelectorAll("[data-opens]")) {
    const dialog = find(`#${opener.getAttribute("data-opens")}`, HTMLDialogElement);
    opener.addEventListener("click", () => {
      opener.closest("dialog")?.close();
      dialog.showModal();
    });
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    // The dialog's form fills it, so a click on the dialog itself is one on the backdrop.
    dialog.addEventListener(
      "click",
      ({ target }) => target === dialog && dialog.id !== "ending" && dialog.close(),
    );
    dialog.addEventListener("keydown", (event) => {
      if (event.key !== dialog.dataset.closesWith) return;
      event.stopPropagation();
      dialog.close();
    });
  }
  for (const box of document.querySelectorAll("input")) {
    const name = /** @type {keyof typeof preferences | undefined} */ (box.dataset.preference);
    if (!name) continue;
    box.checked = Boolean(preferences[name]);
    box.addEventListener("change", () => prefer({ [name]: box.checked }));
  }
}
