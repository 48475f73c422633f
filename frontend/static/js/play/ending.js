/** What the player sees when the game ends: the result, a celebration, and ways to go on. */

import { looseCard } from "../board/sprite.js";
import { find } from "../page/dom.js";
import { gamePath } from "../page/paths.js";
import { siteLink } from "../page/site.js";
import { clockText, playedMs } from "../page/time.js";
import { onPress } from "../page/toast.js";
import { hasShareSheet, share } from "../site/clipboard.js";
import { celebrate, WINNING_FAN } from "./celebration.js";
import { isStuck } from "./stuck.js";

/** @import { OpenFrame } from "../shapes.js" */

/** @param {OpenFrame} frame */
function causeOf(frame) {
  if (frame.status === "timed_out") return "Time ran out.";
  return isStuck(frame) ? "There was no way forward." : "You resigned.";
}

/** @param {OpenFrame} frame @param {string} grade */
function shareText(frame, grade) {
  const { game, status, progress } = frame;
  const reached = status === "won" ? "Won" : `${progress.home} of 104 home`;
  const deal = grade ? `, ${grade} deal` : "";
  const link = siteLink(gamePath(game));
  return `Rank and File${deal}\n${reached} in ${clockText(playedMs(frame))}\n${link}`;
}

/**
 * @param {OpenFrame} frame
 * @param {{grade: string, raceResult: () => string | undefined}} occasion
 */
export function showEnding(frame, { grade, raceResult }) {
  const won = frame.status === "won";
  const dialog = find("#ending", HTMLDialogElement);
  for (const other of document.querySelectorAll("dialog")) other.close();
  for (const part of dialog.querySelectorAll(`[data-after=${won ? "loss" : "win"}]`)) {
    part.toggleAttribute("hidden", true);
  }
  find("#ending-title").textContent = won ? "You won!" : `${frame.progress.home} of 104 cards home`;
  find("#ending-line").textContent = won ? "All eight foundations, ace to king." : causeOf(frame);
  find("#ending-time").textContent = clockText(playedMs(frame));
  const fan = won ? WINNING_FAN : ["", "", ""];
  find("#ending-fan").replaceChildren(...fan.map((card) => looseCard(card, "full")));
  for (const button of dialog.querySelectorAll("button")) {
    if (button.name !== "share") continue;
    if (hasShareSheet) button.textContent = "Share result";
    onPress(button, async () => {
      const text = raceResult() ?? shareText(frame, grade);
      await share(text).catch((error) => {
        find("#ending-text").textContent = text;
        throw error;
      });
    });
  }
  // Messages, a race's result and its rematch would be behind the dialog, so it borrows them.
  for (const place of dialog.querySelectorAll("[data-borrows]")) {
    const part = find(`#${place.getAttribute("data-borrows")}`);
    const { parentNode, nextSibling } = part;
    place.append(part);
    dialog.addEventListener("close", () => parentNode?.insertBefore(part, nextSibling));
  }
  dialog.showModal();
  if (won) celebrate();
}
