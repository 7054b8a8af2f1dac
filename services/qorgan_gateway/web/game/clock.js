/** The server's time, whatever the device's clock says. */

let offset = 0;

/**
 * @param {string} now as the server told it
 * @param {number} [roundTrip] milliseconds
 */
export function setClock(now, roundTrip = 0) {
  offset = Date.parse(now) + roundTrip / 2 - performance.now();
}

/** @param {string} moment */
export function secondsUntil(moment) {
  return Math.max(0, (Date.parse(moment) - offset - performance.now()) / 1000);
}

/** @param {number} seconds */
export function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * Runs `task` now, and again after each pause, until the signal.
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 * @param {() => unknown} task
 */
export async function every(milliseconds, signal, task) {
  while (!signal.aborted) {
    await task();
    await pause(milliseconds);
  }
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
