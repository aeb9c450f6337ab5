// A manager may take hours, and a browser allows few open streams, so between answers the page asks.

const IN_SIGHT = 2000;
const OUT_OF_SIGHT = 15_000;

/**
 * Calls back now and then again and again, one call at a time, until it returns false.
 * @param {() => Promise<boolean>} look
 * @returns {() => void} has it look again at once
 */
export function poll(look) {
  let wake = () => {};
  const hurry = () => wake();
  document.addEventListener("visibilitychange", hurry);
  addEventListener("online", hurry);
  (async () => {
    for (;;) {
      const woken = new Promise((resolve) => (wake = () => resolve(null)));
      if (!(await look())) return;
      await Promise.race([woken, new Promise((resolve) => setTimeout(resolve, document.hidden ? OUT_OF_SIGHT : IN_SIGHT))]);
    }
  })();
  return hurry;
}
