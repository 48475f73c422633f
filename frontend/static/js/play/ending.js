/** What the player sees when the game ends: the result, a celebration, and ways to go on. */

import { counted, RANKS, SUITS } from "../board/cards.js";
import { looseCard } from "../board/sprite.js";
import { find, make, reducedMotion } from "../page/dom.js";
import { clockText } from "../page/time.js";
import { sound } from "../table/sounds.js";

/** @import { OpenFrame } from "../shapes.js" */

/** @param {OpenFrame} frame */
export function showEnding({ status, seq, elapsed_ms, progress }) {
  const won = status === "won";
  for (const other of document.querySelectorAll("dialog")) other.close();
  find("#ending-title").textContent = won
    ? "You won!"
    : status === "resigned"
      ? "You resigned"
      : "Out of time";
  find("#ending-line").textContent = won
    ? "All eight foundations, ace to king."
    : `${counted(104 - progress.home, "card")} short. The replay looks for where it could have been won.`;
  find("#ending-time").textContent = clockText(elapsed_ms);
  find("#ending-home").textContent = String(progress.home);
  find("#ending-moves").textContent = String(won ? seq : seq - 1);
  const fan = won ? ["TH", "JS", "QD", "KC", "AH"] : ["", "", ""];
  find("#ending-fan").replaceChildren(...fan.map((card) => looseCard(card, "full")));
  const dialog = find("#ending", HTMLDialogElement);
  // A race's result and its rematch would be out of reach behind the dialog, so it borrows them.
  const companion = document.querySelector("#companion");
  if (companion) {
    find("#ending-race").append(companion);
    dialog.addEventListener("close", () => find(".details").append(companion));
  }
  dialog.showModal();
  if (!won) return;
  sound("won");
  if (!reducedMotion.matches) fountain();
}

/** Throws a pack into the air. */
function fountain() {
  const sky = make("div", { class: "fountain", "aria-hidden": "true" });
  document.body.append(sky);
  const throws = Array.from({ length: 52 }, (_, index) => {
    const card = looseCard(RANKS[index % 13] + SUITS[index % 4], "full");
    sky.append(card);
    const [across, up] = [Math.random() * 110 - 55, 65 + Math.random() * 45];
    const timing = { duration: 2400, delay: index * 45 };
    card.animate({ transform: ["none", `rotate(${across * 12}deg)`] }, timing);
    card.animate({ left: ["50%", `${50 + across * 1.3}%`] }, timing);
    const arc = [
      { translate: "0 0", easing: "cubic-bezier(0.33, 0.66, 0.66, 1)" },
      { translate: `0 ${-up}vh`, easing: "cubic-bezier(0.33, 0, 0.66, 0.33)" },
      { translate: "0 0" },
    ];
    return card.animate(arc, timing).finished;
  });
  Promise.allSettled(throws).then(() => sky.remove());
}
