/** Requests to the HTTP API, as the browser's player. */

import { racePath } from "../page/paths.js";
import { wayTo } from "../page/ready-table.js";
import { toast } from "../page/toast.js";
import { announceViewer } from "./viewer.js";

/** @import { Game, Player } from "../shapes.js" */

/** A refusal. `message` is fit to show; `code` is the API's `error`, or "offline". */
export class ApiError extends Error {
  /** @param {string} code @param {string} message @param {number} [retryAfter] Seconds. */
  constructor(code, message, retryAfter = 0) {
    super(message);
    this.code = code;
    this.retryAfter = retryAfter;
  }
}

function csrfToken() {
  // The cookie comes first, because logging in from another tab changes the token.
  const cookie = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  return cookie ?? document.querySelector("meta[name=csrf-token]")?.getAttribute("content") ?? "";
}

const UNANSWERED = "The server could not answer. Try again in a moment.";

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/**
 * A successful reply as it came. Any other is thrown as an `ApiError`.
 * @param {string} path Under /api/v1, such as "/games".
 * @param {RequestInit} [init]
 * @returns {Promise<{status: number, text: string}>}
 */
export async function respond(path, init = { cache: "no-store" }) {
  const offline = () => {
    throw new ApiError("offline", "The server cannot be reached. Check your connection and retry.");
  };
  const response = await fetch(`/api/v1${path}`, init).catch(offline);
  const text = await response.text().catch(offline);
  if (response.ok) return { status: response.status, text };
  const reply = parsed(text);
  const retryAfter = Number(response.headers.get("Retry-After"));
  if (response.status === 503 && retryAfter && !init.method) {
    toast("The server is busy. Trying again…");
    await new Promise((resolve) => setTimeout(resolve, retryAfter * 1000 * (1 + Math.random())));
    return respond(path, init);
  }
  throw new ApiError(reply?.error ?? "unavailable", reply?.message ?? UNANSWERED, retryAfter);
}

/**
 * @param {string} path
 * @param {RequestInit} init
 * @returns {Promise<any>} The JSON reply, or null for 202 and 204.
 */
async function request(path, init) {
  const { status, text } = await respond(path, init);
  if (status === 202 || status === 204) return null;
  const reply = parsed(text);
  if (!reply) throw new ApiError("unavailable", UNANSWERED);
  return reply;
}

/** @param {string} path @param {RequestInit} [init] */
export function get(path, init) {
  return request(path, { cache: "no-store", ...init });
}

/** @param {string} path @param {object} body */
export function patch(path, body) {
  return post(path, body, "PATCH");
}

/** @param {string} path @param {object | Blob} [body] A Blob goes as it is, the rest as JSON. */
export function post(path, body = {}, method = "POST") {
  const raw = body instanceof Blob;
  return request(path, {
    method,
    headers: {
      "X-CSRFToken": csrfToken(),
      "Content-Type": raw ? "application/octet-stream" : "application/json",
    },
    body: raw ? body : JSON.stringify(body),
  });
}

/** @returns {Promise<Player>} The browser's player, who is a new guest if it had none. */
export async function ensureGuest() {
  const player = await post("/session");
  announceViewer(player.id);
  return player;
}

/**
 * Asks for a game as the browser's player, and goes to its table.
 * @param {string} path
 * @param {object | Blob} [body]
 * @param {string} [fragment] For the table's address.
 */
export function openGame(path, body, fragment = "") {
  return leaveAsPlayer(async () => {
    /** @type {Game} */
    const game = await post(path, body);
    return wayTo(game) + fragment;
  });
}

/** Makes a friends' race as the browser's player, and goes to it. @param {object} [settings] */
export function createRace(settings) {
  return leaveAsPlayer(async () => racePath((await post("/races", settings)).race));
}

/**
 * Settles only if it fails or the Back button returns here. So a button stays busy while the next
 * page loads, and a second press makes nothing more.
 * @param {() => Promise<string>} destination
 */
export async function leaveAsPlayer(destination) {
  /** @type {Player} */
  const player = await post("/session");
  try {
    location.assign(await destination());
    await new Promise((resolve) =>
      addEventListener("pageshow", (event) => event.persisted && resolve(null)),
    );
  } finally {
    // No sooner, or this page would reload itself as it left. The next page tells the other tabs.
    announceViewer(player.id);
  }
}
