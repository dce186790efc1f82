/** The ceiling for virtual time in Node: a toy retry client on a binary heap, with no broker, history or checks. */
import { VirtualClock } from "../simulator/virtual-clock.ts";

const ATTEMPTS = 5;
const IMMEDIATES_AT_ONCE = 32;

/** Each attempt's trip out and back, and a back-off between two. */
export const BARE_EVENTS_PER_RUN = ATTEMPTS * 3 - 1;

async function retry(clock: VirtualClock): Promise<void> {
  const sleep = (delayMs: number): Promise<void> => new Promise((resolve) => clock.after(delayMs, resolve));
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    await sleep(20);
    await sleep(20);
    if (attempt < ATTEMPTS) await sleep(100 * 2 ** attempt);
  }
}

export function bareRun(): Promise<void> {
  const clock = new VirtualClock();
  void retry(clock);
  return new Promise((resolve) => {
    let queued = 0;
    let over = false;
    const fire = (): void => {
      if (over) return;
      over = !clock.step();
      if (over) resolve();
      else if (--queued === 0) refill();
    };
    const refill = (): void => {
      for (; queued < IMMEDIATES_AT_ONCE; queued++) setImmediate(fire);
    };
    refill();
  });
}
