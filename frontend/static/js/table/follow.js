/** A game's socket as the table uses it: frames at a pace the eye can follow, the crowd and the link. */

import { connect } from "../net/socket.js";
import { currentViewer } from "../net/viewer.js";
import { find, reducedMotion } from "../page/dom.js";
import { toast } from "../page/toast.js";

/**
 * @import { Frame, Game, Refusal } from "../shapes.js"
 * @typedef {{onFrame: (frame: Frame) => void, onRefusal?: (refusal: Refusal) => void,
 *   onLink?: (open: boolean) => void,
 *   onChance?: (chance: {seq: number, percent: number}) => void,
 *   onRemark?: (remark: import("../chance/remarks.js").Remark) => void,
 *   onCheers?: (counts: Record<string, number>) => void}} Listeners
 */

const FINISH_STEP_MS = 35;

/** @param {Game} game @param {Listeners} listeners */
export function follow(game, { onFrame, onRefusal, onLink, onChance, onRemark, onCheers }) {
  /** @type {Frame[]} */
  const backlog = [];
  let timer = 0;
  let lastMs = game.frame.elapsed_ms;

  function deliver() {
    timer = 0;
    const frame = backlog.shift();
    if (!frame) return;
    // Finish stores all its moves at one instant, and they would pass in a single paint.
    const finishing = frame.action?.endsWith("^") && frame.elapsed_ms === lastMs;
    lastMs = frame.elapsed_ms;
    if (finishing && !reducedMotion.matches && !document.hidden) {
      timer = setTimeout(deliver, FINISH_STEP_MS);
    }
    onFrame(frame);
    if (!timer) deliver();
  }

  const socket = connect(`/games/${game.id}${onChance ? "?chance=1&commentary=1" : ""}`, {
    eager: game.ranked && game.player.id === currentViewer(),
    onMessage(message) {
      // An error without `seq` answers no command: it is why the socket was turned away.
      if (message.type === "error" && !("seq" in message)) toast(message.message);
      else if (message.type === "error") onRefusal?.(message);
      if (message.type === "crowd") showCrowd(message.watching);
      if (message.type === "chance") onChance?.(message);
      if (message.type === "remark") onRemark?.(message);
      if (message.type === "cheers") onCheers?.(message.cheers);
      if (message.type !== "frame") return;
      backlog.push(message);
      if (!timer) deliver();
    },
    onLink(link) {
      find("#link-lost").hidden = link === "open";
      onLink?.(link === "open");
      if (link === "gone") location.reload();
    },
  });

  function close() {
    socket.close();
    showCrowd(0);
    find("#link-lost").hidden = true;
  }

  return { ...socket, close, behind: () => timer !== 0 };
}

/** @param {number} watching */
function showCrowd(watching) {
  find("#crowd").hidden = !watching;
  find("#crowd").textContent = `${watching} watching`;
}
