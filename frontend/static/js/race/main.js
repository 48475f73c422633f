/** A race's page, from the gathering to the result. */

import { get } from "../net/api.js";
import { keepAwake } from "../page/awake.js";
import { find, setText } from "../page/dom.js";
import { gamePath } from "../page/paths.js";
import { wayTo } from "../page/ready-table.js";
import { onPress } from "../page/toast.js";
import { copy } from "../site/clipboard.js";
import { wireChange } from "./change.js";
import { Chart } from "./chart.js";
import { raceClock } from "./clock.js";
import { showGathering } from "./gathering.js";
import { Leaders } from "./leaders.js";
import { RacePage } from "./page.js";
import { wirePeek } from "./peek.js";
import { Rematch } from "./rematch.js";
import { resultsText } from "./summary.js";
import { throttled } from "./throttle.js";
import { runnerOf, TrackView } from "./track.js";

/** @import { Standing } from "./shapes.js" */

const BOARDS = 4;
const LANES = 6;
const FIRST_ROWS = 25;

const page = new RacePage({
  rows: FIRST_ROWS,
  onChange: draw,
  onRematch: (following) => rematch.called(following),
});
const { race } = page.standings;
const rematch = new Rematch();
const chart = new Chart(find("#chart"));
const track = new TrackView(find("#track"));
const veiled = () => "veiled" in find("#entry").dataset;
// Another's cards are the first sign that the veil was lifted from some other tab.
const leaders = new Leaders(find("#tiles"), (owner) => {
  if (veiled() && owner !== page.viewer) page.renew();
});
const fetchTracks = throttled(
  async () => chart.show((await get(`/races/${race}/tracks`)).tracks, page.viewer),
  () => (page.standings.players > FIRST_ROWS ? 15_000 : 3000),
);

let awaitingDeal = !find("#gathering").hidden && !page.standings.own_clocks;
let charted = "";
/** @type {string | null} */
let cursor = null;

function draw() {
  const { rows, you, state, starts_at, players } = page.standings;
  const dealt = state === "open" || (state === "closed" && starts_at !== null);
  keepAwake(state === "waiting" || state === "countdown");
  find("#gathering").hidden = dealt;
  find("#racing").hidden = !dealt;
  if (!dealt) return showGathering(page);
  if (awaitingDeal && you?.game && you.status === "playing") {
    awaitingDeal = false;
    return location.assign(wayToTable(you.game, you.player));
  }

  if (!rematch.element.isConnected) find("#rematch").append(rematch.element);
  rematch.show(page.standings, page.viewer);
  find("#leaders").hidden = find("#chart-panel").hidden = !players;
  find("#tiles").hidden = veiled();
  find("#veiled").hidden = !veiled();
  find("#more-standings").hidden = players <= page.options.rows;
  find("#copy-results").hidden = !players;
  leaders.show(foremost(rows, BOARDS), rows);
  track.show(foremost(rows, LANES).map((row) => runnerOf(row, page.viewer)));
  showClock();
  const scores = JSON.stringify([rows, you]);
  if (players && scores !== charted) fetchTracks();
  charted = scores;
}

/** @param {string} id @param {import("../shapes.js").Player} player */
function wayToTable(id, player) {
  const { deal: frame, starts_at: started_at, limit_ms, paused_ms } = page.standings;
  if (!frame || !started_at) return gamePath(id);
  const always = { ranked: true, best: null, deal: null, imported: false, source: null };
  return wayTo({ id, player, race, started_at, limit_ms, paused_ms, frame, ...always }, true);
}

/** The leader, then the best of those still playing, then the best of the rest. @param {Standing[]} rows @param {number} count */
function foremost(rows, count) {
  const running = rows.filter((row) => row.status === "playing");
  const chosen = [...new Set([...rows.slice(0, 1), ...running, ...rows])].slice(0, count);
  return rows.filter((row) => chosen.includes(row));
}

function showClock() {
  const clock = find("#race-clock");
  clock.hidden = page.standings.own_clocks || page.standings.state !== "open";
  if (clock.hidden) return;
  const { time, caption, urgent } = raceClock(page.standings);
  clock.classList.toggle("urgent", urgent);
  setText(find("#race-clock b"), time);
  setText(find("#race-clock span"), caption);
}

setInterval(showClock, 200);
wirePeek(race);
wireChange(page);
onPress(find("#copy-results"), () => copy(resultsText(page.standings)));

onPress(find("#more-standings"), async () => {
  const held = () => page.standings.rows.length + page.further.length;
  if (page.options.rows >= held()) {
    cursor ??= (await get(`/races/${race}`)).next;
    const { rows, next } = await get(`/races/${race}?cursor=${cursor}`);
    page.further.push(...rows);
    cursor = next;
  }
  page.options.rows = held();
  page.draw();
});

page.open();
