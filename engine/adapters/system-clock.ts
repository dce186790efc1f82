import type { Clock } from "../ports/index.ts";

/** A longer delay overflows `setTimeout`, which then fires at once. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;

/** The real clock: `performance.now`, `Date.now` and `setTimeout`. */
export const systemClock: Clock = {
  monotonicMs: () => performance.now(),
  wallMs: () => Date.now(),
  after(delayMs, callback) {
    let handle: ReturnType<typeof setTimeout>;
    const arm = (leftMs: number): void => {
      handle =
        leftMs > MAX_TIMEOUT_MS
          ? setTimeout(arm, MAX_TIMEOUT_MS, leftMs - MAX_TIMEOUT_MS)
          : setTimeout(callback, Math.max(0, Math.ceil(leftMs)));
    };
    arm(delayMs);
    return { cancel: () => clearTimeout(handle) };
  },
};
