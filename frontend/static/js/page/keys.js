/** Page-wide keys, which stay out of the way of dialogs, fields and the browser's own shortcuts. */

const MODIFIERS = ["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock"];
/** A key with a name, or what Latin layouts put on the letter keys. */
const LATIN = /^([A-Z]\w+|[\p{Script=Latin}\d,.;:?^+=-])$/u;

/**
 * The key as a Latin layout names it, with letters in lower case. Another script's character is
 * read by its place on the keyboard.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key, code, shiftKey }) {
  if (key === "؟") return "?";
  // Where a Russian layout has no ^.
  if (key === ":" && code === "Digit6") return "^";
  if (/^\p{Nd}$/u.test(key) && !LATIN.test(key)) return code.slice(-1);
  // Greek has a dead accent on Shift+W.
  const foreign = !LATIN.test(key) || (key === "Dead" && shiftKey);
  if (foreign && /^Key[A-Z]$/.test(code)) return code.slice(-1).toLowerCase();
  return key.length === 1 ? key.toLowerCase() : key;
}

/** What a key means with the modifiers held, or null if it is the browser's. @param {KeyboardEvent} event */
function meaningOf(event) {
  const { ctrlKey, metaKey, altKey, shiftKey } = event;
  const key = keyOf(event);
  // AltGr types ^ on some keyboards.
  if (!(ctrlKey || metaKey || altKey) || key === "^") return key;
  if (altKey) return null;
  // The usual chords for undo and redo.
  if (key === "z") return shiftKey ? "y" : "z";
  return key === "y" && ctrlKey ? key : null;
}

/**
 * @param {(key: string, event: KeyboardEvent) => boolean} handle Gets letters in lower case, and
 *   says whether it took the key.
 * @param {{signal?: AbortSignal, last?: boolean}} [options] `last` hears a key after the others.
 */
export function onKey(handle, { signal, last = false } = {}) {
  const on = last ? window : document;
  /** @param {KeyboardEvent} event */
  function listen(event) {
    const key = meaningOf(event);
    const typing = document.activeElement?.matches("select, textarea, input[type=text]");
    if (!key || typing || MODIFIERS.includes(key) || document.querySelector("dialog[open]")) return;
    if (!event.defaultPrevented && handle(key, event)) event.preventDefault();
  }
  on.addEventListener("keydown", /** @type {EventListener} */ (listen), { signal });
}

/** Lets the keys in a control's `data-keys` press it, while it is on show. */
export function listenToShortcuts() {
  // A touch screen shows no letters or list of keys until it turns out to have a keyboard.
  addEventListener("keydown", () => document.documentElement.classList.add("keyboard"), {
    once: true,
  });
  onKey(
    (key, event) => {
      const controls = [...document.querySelectorAll(`[data-keys~="${CSS.escape(key)}"]`)];
      const control = controls.find((each) => !each.closest("[hidden]"));
      if (!(control instanceof HTMLElement)) return false;
      if (!event.repeat || control.hasAttribute("data-repeats")) control.click();
      return true;
    },
    { last: true },
  );
}
