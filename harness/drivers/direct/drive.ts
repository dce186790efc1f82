import type { VirtualClock } from "../../../simulator/virtual-clock.ts";
import { overrunGuard } from "../../run/overrun.ts";
import type { Session } from "../../run/session.ts";

const IMMEDIATES_AT_ONCE = 64;

/**
 * Fires the clock's timers until the session is done, one per immediate. Node drains every microtask
 * between immediates, so the bot has finished reacting to one event before the next; no fixed number of
 * awaits gives that. Queueing them in batches saves a turn of the event loop for each.
 */
export function drive(clock: VirtualClock, session: Session): Promise<void> {
  const guard = overrunGuard(session);
  return new Promise((resolve, reject) => {
    let queued = 0;
    let over = false;
    const fire = (): void => {
      if (over) return;
      try {
        over = session.done;
        if (over) resolve();
        else if (clock.step()) guard();
      } catch (error) {
        over = true;
        reject(error);
      }
      if (!over && --queued === 0) refill();
    };
    const refill = (): void => {
      for (; queued < IMMEDIATES_AT_ONCE; queued++) setImmediate(fire);
    };
    refill();
  });
}
