/** A friends' race before its deal: who has arrived, when it starts, and the countdown. */

import { post } from "../net/api.js";
import { serverNow } from "../net/socket.js";
import { tellOtherTabs } from "../page/awaited.js";
import { find, make } from "../page/dom.js";
import { localText } from "../page/local-times.js";
import { onPress, toast } from "../page/toast.js";
import { arrange } from "./arrange.js";
import { badgesFor, nameOf } from "./words.js";

/**
 * @import { RacePage } from "./page.js"
 * @import { Player } from "../shapes.js"
 * @import { Standings } from "./shapes.js"
 */

const HOUSE_BOT = "house-bot";

/** @type {Map<string, HTMLElement>} */
const chips = new Map();
/** @type {Standings | undefined} */
let before;
let timer = 0;

/** @param {RacePage} page */
export function showGathering(page) {
  const { race, rows, state, starts_at, you } = page.standings;
  arrange(
    find("#entrants"),
    rows.map(({ player }) => chipOf(player, page)),
  );
  find("#no-entrants").hidden = rows.length > 0;
  const count = find("#gathered-count");
  count.textContent = rows.length < Number(count.dataset.most) ? String(rows.length) : "Full";
  document.querySelector("#add-bot")?.toggleAttribute(
    "hidden",
    rows.some(({ player }) => player.bot),
  );
  if (starts_at) document.querySelector("[data-zone]")?.replaceChildren(`, ${zoneAt(starts_at)}`);

  if (you && (!before?.you || state !== before.state)) tellOtherTabs(you.player.id, race);
  if (state === "waiting" && before?.starts_at && before.starts_at !== starts_at) {
    toast(
      `The start has been ${starts_at ? `moved to ${localText(new Date(starts_at))}` : "put off"}.`,
    );
  }
  before = page.standings;
  clearTimeout(timer);
  if (state !== "countdown" || !starts_at) return;
  if (you && !document.querySelector("#countdown")) getReady();
  countDown(Date.parse(starts_at));
}

function getReady() {
  const ready = find("#get-ready", HTMLTemplateElement).content.cloneNode(true);
  find(".race-part").replaceChildren(ready, find("#rematch"));
  find("#inviting").replaceChildren();
  Object.assign(find(".facts .badge"), { className: "badge live", textContent: "Live" });
}

/** @param {Player} player @param {RacePage} page */
function chipOf(player, { standings: { race, state, host }, viewer }) {
  const [mine, hosts] = [player.id === viewer, player.id === host?.id];
  const removable = state === "waiting" && "hosting" in find("#entry").dataset && !mine;
  const key = [player.id, mine, hosts, removable, player.name].join();
  const chip =
    chips.get(key) ??
    make(
      "li",
      { class: `${mine ? "you" : ""} ${hosts ? "host" : ""}` },
      nameOf(player),
      ...badgesFor(player, null),
      ...(removable ? [removeButton(player, race)] : []),
    );
  chips.set(key, chip);
  return chip;
}

/** @param {Player} player @param {string} race */
function removeButton(player, race) {
  const button = make("button", { "data-icon": "close", "aria-label": `Remove ${player.name}` });
  onPress(button, async () => {
    // The house bot can be added again, so there is nothing to confirm.
    if (player.id === HOUSE_BOT) return post(`/races/${race}/remove`, { player: player.id });
    const dialog = find("#remove-entrant", HTMLDialogElement);
    find("bdi", HTMLElement, dialog).textContent = player.name;
    find("[name=player]", HTMLInputElement, dialog).value = player.id;
    dialog.showModal();
  });
  return button;
}

/** The viewer's time zone, as it is called on that day. @param {string} instant */
function zoneAt(instant) {
  const parts = new Intl.DateTimeFormat("en-GB", { timeZoneName: "long" }).formatToParts(
    new Date(instant),
  );
  return parts.find((part) => part.type === "timeZoneName")?.value;
}

/** @param {number} dealsAt */
function countDown(dealsAt) {
  const seconds = Math.ceil((dealsAt - serverNow()) / 1000);
  document.querySelector("#countdown")?.replaceChildren(seconds > 0 ? String(seconds) : "Go!");
  if (seconds > 0) timer = setTimeout(countDown, 100, dealsAt);
}
