/** The rematch of a friends' race: calling one, and going along when someone else does. */

import { ApiError, post } from "../net/api.js";
import { make } from "../page/dom.js";
import { racePath } from "../page/paths.js";
import { onPress } from "../page/toast.js";
import { isDaily } from "./words.js";

/** @import { Standing } from "./shapes.js" */

export class Rematch {
  element = make("div", { class: "rematch row", role: "status" });
  #raceId;
  #following = "";
  /** @type {Standing | null} */
  #you = null;
  #shown = "";

  /** @param {string} raceId */
  constructor(raceId) {
    this.#raceId = raceId;
  }

  /** @param {Standing | null} you */
  show(you) {
    this.#you = you;
    const shown = `${this.#following} ${you?.status}`;
    if (isDaily(this.#raceId) || shown === this.#shown) return;
    this.#shown = shown;
    this.element.replaceChildren(...this.#offer());
  }

  /** @param {string} following @param {boolean} goAlong Whether an entrant who has finished goes unasked. */
  called(following, goAlong) {
    this.#following = following;
    this.show(this.#you);
    // If this fails, the offer is still on show.
    if (goAlong && this.#finished()) this.#join().catch(() => {});
  }

  /** Whether one was called while the viewer is still playing. */
  get waiting() {
    return Boolean(this.#following) && this.#you?.status === "playing";
  }

  #finished() {
    return Boolean(this.#you?.game) && this.#you?.status !== "playing";
  }

  #offer() {
    if (!this.#following && !this.#finished()) return [];
    if (!this.#you) {
      return [make("a", { class: "button", href: racePath(this.#following) }, "Go to the rematch")];
    }
    const label = this.#following ? "Join the rematch" : "Rematch";
    const button = make("button", { class: "button primary", "data-icon": "flag" }, label);
    onPress(button, () => this.#join());
    const note = this.#following ? "A rematch has been called." : "A new deal for the same people.";
    return [button, make("span", { class: "muted small" }, note)];
  }

  async #join() {
    const path = this.#following
      ? `/races/${this.#following}/join`
      : `/races/${this.#raceId}/rematch`;
    try {
      this.#following = (await post(path)).race;
    } catch (error) {
      // One that has started without this entrant can still be watched.
      if (!(this.#following && error instanceof ApiError && error.code === "conflict")) throw error;
    }
    location.assign(racePath(this.#following));
  }
}
