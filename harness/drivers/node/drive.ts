import { setImmediate } from "node:timers";
import { overrunGuard } from "../../run/overrun.ts";
import type { Session } from "../../run/session.ts";
import type { RealWork } from "./real-work.ts";

// Taken before the sandbox replaces it.
const realImmediate = setImmediate;

/** Turns of the event loop to wait for one stray piece of work: a few seconds. */
const STRAY_PATIENCE_TURNS = 500_000;

/** File work and immediates that went round the sandbox, such as the loading of a module. */
function hasStrayWork(): boolean {
  return process
    .getActiveResourcesInfo()
    .some((name) => name === "Immediate" || /^(FSReq|CloseReq|GetAddrInfoReq)/.test(name));
}

/**
 * Fires one timer on each turn of the real event loop until the session is done. Node drains every tick and
 * microtask between turns, so the bot has finished reacting to one event before the next.
 */
export function drive(session: Session, work: RealWork, step: () => void): Promise<void> {
  const guard = overrunGuard(session);
  let strayTurns = 0;
  return new Promise((resolve, reject) => {
    const again = (): unknown => realImmediate(turn);
    const turn = (): unknown => {
      if (strayTurns < STRAY_PATIENCE_TURNS) {
        if (hasStrayWork()) {
          if (++strayTurns === STRAY_PATIENCE_TURNS)
            work.unrepeatable ??= "real work in this thread never came to rest";
          return again();
        }
        strayTurns = 0;
      }
      if (session.done) return resolve();
      try {
        const pending = work.next();
        if (pending) return pending.then(again, reject);
        step();
        guard();
      } catch (error) {
        return reject(error);
      }
      return again();
    };
    again();
  });
}
