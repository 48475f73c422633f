/** Durations as a clock shows them. */

/** @param {number} ms @returns {string} Such as 4:07, or 1:04:07. */
export function clockText(ms) {
  const seconds = Math.floor(Math.max(0, ms) / 1000);
  const minutes = Math.floor(seconds / 60);
  const two = (/** @type {number} */ count) => String(count % 60).padStart(2, "0");
  if (minutes < 60) return `${minutes}:${two(seconds)}`;
  return `${Math.floor(minutes / 60)}:${two(minutes)}:${two(seconds)}`;
}
