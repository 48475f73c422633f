/** Keeping a request that many events ask for to a steady rate. */

/**
 * @param {() => Promise<unknown>} request One that fails is made again after the rest.
 * @param {() => number} restMs
 * @returns {() => void} Runs the request now, or once after the current one and its rest.
 */
export function throttled(request, restMs) {
  let busy = false;
  let wanted = false;

  async function run() {
    wanted = true;
    if (busy) return;
    busy = true;
    while (wanted) {
      wanted = false;
      await request().catch(() => {
        wanted = true;
      });
      await new Promise((resolve) => setTimeout(resolve, restMs()));
    }
    busy = false;
  }
  return run;
}
