/** The leagues' pages: making a league, joining one and leaving it. */

import { ensureGuest, post } from "../net/api.js";
import { find } from "../page/dom.js";
import { leaguePath } from "../page/paths.js";
import { onPress } from "../page/toast.js";
import { every } from "../site/controls.js";

for (const button of every(document, "[data-league]")) {
  onPress(button, async () => {
    await ensureGuest();
    await post(button.dataset.league ?? "");
    location.reload();
  });
}

/** @param {HTMLFormElement} form */
async function create(form) {
  const typed = new FormData(form);
  await ensureGuest();
  const { id } = await post("/leagues", {
    name: typed.get("name"),
    dailies: typed.has("dailies"),
    best: Number(typed.get("best")) || null,
    first_day: typed.get("first_day") || null,
    last_day: typed.get("last_day") || null,
  });
  location.assign(leaguePath(id));
}

const form = document.forms.namedItem("new-league");
if (form) {
  const button = find("button", HTMLButtonElement, form);
  const refusal = find("#refusal");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    // It stays disabled while the league's page loads, so that a second tap makes no second league.
    button.disabled = true;
    create(form).catch((error) => {
      refusal.textContent = error.message;
      refusal.hidden = false;
      button.disabled = false;
    });
  });
  addEventListener("pageshow", () => button.removeAttribute("disabled"));
}
