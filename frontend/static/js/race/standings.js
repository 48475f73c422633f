/** The standings table, which stresses the figure that decided each place. */

import { find, make } from "../page/dom.js";
import { comparePath, gamePath, profilePath } from "../page/paths.js";
import { clockText } from "../page/time.js";
import { wireFollowing } from "../site/following.js";
import { arrange } from "./arrange.js";
import { badgesFor, nameOf, nameText } from "./words.js";

/** @import { Standing, Standings } from "./shapes.js" */

/** Each row on show, by what it says, so that an unchanged one keeps its focus and hover. @type {Map<string, HTMLElement>} */
let drawn = new Map();

/**
 * @param {Standings} standings
 * @param {number} most The viewer's row is shown besides.
 * @param {{followed: string[] | null, brief: boolean}} options `followed` is null for someone who
 *   cannot follow anyone. A brief table has no links to games.
 */
export function showStandings({ rows, you, players, people: count }, most, { followed, brief }) {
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
      followed: followed?.includes(row.player.id) ?? null,
      brief,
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
 * @param {{mine: boolean, apart: boolean, byTime: boolean, exact: boolean, myGame: string | null,
 *   followed: boolean | null, brief: boolean}} look
 */
function rowOf({ place, player, game, status, home, time_ms, away }, look) {
  const fraction = look.exact && home ? `.${String(time_ms % 1000).padStart(3, "0")}` : "";
  const name = make("a", { href: profilePath(player.id) }, nameOf(player));
  const watch = status === "playing" ? "Watch" : "Replay";
  /** @type {HTMLElement[]} */
  const links =
    game && !look.brief
      ? [iconLink(gamePath(game), "eye", `${watch} ${nameText(player)}’s game`)]
      : [];
  if (game && !look.brief && look.myGame && !look.mine && status !== "playing") {
    links.unshift(
      iconLink(comparePath(look.myGame, game), "compare", `Me against ${nameText(player)}`),
    );
  }
  if (look.followed !== null && !look.mine && !player.bot)
    links.unshift(star(player, look.followed));
  /** @param {string} text @param {boolean} decided */
  const figure = (text, decided) =>
    make("td", { class: "number" }, place && decided ? make("b", {}, text) : text);
  return make(
    "tr",
    { class: `${look.mine ? "you" : ""} ${look.apart ? "apart" : ""}` },
    make("td", { class: "number" }, make("span", { "data-place": `${place}` }, `${place ?? "–"}`)),
    make(
      "td",
      {},
      make("div", { class: "entrant" }, name, ...badgesFor(player, away ? "away" : status)),
    ),
    figure(String(home), !look.byTime),
    figure(home ? clockText(time_ms) + fraction : "–", look.byTime),
    make("td", { class: "row-links" }, ...links),
  );
}

/** @param {string} href @param {string} icon @param {string} label */
function iconLink(href, icon, label) {
  return make("a", { href, "data-icon": icon, "aria-label": label, title: label });
}

/** @param {import("../shapes.js").Player} player @param {boolean} followed */
function star(player, followed) {
  const title = `Follow ${player.name}`;
  const marks = { "data-follows": player.id, "aria-pressed": String(followed) };
  const button = make("button", { "data-icon": "star", "aria-label": title, title, ...marks });
  wireFollowing(button);
  return button;
}
