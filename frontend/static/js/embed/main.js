/** A game in another site's frame: live while it runs, and to be replayed. It sends no cookie. */

import { BoardView } from "../board/board.js";
import { connect } from "../net/socket.js";
import { find, pageData, setText } from "../page/dom.js";
import { clockText, playedMs } from "../page/time.js";
import { STATUSES } from "../race/words.js";
import { Film } from "../replay/film.js";
import { drawTimeline } from "../replay/timeline.js";
import { Transport } from "../replay/transport.js";

/** @import { Frame, Game } from "../shapes.js" */

/** @type {Game} */
const game = pageData("game-data");
const view = new BoardView(find("#board"));
const film = new Film(game.id, lay, { credentials: "omit" });
const transport = new Transport((index, animate) => show(film.frames[index], animate));
let latest = game.frame;
let shown = latest;

/** @param {Frame} frame @param {boolean} animate */
function show(frame, animate) {
  shown = frame;
  view.show(frame, { animate });
  const live = frame.status === "playing" && frame.seq === latest.seq;
  const state = live ? ["Live"] : frame.status === "playing" ? [] : [STATUSES[frame.status]];
  const parts = [...state, `${frame.progress.home} home`, clockText(playedMs(frame))];
  setText(find("#score"), parts.join(" · "));
  find("#veiled").hidden = Boolean(frame.board);
  find(".deck").hidden = !frame.board;
  find("#live").hidden = latest.status !== "playing";
  find("#live").setAttribute("aria-pressed", String(live));
}

function lay() {
  const { frames } = film;
  drawTimeline([frames.map(({ progress }) => progress.home)], {});
  transport.load(frames.map(playedMs), Math.min(shown.seq, frames.length - 1));
}

/** @param {Frame} frame */
function receive(frame) {
  const following = shown.seq === latest.seq;
  latest = frame;
  if (following) show(frame, Boolean(shown.board));
  film.add([frame]);
}

find("#live").addEventListener("click", () => transport.seek(latest.seq));
receive(latest);
if (latest.status === "playing" || !latest.board) {
  connect(`/games/${game.id}?anonymous=1`, {
    onMessage: (message) => message.type === "frame" && receive(message),
  });
}
