/** Writes each `<time data-local>` in the viewer's own zone, including those that arrive later. */

/** @type {Intl.DateTimeFormatOptions} */
const DAY_AND_TIME = { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };

/** @param {Date} instant @returns {string} Such as "Fri 25 Dec, 18:00", or "25 Dec 2019, 18:00". */
export function localText(instant) {
  const thisYear = instant.getFullYear() === new Date().getFullYear();
  return instant.toLocaleString("en-GB", {
    ...DAY_AND_TIME,
    ...(thisYear ? { weekday: "short" } : { year: "numeric" }),
  });
}

function rewrite() {
  for (const time of document.querySelectorAll("time[data-local]:not([title])")) {
    const instant = new Date(time.getAttribute("datetime") ?? "");
    time.textContent = localText(instant);
    time.setAttribute(
      "title",
      instant.toLocaleString("en-GB", { dateStyle: "full", timeStyle: "long" }),
    );
  }
}

new MutationObserver(rewrite).observe(document.body, { childList: true, subtree: true });
rewrite();
