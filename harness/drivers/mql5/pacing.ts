import type { Pacing } from "../../../mql5/index.ts";
import type { Cell } from "../../../scenarios/cell.ts";
import { MINUTE_MS } from "../../../simulator/market/calendar.ts";
import type { Pace } from "../../run/pace.ts";

/** An Expert Advisor's tick costs far less than a script's poll, so it dozes less and sees every bar. */
const LONGEST_DOZE = { usualMs: 10_000, whileSearchingMs: MINUTE_MS };

export function pacingOf(pace: Pace, cell: Cell, wallMs: () => number): Pacing {
  const longestMs = (cell.dozeMs ?? 0) > MINUTE_MS ? LONGEST_DOZE.whileSearchingMs : LONGEST_DOZE.usualMs;
  return {
    spend: (work) => pace.spend(work),
    paused: (durationMs) => pace.paused(durationMs),
    readBars: (period) => pace.readBars(period),
    stretch(waitMs) {
      const stepMs = Math.min(pace.dozeStepMs(), longestMs);
      if (stepMs <= waitMs) return waitMs;
      const nowMs = wallMs();
      return Math.ceil((nowMs + waitMs) / stepMs) * stepMs - nowMs;
    },
  };
}
