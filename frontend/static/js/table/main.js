/** The game page: it is played by its owner while it runs, and otherwise watched or replayed. */

import { openGame } from "../net/api.js";
import { setServerTime } from "../net/socket.js";
import { keepAwake } from "../page/awake.js";
import { find, pageData } from "../page/dom.js";
import { listenToShortcuts } from "../page/keys.js";
import { dealPath } from "../page/paths.js";
import { prefer } from "../page/preferences.js";
import { siteLink } from "../page/site.js";
import { onPress } from "../page/toast.js";
import { showEnding } from "../play/ending.js";
import { play } from "../play/play.js";
import { serverSource } from "../play/server.js";
import { share } from "../site/clipboard.js";
import { wireDialogs } from "./dialogs.js";
import { Table } from "./table.js";
import { renewVeil, wireVeil } from "./veil.js";

/** @type {{game: import("../shapes.js").Game, mine: boolean, moves: string[],
 *   trail?: import("../board/moves.js").Position[], grade: string,
 *   now: string, inCrowd?: boolean, ghost?: import("../race/shapes.js").Track | null}} */
const { game, mine, moves, trail, grade, now, inCrowd, ghost } = pageData("table-data");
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
  if (game.deal) return openGame("/games", { deal: game.deal, against: ghost?.game });
  if (game.race) return openGame(`/races/${game.race}/games`);
  return openGame(`/games/${game.id}/forks`, { seq: 0 });
}

function dare() {
  const link = siteLink(`${dealPath(game.deal ?? "")}?against=${game.id}`);
  return share(`Can you beat ${mine ? "my" : "this"} game of Rank and File?\n${link}`);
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
  if (button.name === "dare") onPress(button, dare);
}
if (ghost && !game.race) {
  import("./dare.js").then(({ mountGhost }) => mountGhost(find("#companion"), ghost, table));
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
  const last = await play(table, source, game.frame, moves, trail);
  keepAwake(false);
  if (restarting && last.status === "resigned") find("#same-deal").click();
  else showEnding(last, { grade, raceResult: () => raceResult() });
}
const viewing = import("../replay/viewer.js");
find("#ending-review").addEventListener("click", async () => (await viewer).review());
find("#ending-replay").addEventListener("click", async () => (await viewer).replay());
enter("view");
const viewer = viewing.then(({ Viewer }) => new Viewer(table));
