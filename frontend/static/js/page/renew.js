/** Asking the server for a page again, to take over the parts that have changed. */

import { keepingFocus } from "./focus.js";

/** @param {string} path @param {(fresh: Document) => void} swap */
export async function renewFrom(path, swap) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(response.statusText);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  keepingFocus(() => swap(fresh));
}
