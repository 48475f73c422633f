/** The choices that this browser remembers. */

const KEY = "rankfile";
const DEFAULTS = {
  theme: "",
  oneTap: false,
  safeHome: false,
  sounds: false,
  largeIndex: false,
  hideUndone: false,
  speed: 2,
};

/** @returns {Partial<typeof DEFAULTS>} */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

export const preferences = { ...DEFAULTS, ...stored() };

/** @param {Partial<typeof DEFAULTS>} changes */
export function prefer(changes) {
  Object.assign(preferences, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...changes }));
  } catch {
    // Without storage, a choice lasts as long as the page.
  }
  dispatchEvent(new Event("preferences"));
}
