import { RUN_LIMITS } from "./limits.ts";
import type { Session } from "./session.ts";

/** For a driver to call after each timer it fires. It ends the run of a bot that is past a limit. */
export function overrunGuard(session: Session): () => void {
  const { simulation } = session;
  let instant = -1;
  let timers = 0;
  return () => {
    const now = simulation.now();
    timers = now === instant ? timers + 1 : 0;
    instant = now;
    if (timers > RUN_LIMITS.timersAtOneInstant) {
      session.die(`it spins: ${RUN_LIMITS.timersAtOneInstant} timers fired without time passing`);
    } else if (simulation.history.length > RUN_LIMITS.events) {
      session.die(`the run is past the limit of ${RUN_LIMITS.events} events; poll less often or shorten the scenario`);
    } else session.onTimer();
  };
}
