/** The standings table, which stresses the figure that decided each place. */

import { find, make } from "../page/dom.js";
import { comparePath, gamePath, profilePath } from "../page/paths.js";
import { clockText } from "../page/time.js";
import { arrange } from "./arrange.js";
import { badgesFor, nameOf, nameText } from "./words.js";

/** @import { Standing, Standings } from "./shapes.js" */

/** Each row on show, by what it says, so that an unchanged one keeps its focus and hover. @type {Map<string, HTMLElement>} */
let drawn = new Map();

/** @param {Standings} standings @param {number} most The viewer's row is shown besides. */
export function showStandings({ rows, you, players, people: count }, most) {
  const shown = rows.slice(0, most);
  const apart = you && shown.every((row) => row.player.id !== you.player.id);
  const people = rows.filter((row) => !row.player.bot);
  const next = new Map();
  for (const row of apart ? [...shown, you] : shown) {
    const at = people.findIndex(({ game }) => game === row.game);
    const level =
      at < 0 ? [] : [people[at - 1], people[at + 1]].filter((n) => n?.home === row.home);
    const look = {
      mine: row.player.id === you?.player.id,
      apart: Boolean(apart) && row === you,
      byTime: level.length > 0,
      exact: level.some((other) => clockText(other.time_ms) === clockText(row.time_ms)),
      myGame: you?.status === "playing" ? null : (you?.game ?? null),
    };
    const key = JSON.stringify([row, look]);
    next.set(key, drawn.get(key) ?? rowOf(row, look));
  }
  drawn = next;
  arrange(find("#standings tbody"), [...next.values()]);
  find("#standings").hidden = !players;
  find("#no-standings").hidden = players > 0;
  find("#entrant-count").hidden = !count;
  find("#entrant-count").textContent = count === 1 ? "1 player" : `${count} players`;
}

/**
 * @param {Standing} row
 * @param {{mine: boolean, apart: boolean, byTime: boolean, exact: boolean, myGame: string | null}} look
 */
function rowOf({ place, player, game, status, home, time_ms }, look) {
  const fraction = look.exact && home ? `.${String(time_ms % 1000).padStart(3, "0")}` : "";
  const name = make("a", { href: profilePath(player.id) }, nameOf(player));
  const watch = status === "playing" ? "Watch" : "Replay";
  const links = game ? [iconLink(gamePath(game), "eye", `${watch} ${nameText(player)}’s game`)] : [];
  if (game && look.myGame && !look.mine && status !== "playing") {
    links.unshift(iconLink(comparePath(look.myGame, game), "compare", `Me against ${nameText(player)}`));
  }
  /** @param {string} text @param {boolean} decided */
  const figure = (text, decided) =>
    make("td", { class: "number" }, place && decided ? make("b", {}, text) : text);
  return make(
    "tr",
    { class: `${look.mine ? "you" : ""} ${look.apart ? "apart" : ""}` },
    make("td", { class: "number" }, make("span", { "data-place": `${place}` }, `${place ?? "–"}`)),
    make("td", {}, make("div", { class: "entrant" }, name, ...badgesFor(player, status))),
    figure(String(home), !look.byTime),
    figure(home ? clockText(time_ms) + fraction : "–", look.byTime),
    make("td", { class: "row-links" }, ...links),
  );
}

/** @param {string} href @param {string} icon @param {string} label */
function iconLink(href, icon, label) {
  return make("a", { href, "data-icon": icon, "aria-label": label, title: label });
}
