/** Sharing out the screen, which never scrolls. */

/** The style sheet sizes the list's items from these. @param {HTMLElement} list @param {number} count @param {number} columns */
export function fit(list, count, columns) {
  list.dataset.columns = String(columns);
  list.style.setProperty("--columns", String(columns));
  list.style.setProperty("--rows", String(Math.max(1, Math.ceil(count / columns))));
}
