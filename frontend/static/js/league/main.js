/** The leagues' pages: making a league, joining and leaving one, and what its owner can change. */

import { ensureGuest, leaveAsPlayer, patch, post } from "../net/api.js";
import { find } from "../page/dom.js";
import { onSubmit } from "../page/forms.js";
import { leaguePath } from "../page/paths.js";
import { onPress } from "../page/toast.js";
import { every } from "../site/controls.js";

for (const button of every(document, "[data-league]")) {
  onPress(button, async () => {
    await ensureGuest();
    await post(button.dataset.league ?? "", { player: button.dataset.player });
    location.reload();
  });
}

for (const button of every(document, "[data-member]")) {
  button.onclick = () => {
    const dialog = find("#member", HTMLDialogElement);
    find("bdi", HTMLElement, dialog).textContent =
      button.closest("li")?.querySelector("bdi")?.textContent ?? "";
    for (const action of every(dialog, "[data-league]"))
      action.dataset.player = button.dataset.member;
    dialog.showModal();
  };
}

/** @param {FormData} typed */
function termsIn(typed) {
  const [best, last_day] = [Number(typed.get("best")) || null, typed.get("last_day") || null];
  return { name: typed.get("name"), best, last_day };
}

const making = document.forms.namedItem("new-league");
if (making) {
  onSubmit(making, (typed) => {
    const first = { dailies: typed.has("dailies"), first_day: typed.get("first_day") || null };
    return leaveAsPlayer(async () =>
      leaguePath((await post("/leagues", { ...termsIn(typed), ...first })).id),
    );
  });
}

const changing = document.forms.namedItem("change-league");
if (changing) {
  onSubmit(changing, async (typed) => {
    const joining = typed.has("joining") ? "open" : "closed";
    await patch(changing.dataset.path ?? "", { ...termsIn(typed), joining });
    location.reload();
  });
}
