/** A race's page, from the gathering to the result. */

import { get } from "../net/api.js";
import { keepAwake } from "../page/awake.js";
import { find, setText } from "../page/dom.js";
import { gamePath } from "../page/paths.js";
import { wayTo } from "../page/ready-table.js";
import { onPress } from "../page/toast.js";
import { share } from "../site/clipboard.js";
import { Broadcast } from "./broadcast.js";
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
const LIVE_ROWS = 100;

const page = new RacePage({
  rows: FIRST_ROWS,
  onChange: draw,
  onRematch: (following) => rematch.called(following),
});
const { race } = page.standings;
const rematch = new Rematch();
const broadcast = new Broadcast();
const chart = new Chart(find("#chart"));
const track = new TrackView(find("#track"));
const veiled = () => "veiled" in find("#entry").dataset;
// Another's cards are the first sign that the veil was lifted from some other tab.
const leaders = new Leaders(
  find("#tiles"),
  race,
  (owner) => veiled() && owner !== page.viewer && page.renew(),
  ({ type, odds, remarks }) => {
    if (type === "odds") broadcast.odds(odds, page.viewer);
    if (type === "commentary") broadcast.commentary(remarks);
  },
);
const fetchTracks = throttled(
  async () => chart.show((await get(`/races/${race}/tracks`)).tracks, page.viewer),
  () => (page.standings.players > FIRST_ROWS ? 15_000 : 3000),
);

let awaitingDeal = !find("#gathering").hidden && !page.standings.own_clocks;
let charted = "";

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
  find("#report-link").hidden =
    veiled() || rows.every((row) => !row.place || row.status === "playing");
  const present = rows.filter((row) => !row.away);
  leaders.show(foremost(present, BOARDS), rows);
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
onPress(find("#copy-results"), () => share(resultsText(page.standings)));

/** The socket tells only of the top hundred. More are read together, so that their places agree. */
async function readFurther() {
  /** @type {Standing[]} */
  const rows = [];
  for (let cursor = ""; cursor !== null && rows.length < page.options.rows; ) {
    const reply = await get(`/races/${race}?cursor=${cursor}`);
    rows.push(...reply.rows);
    cursor = reply.next;
  }
  page.further = [...new Map(rows.map((row) => [row.game, row])).values()];
  page.draw();
}

onPress(find("#more-standings"), async () => {
  const { options } = page;
  options.rows = options.rows < LIVE_ROWS ? LIVE_ROWS : options.rows + LIVE_ROWS;
  if (options.rows > LIVE_ROWS) await readFurther();
  else page.draw();
});
const renewFurther = throttled(readFurther, () => 20 * page.options.rows);
setInterval(() => {
  const stale = page.further.length && page.standings.state !== "closed";
  if (stale && !document.hidden) renewFurther();
}, 1000);

page.open();
