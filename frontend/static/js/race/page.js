/** What the home page and a race's page share: live standings, and the viewer's part in the race. */

import { get } from "../net/api.js";
import { serverNow, setServerTime } from "../net/socket.js";
import { onViewerChange } from "../net/viewer.js";
import { find, pageData } from "../page/dom.js";
import { renewFrom } from "../page/renew.js";
import { clockText } from "../page/time.js";
import { every, wireControls } from "../site/controls.js";
import { wireAsking } from "./asking.js";
import { followRace } from "./feed.js";
import { showResult } from "./result.js";
import { showStandings } from "./standings.js";
import { throttled } from "./throttle.js";

/** @import { Standing, Standings } from "./shapes.js" */

/**
 * @typedef {object} Options
 * @property {number} rows How many standings to show at first.
 * @property {boolean} [brief] For the home page, which begins with those whom the viewer follows.
 * @property {() => void} [onChange] After new standings, and after the regions were renewed.
 * @property {(raceId: string) => void} [onRematch]
 */

const FEW_ROWS = 10;

export class RacePage {
  /** @type {Standings} */
  standings = pageData("race-data").standings;
  /** Once more rows are on show than the socket has, all of them. @type {Standing[]} */
  further = [];
  /** Null for someone who cannot follow anyone. @type {string[] | null} */
  #followed = pageData("race-data").followed;
  /** The rows of the viewer and those whom they follow, while only those are on show. @type {Standing[] | null} */
  #friends = pageData("race-data").friends ?? null;

  /** @param {Options} options */
  constructor(options) {
    this.options = options;
  }

  get viewer() {
    return find("#entry").dataset.viewer || undefined;
  }

  open() {
    setServerTime(pageData("race-data").now);
    this.draw();
    followRace(this.standings.race, `top/${this.options.rows > FEW_ROWS ? 100 : FEW_ROWS}`, {
      onStandings: (standings) => {
        // Every entrant meets the countdown and the deal at once, and needs no page for either.
        const { state, you, deal } = standings;
        const starting = you && (state === "countdown" || (deal && you.status === "playing"));
        if (!starting && partIn(standings) !== partIn(this.standings)) this.renew();
        if (partIn(standings) !== partIn(this.standings)) this.#readFriends();
        this.standings = standings;
        this.draw();
      },
      onRematch: this.options.onRematch ?? (() => {}),
      onLink: (link) => find("#link-lost").toggleAttribute("hidden", link === "open"),
    });
    find("#only-friends").addEventListener("click", () => {
      this.#friends = this.#friends ? null : [];
      this.#readFriends();
      this.draw();
    });
    addEventListener("following", (event) => {
      this.#followed = /** @type {CustomEvent} */ (event).detail;
      this.#readFriends();
      this.draw();
    });
    setInterval(
      () => this.standings.state === "open" && !document.hidden && this.#readFriends(),
      10_000,
    );
    addEventListener("entered-elsewhere", this.renew);
    onViewerChange(this.renew);
    setInterval(() => this.#countDown(), 1000);
    setInterval(() => document.querySelector("[data-provisional]") && this.renew(), 5000);
  }

  /** Asks the server for this page again, and takes over the parts that depend on who is asking. */
  renew = throttled(
    () => renewFrom(location.pathname, (fresh) => this.#takeOver(fresh)),
    () => 250,
  );

  #readFriends = throttled(
    async () => {
      if (!this.#friends) return;
      const { rows } = await get(`/races/${this.standings.race}?following=true`);
      this.#friends &&= rows;
      this.draw();
    },
    () => 500,
  );

  /** @param {Document} fresh */
  #takeOver(fresh) {
    // At midnight, "today" becomes another race.
    const { standings } = JSON.parse(fresh.getElementById("race-data")?.textContent ?? "");
    if (standings.race !== this.standings.race) return location.reload();
    for (const region of every(document, "[data-region], .viewer")) {
      const renewed = find(region.id ? `#${region.id}` : ".viewer", HTMLElement, fresh);
      region.replaceWith(renewed);
      wireControls(renewed);
      // A name that is being typed carries over.
      const naming = region.querySelector(".playing-as[open]");
      if (naming) renewed.querySelector(".playing-as")?.replaceWith(naming);
    }
    this.draw();
  }

  draw() {
    const [followed, { brief = false }] = [this.#followed, this.options];
    if (!followed?.length) this.#friends = null;
    const rows = this.#friends ?? (this.further.length ? this.further : this.standings.rows);
    const most = this.#friends?.length ?? this.options.rows;
    showStandings({ ...this.standings, rows }, most, { followed, brief });
    find("#only-friends").hidden = !followed?.length || !this.standings.players;
    find("#only-friends").setAttribute("aria-pressed", String(Boolean(this.#friends)));
    for (const result of every(document, "#result")) {
      showResult(result, this.standings, { replay: true });
    }
    wireAsking(this);
    this.#countDown();
    this.options.onChange?.();
  }

  #countDown() {
    for (const time of every(document, "[data-countdown]")) {
      const left = Date.parse(time.getAttribute("datetime") ?? "") - serverNow();
      time.textContent = waitText(left + 999);
      if (left > 0) continue;
      time.removeAttribute("data-countdown");
      // Spread out, so that midnight does not bring every open page back at one instant.
      setTimeout(this.renew, 500 + Math.random() * 3000);
    }
  }
}

/** All in the standings that bears on what the viewer is offered. @param {Standings} standings */
function partIn({ state, you, host, starts_at, ends_at, title, limit_ms, listed }) {
  const settings = [host, starts_at, ends_at, title, limit_ms, listed];
  return JSON.stringify([state, Boolean(you), you?.status, settings]);
}

/** Such as 4:07, or "3 days, 2 h" where a clock would be too long to read. @param {number} ms */
function waitText(ms) {
  const hours = Math.floor(ms / 3_600_000);
  const days = Math.floor(hours / 24);
  return days < 2 ? clockText(ms) : `${days} days, ${hours % 24} h`;
}
