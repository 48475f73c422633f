/** Beside the board of a race game: the rivals' ghosts, and afterwards the result and the rematch. */

import { get } from "../net/api.js";
import { currentViewer, onViewerChange } from "../net/viewer.js";
import { make, setText } from "../page/dom.js";
import { racePath } from "../page/paths.js";
import { followRace } from "./feed.js";
import { Rematch } from "./rematch.js";
import { showResult } from "./result.js";
import { throttled } from "./throttle.js";
import { inOrder, runnerAt, runnerOf, TrackView } from "./track.js";

/**
 * @import { Standing, Standings, Track } from "./shapes.js"
 * @import { Runner } from "./track.js"
 * @typedef {{raceId: string, gameId: string, playerId: string, ranked: boolean,
 *   elapsedMs: () => number, home: () => number, status: () => string, atEnd: () => boolean,
 *   onStandings: (standings: Standings) => void}} Subject The game on the board, whoever's it is.
 *   Its clock, its cards home and `atEnd` are those of the frame on show.
 */

const TICK_MS = 200;
// Up to this many entrants, everyone is somebody's neighbour and news is worth having at once.
const SMALL_FIELD = 6;
const RECHOOSE_MS = 10_000;
const KINDS = { daily: "Daily race", friends: "Friends’ race" };

/** @param {HTMLElement} element @param {Subject} subject */
export function mountRaceCompanion(element, subject) {
  const href = new URL("../../css/track.css", import.meta.url).href;
  document.head.append(make("link", { rel: "stylesheet", href }));
  const begin = async () => accompany(element, subject, await get(`/races/${subject.raceId}`));
  throttled(begin, () => 3000)();
}

/** @param {HTMLElement} element @param {Subject} subject @param {Standings} first */
function accompany(element, subject, first) {
  const { raceId, gameId, playerId, elapsedMs, home, status } = subject;
  const glance = make("p", { class: "glance" });
  const result = make("div", { class: "result" });
  const track = new TrackView(make("ol", { class: "track", "aria-label": "Cards home" }));
  const caption = make("p", { class: "help" });
  const rematch = new Rematch();
  const title = make("h2", {}, make("bdi", {}, first.title ?? KINDS[first.kind]));
  const heading = make(
    "div",
    { class: "row spread" },
    title,
    make("a", { href: racePath(raceId) }, "Standings"),
  );
  const body = make(
    "div",
    { class: "ghosts" },
    heading,
    result,
    rematch.element,
    track.list,
    caption,
  );
  element.replaceChildren(glance, body);

  let standings = first;
  /** @type {Track[]} */
  let ghosts = [];

  const fetchGhosts = throttled(
    async () => {
      const query = `elapsed_ms=${Math.round(elapsedMs())}&home=${home()}`;
      /** @type {{tracks: Track[]}} */
      const { tracks } = await get(`/races/${raceId}/ghosts?${query}`);
      ghosts = tracks.filter((ghost) => ghost.game !== gameId);
      draw();
    },
    () => (standings.players > SMALL_FIELD ? 5000 : 1000),
  );

  function draw() {
    const { rows, you } = standings;
    const player = rows.find((row) => row.player.id === playerId)?.player;
    const name = playerId === currentViewer() ? "You" : (player?.name ?? "This game");
    const note = subject.ranked ? "" : "Unranked";
    const ms = elapsedMs();
    const row = [...rows, you].find((each) => each?.game === gameId);
    const since = row?.home === home() ? row.time_ms : ms;
    /** @type {Runner} */
    let own = { game: gameId, name, note, tone: "you", home: home(), since };
    let rivals = ghosts.map((ghost) => runnerAt(ghost, ms));
    if (subject.atEnd()) {
      own = row ? { ...runnerOf(row), name, tone: "you" } : { ...own, place: "–" };
      rivals = around(own, rows, ghosts).map((each) => runnerOf(each));
    }
    const runners = inOrder([own, ...rivals]);
    track.show(runners);
    setText(glance, rematch.waiting ? "A rematch has been called" : gapText(own, runners));
    setText(caption, rivals.length ? captionText() : "Nobody else has raced yet.");
  }

  function captionText() {
    if (!subject.atEnd()) return "Cards home at this point on each player’s own clock.";
    return standings.state === "closed" ? "The race as it ended." : "The race as it stands.";
  }

  const { fetchOwnRow } = followRace(first, {
    viewer: currentViewer,
    onStandings(latest) {
      const news = JSON.stringify(latest.rows) !== JSON.stringify(standings.rows);
      standings = latest;
      subject.onStandings(latest);
      if (latest.you?.game === gameId) showResult(result, latest, { replay: false });
      rematch.show(latest, currentViewer());
      if (news) fetchGhosts();
    },
    onRematch: (following) => rematch.called(following),
  });
  fetchGhosts();
  onViewerChange(fetchOwnRow);

  let was = status();
  setInterval(() => {
    draw();
    if (was !== status()) fetchOwnRow();
    was = status();
  }, TICK_MS);
  // Who is nearest changes as the clock runs, even when the standings do not.
  setInterval(() => status() === "playing" && !document.hidden && fetchGhosts(), RECHOOSE_MS);
}

/**
 * The leaders, those on either side of a runner, and any bot that was their ghost.
 * @param {Runner} own @param {Standing[]} rows @param {Track[]} ghosts
 */
function around(own, rows, ghosts) {
  const others = rows.filter((row) => row.game !== own.game);
  const people = others.filter((row) => !row.player.bot);
  const ahead = people.filter((row) => (row.home - own.home || own.since - row.time_ms) > 0).length;
  const near = [...people.slice(0, 3), ...people.slice(Math.max(0, ahead - 1), ahead + 1)];
  const shown = new Set([...new Set([...near, ...people])].slice(0, SMALL_FIELD - 1));
  return others.filter((row) =>
    row.player.bot ? ghosts.some(({ game }) => game === row.game) : shown.has(row),
  );
}

/** @param {Runner} own @param {Runner[]} runners */
function gapText(own, runners) {
  const rival = runners.find((runner) => runner !== own);
  if (!rival) return "First on the track";
  const gap = own.home - rival.home;
  return `${gap ? `${Math.abs(gap)} ${gap > 0 ? "ahead of" : "behind"}` : "Level with"} ${rival.name}`;
}
