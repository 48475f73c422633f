/** The bar that tells an entrant, on any other page, that their race is about to start, has, or has changed. */

import { connect, serverNow } from "../net/socket.js";
import { make, setText } from "../page/dom.js";
import { localText } from "../page/local-times.js";
import { gamePath, racePath } from "../page/paths.js";
import { clockText } from "../page/time.js";

/** @import { Standings } from "./shapes.js" */

const WARNING_MS = 5 * 60_000;
const TICK_MS = 250;

/** By player and race; null until the socket has spoken. @type {Map<string, Standings | null>} */
const followed = new Map();

const title = make("bdi");
const news = make("span", { role: "alert" });
const clock = make("span", { class: "number" });
const way = make("a", { class: "button small" });
const bar = make(
  "div",
  { id: "race-notice", class: "race-notice" },
  title,
  make("b", {}, news, clock),
  way,
);
let timer = 0;
/** It stays in the bar until a start is near. @type {{race: Standings, text: string} | undefined} */
let change;

/** Follows a race until the player is out of it or has finished. @param {string} player @param {string} race */
export function giveNotice(player, race) {
  const key = `${player} ${race}`;
  if (followed.has(key)) return;
  followed.set(key, null);
  const socket = connect(`/races/${race}`, {
    /** @param {Standings & {type: string}} message */
    onMessage(message) {
      if (message.type === "standings") {
        const you = message.rows.find((row) => row.player.id === player);
        const before = followed.get(key);
        if (you && before && !you.game) noteChange(before, message);
        if (you && message.state !== "closed" && (you.status ?? "playing") === "playing") {
          followed.set(key, { ...message, you });
        } else {
          followed.delete(key);
          socket.close();
        }
      }
      draw();
    },
  });
}

/** @param {Standings} before @param {Standings} race */
function noteChange(before, race) {
  const moved = race.state === "waiting" && race.starts_at !== before.starts_at;
  if (race.state === "closed") change = { race, text: "Your race is cancelled" };
  else if (moved && race.starts_at)
    change = { race, text: `Moved to ${localText(new Date(race.starts_at))}` };
  else if (moved) change = { race, text: "Your race is put off" };
  else if (race.title === before.title) return;
  dispatchEvent(new Event("race-changed"));
}

/** @param {Standings} race */
function msToStart({ starts_at }) {
  return starts_at ? Date.parse(starts_at) - serverNow() : Number.POSITIVE_INFINITY;
}

function draw() {
  clearTimeout(timer);
  const [race] = [...followed.values()]
    .filter((each) => each !== null)
    .filter(({ starts_at, you }) => starts_at && location.pathname !== gamePath(you?.game ?? ""))
    .sort((a, b) => msToStart(a) - msToStart(b));
  if (race) timer = setTimeout(draw, TICK_MS);
  if (race && msToStart(race) <= WARNING_MS) {
    change = undefined;
    const game = race.you?.game;
    if (game) show(race, "Your clock is running", "", game);
    else show(race, "Your race starts in ", clockText(msToStart(race) + 999));
  } else if (change) show(change.race, change.text, "");
  else bar.remove();
}

/** @param {Standings} race @param {string} text @param {string} time @param {string} [game] */
function show(race, text, time, game) {
  setText(title, race.title ?? "");
  setText(news, text);
  setText(clock, time);
  setText(way, game ? "Go to your game" : "Go to the race");
  way.href = game ? gamePath(game) : racePath(race.race);
  // Nothing behind a modal dialog can be pressed, and a game's last dialog stays open for long.
  const place = document.querySelector("dialog[open]") ?? document.body;
  if (bar.parentNode !== place) place.prepend(bar);
}
