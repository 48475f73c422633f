/** Forms that ask the API for something. One stays on show until that is done, so a refusal loses nothing. */

import { find } from "./dom.js";

/** @param {HTMLFormElement} form @param {(typed: FormData) => Promise<unknown>} send */
export function onSubmit(form, send) {
  const button = find("button", HTMLElement, form);
  const refusal = find(".notice.error", HTMLElement, form);
  form.addEventListener("submit", async (event) => {
    if (event.submitter?.hasAttribute("formmethod")) return;
    event.preventDefault();
    if (button.hasAttribute("aria-busy")) return;
    button.setAttribute("aria-busy", "true");
    refusal.hidden = true;
    try {
      await send(new FormData(form));
    } catch (error) {
      refusal.textContent = error instanceof Error ? error.message : String(error);
      refusal.hidden = false;
    } finally {
      button.removeAttribute("aria-busy");
    }
  });
}

export const OWN_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;
