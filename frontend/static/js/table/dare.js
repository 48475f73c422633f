/** Beside the board of a game that answers a dare: the ghost to beat, and then who did better. */

import { make, setText } from "../page/dom.js";
import { gapText, inOrder, runnerAt, TrackView } from "../race/track.js";
import { nameText } from "../race/words.js";

const TICK_MS = 200;

/**
 * @param {HTMLElement} element
 * @param {import("../race/shapes.js").Track} ghost
 * @param {import("./table.js").Table} table
 */
export function mountGhost(element, ghost, table) {
  const href = new URL("../../css/track.css", import.meta.url).href;
  document.head.append(make("link", { rel: "stylesheet", href }));
  const [glance, title] = [make("p", { class: "glance" }), make("h2")];
  const track = new TrackView(make("ol", { class: "track", "aria-label": "Cards home" }));
  element.replaceChildren(glance, make("div", { class: "ghosts" }, title, track.list));
  let [home, since] = [0, 0];

  function draw() {
    const { status, progress } = table.shown;
    if (progress.home !== home) [home, since] = [progress.home, table.shownMs()];
    const ended = status !== "playing";
    const rival = runnerAt(ghost, ended ? Number.POSITIVE_INFINITY : table.shownMs());
    /** @type {import("../race/track.js").Runner} */
    const own = { game: table.game.id, name: "You", note: "", tone: "you", home, since };
    const runners = inOrder([own, rival]);
    const name = nameText(ghost.player);
    const result = runners[0] === own ? `You beat ${name}` : `${name} did better`;
    const level = home === rival.home && home < 104;
    setText(title, !ended ? `Against ${name}` : level ? `Level with ${name}` : result);
    setText(glance, gapText(own, runners));
    track.show(runners);
  }
  draw();
  setInterval(draw, TICK_MS);
}
