/** The shapes of the server's messages, as types. */

/**
 * @typedef {"playing" | "won" | "resigned" | "timed_out"} Status
 * @typedef {{down: number, up: string[]}} Column
 * @typedef {{columns: Column[], waste: string[], foundations: Record<string, number[]>}} Board
 * @typedef {{id: string, name: string, bot: boolean}} Player
 * @typedef {{home: number, time_ms: number}} Best A ranked game's figures in the standings.
 */

/**
 * A frame whose cards may be seen.
 * @typedef {object} OpenFrame
 * @property {"frame"} type
 * @property {string} game
 * @property {number} seq
 * @property {string} action
 * @property {Status} status
 * @property {number} elapsed_ms
 * @property {number} [away_ms]
 * @property {{home: number, hidden: number, stock: number}} progress
 * @property {Board} board
 * @property {string[]} legal
 * @property {string[]} safe
 * @property {boolean} can_undo
 * @property {boolean} can_finish
 */

/**
 * @typedef {Pick<OpenFrame, "type" | "game" | "seq" | "status" | "elapsed_ms" | "away_ms"> & {
 *   action: null, board: null, progress: {home: number, hidden: null, stock: null}}} VeiledFrame
 * @typedef {OpenFrame | VeiledFrame} Frame
 */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {Player} player
 * @property {string | null} race
 * @property {boolean} ranked
 * @property {Best | null} best
 * @property {string | null} deal
 * @property {string} started_at
 * @property {number} paused_ms
 * @property {number | null} limit_ms
 * @property {boolean} imported
 * @property {{game: string, seq: number} | null} source
 * @property {Frame} frame
 * @property {number} [percent] Its win chance, from the sockets that feed tiles.
 */

/**
 * @typedef {{type: "error", error: string, message: string, seq?: number | null}} Refusal
 * @typedef {{winnable_until: number | null, winning_line: string[] | null,
 *   lost_from: number | null}} Review
 * @typedef {{seq: number, played: string, better: string[], cost: number, reason: string,
 *   goal: string}} Mistake
 * @typedef {{mistakes: Mistake[], sound: number[]}} Analysis
 */

export {};
