/** Beside the board of a race game: the rivals' ghosts, and afterwards the result and the rematch. */

import { get } from "../net/api.js";
import { make } from "../page/dom.js";
import { racePath } from "../page/paths.js";
import { followRace } from "./feed.js";
import { Rematch } from "./rematch.js";
import { showResult } from "./result.js";
import { throttled } from "./throttle.js";
import { inOrder, runnerAt, TrackView } from "./track.js";
import { isDaily } from "./words.js";

/**
 * @import { Standings, Track } from "./shapes.js"
 * @import { Runner } from "./track.js"
 * @typedef {{raceId: string, gameId: string, playerId: string, ranked: boolean,
 *   elapsedMs: () => number, home: () => number, status: () => string}} Subject The game on the
 *   board, whoever's it is. Its clock and cards home are those of the frame on show.
 */

const TICK_MS = 200;
// Up to this many entrants, everyone is somebody's neighbour and news is worth having at once.
const SMALL_FIELD = 6;
const RECHOOSE_MS = 10_000;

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
  const viewer = first.you?.player.id;
  const glance = make("p", { class: "glance" });
  const result = make("div", { class: "result" });
  const track = new TrackView(make("ol", { class: "track", "aria-label": "Cards home" }));
  const caption = make("p", { class: "help" });
  const rematch = new Rematch();
  const title = make("h2", {}, isDaily(raceId) ? "Daily race" : "Friends’ race");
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
  const playing = () => status() === "playing";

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
    const player = standings.rows.find((row) => row.player.id === playerId)?.player;
    const name = playerId === viewer ? "You" : (player?.name ?? "This game");
    const note = subject.ranked ? "" : "Unranked";
    const ms = elapsedMs();
    const since = standings.rows.find((row) => row.game === gameId && row.home === home())?.time_ms;
    /** @type {Runner} */
    const own = { game: gameId, name, note, tone: "you", home: home(), since: since ?? ms };
    const runners = inOrder([own, ...ghosts.map((ghost) => runnerAt(ghost, ms))]);
    track.show(runners);
    setText(glance, rematch.waiting ? "A rematch has been called" : gapText(own, runners));
    setText(
      caption,
      ghosts.length
        ? "Cards home at this point on each player’s own clock."
        : "Nobody else has raced yet.",
    );
  }

  const { fetchOwnRow } = followRace(first, {
    viewer: () => viewer,
    onStandings(latest) {
      const news = JSON.stringify(latest.rows) !== JSON.stringify(standings.rows);
      standings = latest;
      if (latest.you?.game === gameId) showResult(result, latest, { replay: false });
      rematch.show(latest, viewer);
      if (news) fetchGhosts();
    },
    onRematch: (following) => rematch.called(following),
  });
  fetchGhosts();

  let was = status();
  setInterval(() => {
    draw();
    if (was !== status()) fetchOwnRow();
    was = status();
  }, TICK_MS);
  // Who is nearest changes as the clock runs, even when the standings do not.
  setInterval(() => playing() && !document.hidden && fetchGhosts(), RECHOOSE_MS);
}

/** @param {Runner} own @param {Runner[]} runners */
function gapText(own, runners) {
  const rival = runners.find((runner) => runner !== own);
  if (!rival) return "First on the track";
  const gap = own.home - rival.home;
  return `${gap ? `${Math.abs(gap)} ${gap > 0 ? "ahead of" : "behind"}` : "Level with"} ${rival.name}`;
}

/** @param {HTMLElement} element @param {string} text */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
