/** Words for screen readers only. */

import { find, make } from "../page/dom.js";

/** @param {string} words */
export function announce(words) {
  // A new node is read out even when its words are the same as the last.
  find("#announcer").replaceChildren(make("span", {}, words));
}
