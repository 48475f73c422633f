/** The big screen: the gathering, the race and the podium, one after another with nobody's help. */

import { connect, serverNow, setServerTime } from "../net/socket.js";
import { keepAwake } from "../page/awake.js";
import { find, pageData, setText } from "../page/dom.js";
import { raceScreenPath } from "../page/paths.js";
import { clockText } from "../page/time.js";
import { raceClock, timeUntil } from "../race/clock.js";
import { noteOf, runnerOf, TrackView } from "../race/track.js";
import { fit } from "./fit.js";
import { showArrivals, startClock } from "./gathering.js";
import { medallists, showPodium } from "./podium.js";

/** @import { Standing, Standings } from "../race/shapes.js" */

// Those below the podium are shown this many at a time, for this long.
const PAGE_ROWS = 30;
const PAGE_MS = 10_000;

/** @type {{now: string, standings: Standings, before: string | null, follows_today: boolean}} */
const data = pageData("screen-data");
const entriesEnd = () => Date.parse(standings.entries_end_at ?? "");
const track = new TrackView(find("#track"));
let { standings } = data;
/** The race to show after this one. */
let following = data.follows_today ? "today" : "";
let linked = false;
/** When the results went up. @type {number | undefined} */
let closedAt;
let drawnPage = 0;

function phase() {
  const { state, starts_at } = standings;
  return state === "closed" && !starts_at ? "cancelled" : state;
}

function belowPodium() {
  const above = medallists(standings.rows);
  return standings.rows.filter((row) => !above.includes(row));
}

function pages() {
  return Math.max(1, Math.ceil(belowPodium().length / PAGE_ROWS));
}

function draw() {
  const { state, rows } = standings;
  const gathering = state === "waiting" || state === "countdown";
  const nothing = gathering ? "" : nothingText();
  find("#screen").dataset.state = phase();
  find("#gathering").hidden = !gathering;
  find("#racing").hidden = gathering || Boolean(nothing);
  find("#nothing").hidden = !nothing;
  setText(find("#nothing"), nothing);
  if (gathering) showArrivals(standings);
  showPodium(state === "closed" ? rows : []);
  if (state === "closed") {
    closedAt ??= Date.now();
    const size = Math.ceil(belowPodium().length / pages());
    showLanes(belowPodium().slice(drawnPage * size, (drawnPage + 1) * size), size);
  } else showLanes(gathering ? [] : rows, rows.length);
  drawClock();
}

/** @param {Standing[]} rows @param {number} room How many lanes to make room for. */
function showLanes(rows, room) {
  find("#field").hidden = !rows.length;
  const most = find("#podium").hidden ? 4 : 2;
  fit(track.list, room, Math.min(most, 1 + [10, 30, 60].filter((limit) => room > limit).length));
  track.show(rows.map(laneOf));
}

/** Final results need the time that decided a place, and a live lane only how it ended. @param {Standing} row */
function laneOf(row) {
  const runner = runnerOf(row);
  const { bot } = row.player;
  if (standings.state === "closed")
    runner.note = noteOf(bot, row.home ? clockText(row.time_ms) : "");
  else if (row.status === "playing" && !row.away) runner.note = noteOf(bot, "");
  return runner;
}

function nothingText() {
  if (phase() === "cancelled") return "This race was called off before it started.";
  if (standings.players) return "";
  return phase() === "closed" ? "Nobody ran this race." : "Nobody has raced yet. Scan to be first.";
}

function summary() {
  const { state, host, people, players, rows } = standings;
  const parts = [];
  if (state === "closed" && following) {
    parts.push(following === "today" ? "Today’s race is next" : "A rematch is next");
  }
  if (phase() === "open" || phase() === "closed") {
    const playing = rows.filter((row) => row.place && row.status === "playing").length;
    parts.unshift(people === 1 ? "1 player" : `${people} players`);
    if (state === "closed") parts.unshift("Final results");
    if (players > rows.length) parts.push(`The top ${rows.length} are shown`);
    else if (playing) parts.push(`${playing} still playing`);
    if (state === "open" && standings.ends_at) parts.push("Time is called");
  } else if (host && state !== "closed") parts.push(`Hosted by \u2068${host.name}\u2069`);
  return parts.join(" · ");
}

function clock() {
  if (standings.state === "waiting") return startClock(standings);
  if (standings.state !== "open") return null;
  if (!standings.own_clocks) return raceClock(standings);
  const time = timeUntil(entriesEnd());
  return { time, caption: serverNow() < entriesEnd() ? "left to enter" : "Entries have ended" };
}

function drawClock() {
  /** @type {{time: string, caption: string, urgent?: boolean} | null} */
  const shown = clock();
  find("#screen-clock").hidden = !shown;
  find("#screen-clock").classList.toggle("urgent", Boolean(shown?.urgent));
  setText(find("#clock"), shown?.time ?? "");
  setText(find("#clock-caption"), shown?.caption ?? "");
  setText(find("#summary"), summary());
  const enterable = standings.state === "open" && serverNow() < entriesEnd();
  document.querySelector("#daily-code")?.toggleAttribute("hidden", !enterable);
  if (standings.state !== "countdown") return;
  const seconds = Math.ceil((Date.parse(standings.starts_at ?? "") - serverNow()) / 1000);
  setText(find("#countdown"), seconds > 0 ? String(seconds) : "Go!");
}

/** Turns the pages of the results, and then goes on to the next race. */
function dwell() {
  if (closedAt === undefined) return;
  const page = Math.floor((Date.now() - closedAt) / PAGE_MS);
  // While the server is away, leaving would end on the browser's error page, for good.
  const next = phase() === "cancelled" ? data.before : following;
  if (next && linked && page >= pages()) {
    clearInterval(ticking);
    return location.replace(raceScreenPath(next));
  }
  if (drawnPage === page % pages()) return;
  drawnPage = page % pages();
  draw();
}

setServerTime(data.now);
keepAwake();
draw();
// The public socket, whose top hundred come four times a second.
connect(`/races/${standings.race}`, {
  onMessage(message) {
    if (message.type === "rematch") following = message.race;
    if (message.type !== "standings") return;
    standings = message;
    if (standings.kind === "friends") setText(find("h1 bdi"), standings.title ?? "Friends’ race");
    draw();
  },
  onLink(link) {
    linked = link === "open";
    find("#link-lost").hidden = linked;
  },
});

const ticking = setInterval(() => {
  drawClock();
  dwell();
}, 200);
