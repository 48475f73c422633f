/** Page-wide keys, which stay out of the way of dialogs, fields and the browser's own shortcuts. */

const MODIFIERS = ["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock"];

/**
 * @param {(key: string, event: KeyboardEvent) => boolean} handle Gets letters in lower case, and
 *   says whether it took the key.
 * @param {{signal?: AbortSignal, last?: boolean}} [options] `last` hears a key after the others.
 */
export function onKey(handle, { signal, last = false } = {}) {
  const on = last ? window : document;
  /** @param {KeyboardEvent} event */
  function listen(event) {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    // Ctrl+Z is let through as undo, and AltGr types ^ on some keyboards.
    const chord = (event.ctrlKey || event.metaKey || event.altKey) && key !== "z" && key !== "^";
    const typing = document.activeElement?.matches("select, textarea, input[type=text]");
    if (chord || typing || MODIFIERS.includes(key) || document.querySelector("dialog[open]"))
      return;
    if (handle(key, event)) event.preventDefault();
  }
  on.addEventListener("keydown", /** @type {EventListener} */ (listen), { signal });
}

/** Lets the keys in a control's `data-keys` press it, while it is on show. */
export function listenToShortcuts() {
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
