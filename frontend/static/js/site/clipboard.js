/** Copying text, also on a plain-HTTP home network, where browsers withhold the clipboard API. */

import { make } from "../page/dom.js";
import { toast } from "../page/toast.js";

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const focused = document.activeElement;
    const field = make("textarea", { class: "visually-hidden", readonly: "" }, text);
    (focused?.closest("dialog") ?? document.body).append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    if (focused instanceof HTMLElement) focused.focus();
    if (!copied)
      throw new Error("This browser would not copy that. Select it and copy it by hand.");
  }
  toast("Copied.");
}

/** A desktop browser may have one too, but people there expect the clipboard. */
export const hasShareSheet = "share" in navigator && matchMedia("(pointer: coarse)").matches;

/** Through a phone's share sheet, or else the clipboard. @param {string} text */
export async function share(text) {
  if (!hasShareSheet) return copy(text);
  await navigator
    .share({ text })
    .catch((error) => (error.name === "AbortError" ? undefined : copy(text)));
}
