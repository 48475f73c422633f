/** A form that is on its way is not sent again by a second tap. */

// After this long the answer may be lost, and the person can try again.
const PATIENCE_MS = 15_000;

export function sendFormsOnce() {
  /** @param {Element} form */
  const release = (form) => {
    form.removeAttribute("data-sending");
    form.querySelector("[aria-busy]")?.removeAttribute("aria-busy");
  };
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || form.method !== "post") return;
    if (event.defaultPrevented || form.hasAttribute("data-sending")) return event.preventDefault();
    form.toggleAttribute("data-sending");
    event.submitter?.setAttribute("aria-busy", "true");
    setTimeout(release, PATIENCE_MS, form);
  });
  // The Back button brings the page back as it was left.
  addEventListener("pageshow", () => document.querySelectorAll("[data-sending]").forEach(release));
}
