/** The host's form for changing a race. It sends only what was changed. */

import { patch } from "../net/api.js";
import { find } from "../page/dom.js";
import { OWN_ZONE, onSubmit } from "../page/forms.js";

/** @param {import("./page.js").RacePage} page */
export function wireChange(page) {
  const form = document.forms.namedItem("change-race");
  if (!form) return;
  const dialog = find("#changing", HTMLDialogElement);
  /** @param {string} name */
  const field = (name) => find(`[name=${name}]`, HTMLInputElement, form);
  let before = settingsIn(new FormData(form));

  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("[data-changes-race]"))) return;
    const { title, starts_at, limit_ms, listed, state } = page.standings;
    field("title").value = title ?? "";
    field("starts_at").value = starts_at ? onTheWall(new Date(starts_at)) : "";
    field("minutes").value = String(limit_ms / 60_000);
    field("listed").checked = listed;
    const early = find("fieldset", HTMLFieldSetElement, form);
    early.hidden = early.disabled = state !== "waiting";
    before = settingsIn(new FormData(form));
    dialog.showModal();
  });

  onSubmit(form, async (typed) => {
    const changed = Object.entries(settingsIn(typed)).filter(([name, it]) => it !== before[name]);
    await patch(`/races/${page.standings.race}`, {
      ...Object.fromEntries(changed),
      zone: OWN_ZONE,
    });
    dialog.close();
    page.renew();
  });
}

/** @param {FormData} typed @returns {Record<string, unknown>} */
function settingsIn(typed) {
  const start = String(typed.get("starts_at") ?? "");
  return {
    title: typed.get("title"),
    starts_at: start ? new Date(start).toISOString() : null,
    limit_ms: Math.round(Number(typed.get("minutes")) * 60_000) || null,
    listed: typed.has("listed"),
    weekly: !typed.has("stop"),
  };
}

/** @param {Date} instant */
function onTheWall(instant) {
  return new Date(instant.getTime() - instant.getTimezoneOffset() * 60_000)
    .toISOString()
    .slice(0, 16);
}
