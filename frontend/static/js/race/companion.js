/** Beside the board of a race game: the rivals' ghosts, and afterwards the result and the rematch. */

import { get } from "../net/api.js";
import { currentViewer } from "../net/viewer.js";
import { make, setText } from "../page/dom.js";
import { racePath } from "../page/paths.js";
import { followRace } from "./feed.js";
import { Rematch } from "./rematch.js";
import { shareText, showResult } from "./result.js";
import { throttled } from "./throttle.js";
import { gapText, ghostRunner, inOrder, noteOf, runnerAt, runnerOf, TrackView } from "./track.js";
import { ordinal } from "./words.js";

/**
 * @import { Ghost, Standings, Track } from "./shapes.js"
 * @import { Runner } from "./track.js"
 * @typedef {{raceId: string, gameId: string, player: import("../shapes.js").Player, ranked: boolean,
 *   elapsedMs: () => number, home: () => number, live: () => boolean, atEnd: () => boolean,
 *   onStandings: (standings: Standings) => void}} Subject The game on the board, whoever's it is.
 *   Its clock and cards home are those of the frame on show, which may be its latest or its last.
 */

const TICK_MS = 200;
const TRACKS_REST_MS = 5000;
const KINDS = { daily: "Daily race", friends: "Friends’ race" };

/**
 * @param {HTMLElement} element
 * @param {Subject} subject
 * @returns {() => string | undefined} Gives the result to share, once the viewer's ranked game has one.
 */
export function mountRaceCompanion(element, subject) {
  const href = new URL("../../css/track.css", import.meta.url).href;
  document.head.append(make("link", { rel: "stylesheet", href }));
  const { raceId, gameId, player, elapsedMs, home } = subject;
  const glance = make("p", { class: "glance" });
  const result = make("div", { class: "result" });
  const track = new TrackView(make("ol", { class: "track", "aria-label": "Cards home" }));
  const caption = make("p", { class: "help" });
  const rematch = new Rematch();
  const setAside = document.querySelector("template#set-aside");
  const title = make("bdi");
  const heading = make(
    "div",
    { class: "row spread" },
    make("h2", {}, title),
    make("a", { class: "to-standings", href: racePath(raceId) }, "Standings"),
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

  /** @type {Standings | undefined} */
  let standings;
  /** @type {Ghost[]} */
  let ghosts = [];
  /** For a position that has been rewound to, of which the socket knows nothing. @type {Track[]} */
  let tracks = [];
  let tracksAreOld = true;

  const fetchTracks = throttled(
    async () => {
      const query = `elapsed_ms=${Math.round(elapsedMs())}&home=${home()}`;
      /** @type {{tracks: Track[]}} */
      const reply = await get(`/races/${raceId}/ghosts?${query}`);
      tracks = reply.tracks.filter(({ game }) => game !== gameId);
    },
    () => TRACKS_REST_MS,
  );

  /** @param {Standings} race @returns {Runner[]} */
  function rivalsIn({ rows }) {
    if (subject.atEnd()) {
      return rows.filter((row) => row.game !== gameId).map((row) => runnerOf(row));
    }
    if (subject.live()) return ghosts.map(ghostRunner);
    if (tracksAreOld) fetchTracks();
    tracksAreOld = false;
    return tracks.map((each) => runnerAt(each, elapsedMs()));
  }

  function draw() {
    if (!standings) return;
    const { rows, you, people, state } = standings;
    const name = player.id === currentViewer() ? "You" : player.name;
    const row = [...rows, you].find((each) => each?.game === gameId);
    const place = subject.live() && row?.place ? `${ordinal(row.place)} of ${people}` : "";
    const note = noteOf(player.bot, subject.ranked ? place : "Unranked");
    const since = row?.home === home() ? row.time_ms : elapsedMs();
    /** @type {Runner} */
    let own = { game: gameId, name, note, tone: "you", home: home(), since };
    let meaning = "Cards home at this point on each player’s own clock.";
    if (subject.atEnd()) {
      own = row ? { ...runnerOf(row), name, tone: "you" } : { ...own, place: "–" };
      meaning = state === "closed" ? "The race as it ended." : "The race as it stands.";
    }
    const runners = inOrder([own, ...rivalsIn(standings)]);
    track.show(runners);
    setText(glance, rematch.waiting ? "A rematch has been called" : gapText(own, runners));
    setText(caption, runners.length > 1 ? meaning : "Nobody else has raced yet.");
  }

  followRace(raceId, `beside/${gameId}`, {
    onStandings(latest, latestGhosts) {
      if (!standings) element.replaceChildren(glance, body);
      [standings, ghosts, tracksAreOld] = [latest, latestGhosts, true];
      setText(title, latest.title ?? KINDS[latest.kind]);
      subject.onStandings(latest);
      if (latest.you?.game === gameId) showResult(result, latest, { replay: false });
      else if (latest.own?.set_aside && setAside) showSetAside(result, setAside);
      rematch.show(latest, currentViewer());
      draw();
    },
    onRematch: (following) => rematch.called(following),
    // It brings the time that an outage gives back.
    eager: subject.ranked && player.id === currentViewer(),
  });
  setInterval(draw, TICK_MS);
  return () => {
    const you = standings?.you;
    if (!standings || you?.game !== gameId || you.status === "playing") return undefined;
    return shareText(standings, you);
  };
}

/** @param {HTMLElement} result @param {Element} template */
function showSetAside(result, template) {
  if (result.dataset.shown === "aside" || !(template instanceof HTMLTemplateElement)) return;
  result.dataset.shown = "aside";
  result.replaceChildren(template.content.cloneNode(true));
}
