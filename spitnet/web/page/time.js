// The page's clock.

// No event waits this long to be handled.
const LONGEST_DELAY_MS = 1000;

export const micros = () => Math.round(performance.now() * 1000);

/**
 * When an event happened, however late the page got to it. On iOS a key's time can be 0, which would win any race.
 * @param {Event} event
 */
export function timeOf({ timeStamp }) {
  const age = performance.now() - timeStamp;
  return timeStamp > 0 && age >= 0 && age < LONGEST_DELAY_MS ? Math.round(timeStamp * 1000) : micros();
}
