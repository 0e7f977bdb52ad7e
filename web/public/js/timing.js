/**
 * Waits `ms`, or until `signal` aborts or the window sees one of the `wakers` events.
 * @param {number} ms
 * @param {AbortSignal} [signal]
 * @param {string[]} [wakers]
 * @returns {Promise<void>}
 */
export function pause(ms, signal, wakers = []) {
  return new Promise((resolve) => {
    const over = new AbortController();
    const end = () => {
      clearTimeout(timer);
      over.abort();
      resolve();
    };
    const timer = setTimeout(end, signal?.aborted ? 0 : ms);
    signal?.addEventListener("abort", end, { signal: over.signal });
    for (const waker of wakers) addEventListener(waker, end, { signal: over.signal });
  });
}

/**
 * Gives a function that runs `task`. Calls made while it runs share one further run.
 * @param {() => Promise<void>} task
 * @returns {() => Promise<void>}
 */
export function oneAtATime(task) {
  /** @type {Promise<void> | null} */
  let running = null;
  let wanted = false;
  const drain = async () => {
    try {
      while (wanted) {
        wanted = false;
        await task();
      }
    } finally {
      running = null;
    }
  };
  return () => {
    wanted = true;
    return (running ??= Promise.resolve().then(drain));
  };
}

/**
 * A controller that also aborts when `parent` does.
 * @param {AbortSignal} [parent]
 */
export function childController(parent) {
  const controller = new AbortController();
  if (parent?.aborted) controller.abort();
  parent?.addEventListener("abort", () => controller.abort(), { signal: controller.signal });
  return controller;
}

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
