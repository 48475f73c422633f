/** Reordering a list in place, so that what stays keeps its focus and its animations. */

import { keepingFocus } from "../page/focus.js";

/** Makes these the children, moving as few as it can. @param {HTMLElement} parent @param {HTMLElement[]} children */
export function arrange(parent, children) {
  const kept = new Set(children);
  keepingFocus(() => {
    for (const child of [...parent.children]) {
      if (!(child instanceof HTMLElement && kept.has(child))) child.remove();
    }
    children.forEach((child, index) => {
      if (parent.children[index] !== child)
        parent.insertBefore(child, parent.children[index] ?? null);
    });
  });
}
