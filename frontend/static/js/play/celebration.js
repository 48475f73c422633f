/** The sound and the fountain of cards that greet a win. */

import { RANKS, SUITS } from "../board/cards.js";
import { looseCard } from "../board/sprite.js";
import { make, reducedMotion } from "../page/dom.js";
import { sound } from "../table/sounds.js";

export const WINNING_FAN = ["TH", "JS", "QD", "KC", "AH"];

export function celebrate() {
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
