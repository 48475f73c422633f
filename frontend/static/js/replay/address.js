/** The `#N` in the address, which names the position on show. */

// Browsers refuse a page that rewrites its address many times a second.
const EVERY_MS = 350;
let timer = 0;
/** @type {string | null} */
let due = null;

export function seqInAddress() {
  return /^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : null;
}

/** @param {number | null} seq Null for the latest position, whatever that becomes. */
export function putInAddress(seq) {
  due = seq === null ? "" : `#${seq}`;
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
