/** The rematch of a friends' race: calling one, and the invitation when someone else does. */

import { post } from "../net/api.js";
import { connect } from "../net/socket.js";
import { make } from "../page/dom.js";
import { racePath } from "../page/paths.js";
import { onPress } from "../page/toast.js";

/** @import { Standings } from "./shapes.js" */

export class Rematch {
  element = make("div", { class: "rematch row", role: "status" });
  /** @type {Standings | undefined} */
  #race;
  /** @type {string | undefined} */
  #viewer;
  #called = false;
  /** The rematch, once its socket has said how it stands. @type {Standings | undefined} */
  #next;
  #shown = "";

  /** @param {Standings} race @param {string | undefined} viewer */
  show(race, viewer) {
    this.#race = race;
    this.#viewer = viewer;
    this.#draw();
  }

  /** Follows the rematch for as long as what it offers can change. @param {string} raceId */
  called(raceId) {
    [this.#called, this.#next] = [true, undefined];
    const socket = connect(`/races/${raceId}`, {
      onMessage: (message) => {
        if (message.type !== "standings") return;
        this.#next = message;
        if (message.state === "open" || message.state === "closed") socket.close();
        this.#draw();
      },
    });
  }

  /** Whether one is taking entries while the viewer is still playing. */
  get waiting() {
    return this.#next?.state === "waiting" && this.#race?.you?.status === "playing";
  }

  #draw() {
    const offer = this.#offer();
    if (JSON.stringify(offer) === this.#shown) return;
    this.#shown = JSON.stringify(offer);
    if (!offer) return this.element.replaceChildren();
    const { label, note, asks, race = "" } = offer;
    const control = asks
      ? make("button", { class: "button primary", "data-icon": "flag" }, label)
      : make("a", { class: "button", href: racePath(race) }, label);
    if (asks) onPress(control, async () => location.assign(racePath((await post(asks)).race)));
    this.element.replaceChildren(control, make("span", { class: "muted small" }, note));
  }

  /** @returns {{label: string, note: string, asks?: string, race?: string} | null} */
  #offer() {
    if (this.#race?.kind !== "friends") return null;
    const { you, host, state } = this.#race;
    if (!this.#called || (this.#next?.state === "closed" && !this.#next.starts_at)) {
      const hosted = state === "closed" && Boolean(host) && host?.id === this.#viewer;
      const note = "A new deal, and everyone here is asked.";
      const mayCall = you ? you.status !== "playing" : hosted;
      return mayCall ? { label: "Rematch", note, asks: `/races/${this.#race.race}/rematch` } : null;
    }
    if (!this.#next) return null;
    const { race, rows, own_clocks, state: stage } = this.#next;
    const go = { label: "Go to the rematch", race };
    if (stage === "closed") return { ...go, note: "It has been run." };
    if (own_clocks) return { ...go, note: "Play it when you like." };
    if (rows.some((row) => row.player.id === this.#viewer)) return { ...go, note: "You are in." };
    if (stage !== "waiting") return { ...go, note: "It has started." };
    const note = "A rematch has been called.";
    return you ? { label: "Join the rematch", note, asks: `/races/${race}/join` } : { ...go, note };
  }
}
