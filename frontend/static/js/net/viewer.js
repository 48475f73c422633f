/** Who this browser is, which another tab can change by logging in or becoming a guest. */

const tabs = new BroadcastChannel("rankfile-viewer");
const changes = new EventTarget();
let viewer = document.querySelector("meta[name=viewer]")?.getAttribute("content") || undefined;

export function currentViewer() {
  return viewer;
}

/** @param {() => void} listener @param {AbortSignal} [signal] Ends the listening. */
export function onViewerChange(listener, signal) {
  changes.addEventListener("change", listener, { signal });
}

/**
 * Tells this tab and the others.
 * @param {string} id
 * @param {boolean} [peeked] The same player is a new viewer once they have peeked.
 */
export function announceViewer(id, peeked = false) {
  hear({ id, peeked });
  tabs.postMessage({ id, peeked });
}

/** @param {{id: string, peeked: boolean}} news */
function hear({ id, peeked }) {
  if (id === viewer && !peeked) return;
  viewer = id;
  changes.dispatchEvent(new Event("change"));
}

tabs.addEventListener("message", (/** @type {MessageEvent} */ { data }) => hear(data));
// The Back button may bring a page out of the cache, from when the browser was someone else.
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
if (viewer && arrival?.type !== "back_forward") announceViewer(viewer);
