import type { Cell } from "../../../scenarios/cell.ts";
import { MINUTE_MS, WEEK_MS } from "../../../simulator/market/calendar.ts";
import type { SymbolSpec, World } from "../../../simulator/world.ts";

const WEEK_MINUTES = WEEK_MS / MINUTE_MS;

/** A 32nd of a minute is exact in floating point and a whole number of milliseconds, so adjoining sessions still meet. */
const STEPS_PER_MINUTE = 32;

function shifted(sessions: SymbolSpec["sessions"], minutes: number): SymbolSpec["sessions"] {
  return sessions
    ?.flatMap(([from, to]) =>
      [minutes - WEEK_MINUTES, minutes].map((by) => [Math.max(from + by, 0), Math.min(to + by, WEEK_MINUTES)] as const),
    )
    .filter(([from, to]) => from < to)
    .sort(([first], [second]) => first - second);
}

/**
 * The cell, begun now. A real process asks for history by its own clock, and would find none at the scenario's date.
 * Trading hours move along, to within a second, so that a run on a Sunday meets the market the scenario meant.
 */
export function atPresentDay(cell: Cell, nowMs: number): Cell {
  const { world } = cell;
  const inWeekMs = (((nowMs - world.startMs) % WEEK_MS) + WEEK_MS) % WEEK_MS;
  const minutes = Math.round((inWeekMs / MINUTE_MS) * STEPS_PER_MINUTE) / STEPS_PER_MINUTE;
  const symbols = Object.entries(world.symbols).map(([name, spec]) => [
    name,
    { ...spec, sessions: shifted(spec.sessions, minutes) },
  ]);
  return { ...cell, world: { ...world, startMs: nowMs, symbols: Object.fromEntries(symbols) } };
}

export function alwaysOpen(world: World): World {
  const symbols = Object.entries(world.symbols).map(([name, spec]) => [name, { ...spec, sessions: undefined }]);
  return { ...world, symbols: Object.fromEntries(symbols) };
}
