/** What a result adds up to: its points, the streak, the month's place and a personal best. */

import { make } from "../page/dom.js";
import { racePath } from "../page/paths.js";
import { renewFrom } from "../page/renew.js";
import { throttled } from "./throttle.js";

/** @import { Standing, Standings } from "./shapes.js" */

// In a larger field, every newcomer would have everyone who has finished ask again.
const SMALL_FIELD = 25;

const list = make("ul", { class: "tallies" });
/** All that the figures depend on, when they were last asked for. */
let asked = { race: "", state: "", people: 0, place: /** @type {number | null} */ (null) };

const renew = throttled(
  () =>
    renewFrom(`${racePath(asked.race)}/figures`, (fresh) => {
      list.replaceChildren(...fresh.querySelectorAll("li"));
    }),
  () => (asked.people > SMALL_FIELD ? 15_000 : 1000),
);

/** The page's one list of them, which fills and renews itself. @param {Standings} standings @param {Standing} you */
export function figuresOf({ race, state, people }, { place }) {
  const wanted = { race, state, people, place };
  if (JSON.stringify(wanted) !== JSON.stringify(asked)) {
    asked = wanted;
    renew();
  }
  return list;
}
