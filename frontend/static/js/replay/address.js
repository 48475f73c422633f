/** The `#N` in the address, which names the position on show. */

// Browsers refuse a page that rewrites its address many times a second.
const EVERY_MS = 350;
let timer = 0;
/** @type {string | null} */
let due = null;

export function seqInAddress() {
  return /^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : null;
}

/** A position on a line that was not played, as in `#75-win`. */
export function lineInAddress() {
  const [, seq, name] = location.hash.match(/^#(\d+)-([a-z]\w*)$/) ?? [];
  return name ? { seq: Number(seq), name } : null;
}

/** @param {number | string | null} place Null for the latest position, whatever that becomes. */
export function putInAddress(place) {
  due = place === null ? "" : `#${place}`;
  if (!timer) flush();
}

export function flush() {
  clearTimeout(timer);
  timer = 0;
  if (due === null) return;
  if (due !== location.hash) history.replaceState(null, "", location.pathname + due);
  due = null;
  timer = setTimeout(flush, EVERY_MS);
}

// A link may be followed while a change is still due, and Back must return to what was on show.
addEventListener("click", flush, { capture: true });
