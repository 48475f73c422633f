/** The shapes of a race's messages, as types. */

/** @import { Frame, Player, Status } from "../shapes.js" */

/**
 * @typedef {{place: number | null, player: Player, game: string | null, status: Status | null,
 *   home: number, time_ms: number, away?: boolean}} Standing
 * @typedef {{race: string, state: "waiting" | "countdown" | "open" | "closed",
 *   kind: "daily" | "friends", title: string | null, host: Player | null, league: string | null,
 *   listed: boolean, limit_ms: number, ends_at: string | null, paused_ms: number, people: number,
 *   entries_end_at: string | null, own_clocks: boolean,
 *   starts_at: string | null, players: number, rows: Standing[], you: Standing | null,
 *   own?: Own, deal?: Frame}} Standings `own` has more about the game that a table follows, and
 *   `deal` is the first frame of a game that was dealt to the viewer while they waited.
 * @typedef {{player: Player, game: string, status: Status, started_at: string, elapsed_ms: number,
 *   points: number[][]}} Track `points` holds [elapsed_ms, cards home] for each change.
 * @typedef {[game: string, name: string, bot: boolean, home: number, since: number,
 *   status: Status | null]} Ghost A rival at the clock of the game that a page follows.
 * @typedef {{you: Standing | null, ghosts: Ghost[], rows: Standing[], paused_ms?: number,
 *   set_aside?: boolean}} Own
 */

export {};
