/** The bar that tells an entrant, on any other page, that their race is about to start or has. */

import { connect, serverNow } from "../net/socket.js";
import { make, setText } from "../page/dom.js";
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
  if (!race || msToStart(race) > WARNING_MS) return bar.remove();

  const game = race.you?.game;
  setText(title, race.title ?? "");
  setText(news, game ? "Your clock is running" : "Your race starts in ");
  setText(clock, game ? "" : clockText(msToStart(race) + 999));
  setText(way, game ? "Go to your game" : "Go to the race");
  way.href = game ? gamePath(game) : racePath(race.race);
  // Nothing behind a modal dialog can be pressed, and a game's last dialog stays open for long.
  const place = document.querySelector("dialog[open]") ?? document.body;
  if (bar.parentNode !== place) place.prepend(bar);
}
