/** Keeping a keyboard user's place while the page changes under them. */

/** What a control does, which its replacement shares. @param {Element} control */
const purpose = (control) => control.id || control.getAttribute("href") || control.textContent;

/**
 * If the change moves or replaces the focused control, the focus follows it. If it removes it,
 * the focus goes to the first control of the part that it was in.
 * @param {() => void} change
 */
export function keepingFocus(change) {
  const focused = document.activeElement;
  const around = [];
  for (let each = focused; each; each = each.parentElement) around.push(each);
  change();
  if (!focused || focused === document.body || document.activeElement !== document.body) return;
  const kept = around.findIndex((each) => each.isConnected);
  const part = document.getElementById(around[kept - 1]?.id ?? "") ?? around[kept];
  const controls = [...(part?.querySelectorAll("a, button, input, summary") ?? [])];
  const twins = controls.filter((each) => purpose(each) === purpose(focused));
  for (const control of [focused, ...twins, ...controls]) {
    if (control instanceof HTMLElement) control.focus({ preventScroll: true });
    if (document.activeElement === control) return;
  }
}
