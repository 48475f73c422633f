/** The form that plans an event. It stays on show until the race is made, so a refusal loses nothing. */

import { createRace } from "../net/api.js";
import { find } from "../page/dom.js";

/** @param {HTMLFormElement} form */
function wire(form) {
  const button = find("button", HTMLElement, form);
  const refusal = find("#refusal");
  const start = find("#starts-at", HTMLInputElement);
  const help = find("#start-help");
  const unscheduled = help.textContent;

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
    help.textContent = start.value ? `It starts by itself on ${when}.` : unscheduled;
  }
  start.addEventListener("input", readBack);
  addEventListener("pageshow", readBack);

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (button.hasAttribute("aria-busy")) return;
    button.setAttribute("aria-busy", "true");
    refusal.hidden = true;
    try {
      await createRace(settingsIn(new FormData(form)));
    } catch (error) {
      refusal.textContent = error instanceof Error ? error.message : String(error);
      refusal.hidden = false;
    } finally {
      button.removeAttribute("aria-busy");
    }
  });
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
  };
}

const form = document.querySelector("#new-race");
if (form instanceof HTMLFormElement) wire(form);
