/** The comparison page: two games of one deal, side by side under one set of controls. */

import { BoardView } from "../board/board.js";
import { inWords, parseMove, pointOut } from "../board/moves.js";
import { ChanceBar, swingParts } from "../chance/bar.js";
import { Chances } from "../chance/chances.js";
import { find, pageData } from "../page/dom.js";
import { clockText, playedMs } from "../page/time.js";
import { putInAddress } from "../replay/address.js";
import { Film, withoutUndone } from "../replay/film.js";
import { drawTimeline } from "../replay/timeline.js";
import { Transport } from "../replay/transport.js";
import { byClock, byStock, nearest } from "./locks.js";
import { parting } from "./parting.js";

/** @import { Game } from "../shapes.js" */

/** @type {Game[]} */
const games = pageData("compared-games");
const sides = [...document.querySelectorAll(".side")];
const small = matchMedia("(max-width: 700px)").matches;
const views = sides.map((side) => new BoardView(find(".side-board", HTMLElement, side), { small }));
const films = games.map(
  ({ id }) => new Film(id, () => films.every(({ frames }) => frames.length) && lock()),
);
const chances = games.map(({ id }) => new Chances(id));
const bars = sides.map((side) => {
  const bar = new ChanceBar();
  find("header", HTMLElement, side).after(bar.element);
  return bar;
});
const stockLock = find("#lock-stock", HTMLInputElement);
const transport = new Transport(arrive);
let reels = films.map(({ frames }) => frames);
/** @type {import("./locks.js").Stop[]} */
let stops = [];
/** Each game's event where the viewer last went. A change of lock comes as near to it as it can. */
let chosen = [0, 0];
let onShow = [0, 0];

const inAddress = location.hash.match(/^#(\d+)-(\d+)(-stock)?$/);
if (inAddress) {
  chosen = [Number(inAddress[1]), Number(inAddress[2])];
  stockLock.checked = Boolean(inAddress[3]);
}

/** @param {number} side @param {string} part @param {string} text */
function write(side, part, text) {
  find(part, HTMLElement, sides[side]).textContent = text;
}

/** @param {number} index @param {boolean} animate */
function arrive(index, animate) {
  chosen = stops[index].places.map((place, side) => reels[side][place].seq);
  find("#difference").textContent = "";
  show(stops[index].places, animate);
}

/** @param {number[]} places @param {boolean} animate */
function show(places, animate) {
  onShow = places;
  putInAddress(chosen.join("-") + (stockLock.checked ? "-stock" : ""));
  places.forEach((place, side) => {
    const frame = reels[side][place];
    views[side].show(frame, { animate });
    pointOut(views[side], null);
    find("h2 a", HTMLAnchorElement, sides[side]).hash = String(frame.seq);
    write(side, ".side-clock", clockText(playedMs(frame)));
    write(side, ".side-home", String(frame.progress.home));
    write(side, ".side-move", inWords(frame, reels[side][place - 1]));
  });
  showChances();
}

function showChances() {
  onShow.forEach((place, side) => {
    const swing = chances[side].swing(reels[side][place].seq);
    bars[side].show(swing?.percent ?? null);
    write(side, ".side-chance", swing ? `${swing.percent}% to win` : "");
    find(".side-swing", HTMLElement, sides[side]).replaceChildren(...swingParts(swing));
  });
}

function chart() {
  const shown = reels.map((reel, side) => stops.map(({ places }) => reel[places[side]]));
  drawTimeline(
    shown.map((frames) => frames.map(({ progress }) => progress.home)),
    { chances: shown.map((frames, side) => chances[side].along(frames.map(({ seq }) => seq))) },
  );
}

/** Pairs the games by the chosen lock. */
function lock() {
  // An undo can put a card back on the stock, so that lock follows only the moves that stood.
  reels = films.map(({ frames }) => (stockLock.checked ? withoutUndone(frames) : frames));
  stops = (stockLock.checked ? byStock : byClock)(reels);
  chart();
  transport.pause();
  transport.load(
    stops.map(({ ms }) => ms),
    nearest(reels, stops, chosen),
  );
  show(stops[transport.index].places, false);
  find("#locks", HTMLFieldSetElement).disabled = false;
}

function showParting() {
  stockLock.checked = true;
  lock();
  const places = parting(reels);
  const note = find("#difference");
  if (!places) {
    note.textContent = "The two games made the same moves throughout.";
    return;
  }
  // No stop need have both games at their first difference.
  const seqs = places.map((place, side) => reels[side][place].seq);
  transport.seek(nearest(reels, stops, seqs));
  show(places, false);
  // Numbered as each game's own replay does, which counts undone moves and undos too.
  const moves = new Set(reels.flatMap((reel, side) => reel[places[side] + 1]?.seq ?? []));
  const [one, other] = moves;
  note.textContent = other
    ? `They first differ at move ${one} of the first game, and ${other} of the second.`
    : `The games first differ at move ${one}.`;
  reels.forEach((reel, side) => {
    const [before, next] = reel.slice(places[side]);
    pointOut(views[side], next ? parseMove(next.action) : null);
    write(side, ".side-swing", "");
    write(side, ".side-move", next ? `Next: ${inWords(next, before)}` : "No further move");
  });
}

find("#locks").addEventListener("change", lock);
find("#first-difference").addEventListener("click", showParting);
games.forEach(({ frame }, side) => {
  films[side].add([frame]);
  chances[side].load().then(() => {
    if (!stops.length) return;
    chart();
    showChances();
  });
});
