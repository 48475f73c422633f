/** The game page: it is played by its owner while it runs, and otherwise watched or replayed. */

import { openGame } from "../net/api.js";
import { setServerTime } from "../net/socket.js";
import { keepAwake } from "../page/awake.js";
import { find, pageData } from "../page/dom.js";
import { listenToShortcuts } from "../page/keys.js";
import { prefer } from "../page/preferences.js";
import { onPress } from "../page/toast.js";
import { showEnding } from "../play/ending.js";
import { play } from "../play/play.js";
import { serverSource } from "../play/server.js";
import { wireDialogs } from "./dialogs.js";
import { Table } from "./table.js";
import { renewVeil, wireVeil } from "./veil.js";

/** @type {{game: import("../shapes.js").Game, mine: boolean, moves: string[], grade: string,
 *   now: string, inCrowd?: boolean}} */
const { game, mine, moves, grade, now, inCrowd } = pageData("table-data");
setServerTime(now);
const table = new Table(game);

/** @param {"play" | "view"} mode */
function enter(mode) {
  find("#game").dataset.mode = mode;
  for (const part of document.querySelectorAll("[data-only]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-only") !== mode);
  }
}

function dealAgain() {
  if (game.deal) return openGame("/games", { deal: game.deal });
  if (game.race) return openGame(`/races/${game.race}/games`);
  return openGame(`/games/${game.id}/forks`, { seq: 0 });
}

/** The race has closed, so its deck is no longer kept back. */
function unseal() {
  find("#review-later").remove();
  delete find("#review").dataset.sealed;
  for (const part of document.querySelectorAll("[data-at-close]")) part.removeAttribute("hidden");
  dispatchEvent(new Event("race-closed"));
}

wireDialogs();
listenToShortcuts();
for (const button of document.querySelectorAll("button")) {
  if (button.name === "new-game")
    onPress(button, () => openGame("/games", { grade: grade || undefined }));
  if (button.name === "same-deal") onPress(button, dealAgain);
}

/** A ranked game's result in its race, once the standings have it. @type {() => string | undefined} */
let raceResult = () => undefined;
const { race } = game;
if (race) {
  wireVeil(race);
  let part = "";
  import("../race/companion.js").then(async ({ mountRaceCompanion }) => {
    // No rival has a card home yet, so the server can seat everyone first.
    if (inCrowd) await new Promise((resolve) => setTimeout(resolve, 2000 + 2000 * Math.random()));
    raceResult = mountRaceCompanion(find("#companion"), {
      raceId: race,
      gameId: game.id,
      player: game.player,
      ranked: game.ranked,
      elapsedMs: () => table.shownMs(),
      home: () => table.shown.progress.home,
      live: () => table.live && table.shown.status === "playing",
      atEnd: () => table.shown.status !== "playing",
      onStandings({ ends_at, own, state, you }) {
        if (state === "closed" && document.querySelector("#review-later")) unseal();
        if (game.limit_ms && own?.paused_ms) table.giveBack(own.paused_ms);
        if (own?.set_aside) document.querySelector("#ranked")?.remove();
        if (ends_at) table.callTime(Date.parse(ends_at));
        if (part !== (you?.status ?? "")) renewVeil();
        part = you?.status ?? "";
      },
    });
  });
}

if (mine && game.frame.status === "playing" && game.frame.board) {
  enter("play");
  if (game.ranked) prefer({ quickPlayOffered: true });
  keepAwake(game.ranked);
  let restarting = false;
  for (const id of ["#restart-confirmed", "#resign-confirmed"]) {
    find(id).addEventListener("click", () => {
      restarting = id === "#restart-confirmed";
    });
  }
  let source = serverSource(game);
  if (location.hash === "#again")
    source = await (await import("../study/again.js")).coached(source, game);
  const last = await play(table, source, game.frame, moves);
  keepAwake(false);
  if (restarting && last.status === "resigned") find("#same-deal").click();
  else showEnding(last, { grade, raceResult: () => raceResult() });
}
const viewing = import("../replay/viewer.js");
find("#ending-review").addEventListener("click", async () => (await viewer).review());
find("#ending-replay").addEventListener("click", async () => (await viewer).replay());
enter("view");
const viewer = viewing.then(({ Viewer }) => new Viewer(table));
