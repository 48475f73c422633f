/** Opens the page's dialogs, and ties the choices in them to what is remembered. */

import { find } from "../page/dom.js";
import { keyOf } from "../page/keys.js";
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
      if (keyOf(event) !== dialog.dataset.closesWith) return;
      event.stopPropagation();
      dialog.close();
    });
  }
  for (const input of document.querySelectorAll("input")) {
    const name = /** @type {keyof typeof preferences | undefined} */ (input.dataset.preference);
    if (!name) continue;
    const radio = input.type === "radio";
    const show = () => {
      input.checked = radio ? preferences[name] === input.value : Boolean(preferences[name]);
    };
    show();
    addEventListener("preferences", show);
    input.addEventListener("change", () => prefer({ [name]: radio ? input.value : input.checked }));
  }
}
