/** The choices that this browser remembers. */

const KEY = "rankfile";
const DEFAULTS = {
  theme: "",
  oneTap: false,
  safeHome: false,
  quickPlayOffered: false,
  sounds: false,
  largeIndex: false,
  leftHanded: false,
  felt: "green",
  back: "blue",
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
  apply();
}

function apply() {
  const { theme, felt, back, leftHanded } = preferences;
  Object.assign(document.documentElement.dataset, { theme, felt, back, leftHanded });
  dispatchEvent(new Event("preferences"));
}

function reread() {
  Object.assign(preferences, DEFAULTS, stored());
  apply();
}

// A choice made in one tab holds in all, and in a page that the Back button brings back.
addEventListener("storage", ({ key }) => (key ?? KEY) === KEY && reread());
addEventListener("pageshow", ({ persisted }) => persisted && reread());
