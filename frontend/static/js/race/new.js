/** The form that plans an event. */

import { createRace } from "../net/api.js";
import { find } from "../page/dom.js";
import { OWN_ZONE, onSubmit } from "../page/forms.js";

/** @param {HTMLFormElement} form */
function wire(form) {
  const start = find("#starts-at", HTMLInputElement);
  const help = find("#start-help");
  const open = find("#open", HTMLSelectElement);

  // Read back with its zone, which also shows what became of an hour that the clocks skip.
  function readBack() {
    const when = new Date(start.value).toLocaleString("en-GB", {
      weekday: "long",
      day: "numeric",
      month: "long",
      hour: "2-digit",
      minute: "2-digit",
      timeZoneName: "long",
    });
    const unscheduled = `Leave this empty to ${open.value ? "open it now" : "start the race yourself"}.`;
    help.textContent = start.value ? `It starts by itself on ${when}.` : unscheduled;
  }
  form.addEventListener("input", readBack);
  addEventListener("pageshow", readBack);

  onSubmit(form, (typed) => createRace(settingsIn(typed)));
}

/** @param {FormData} typed */
function settingsIn(typed) {
  const start = String(typed.get("starts_at"));
  return {
    title: typed.get("title"),
    starts_at: start ? new Date(start).toISOString() : null,
    grade: typed.get("grade") || null,
    limit_ms: Number(typed.get("minutes")) * 60_000 || null,
    league: typed.get("league") || null,
    host_plays: typed.has("host_plays"),
    listed: typed.has("listed"),
    open_ms: Number(typed.get("open")) * 3_600_000 || null,
    weekly: typed.has("weekly"),
    zone: OWN_ZONE,
  };
}

const form = document.querySelector("#new-race");
if (form instanceof HTMLFormElement) wire(form);
