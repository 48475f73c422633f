/** Waiting for what the server works out in the background: a review or an analysis. */

import { ApiError, respond } from "../net/api.js";

const FIRST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 5000;

/**
 * Asks until it is ready, through a busy server's queue, and less often while nothing changes.
 * @param {string} path
 * @param {(working: {progress?: number, ahead?: number}) => void} [onWorking]
 */
export async function worked(path, onWorking) {
  let said = "";
  for (let wait = FIRST_WAIT_MS; ; wait = Math.min(wait * 1.3, LONGEST_WAIT_MS)) {
    let asked = 0;
    try {
      const { status, text } = await respond(path);
      if (status === 200) return JSON.parse(text);
      if (text !== said) wait = FIRST_WAIT_MS;
      said = text;
      onWorking?.(JSON.parse(text));
    } catch (error) {
      if (!(error instanceof ApiError) || error.code !== "rate_limited") throw error;
      asked = error.retryAfter * 1000;
    }
    await new Promise((resolve) => setTimeout(resolve, Math.max(wait, asked)));
  }
}
