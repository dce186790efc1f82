import type { Clock } from "../../engine/ports/index.ts";
import type { Cell } from "../../scenarios/cell.ts";
import { InputError } from "../../scenarios/input-error.ts";
import { cellsOf, type ScenarioInput } from "../../scenarios/load.ts";
import type { Simulation } from "../../simulator/contract.ts";
import { createSimulation } from "../../simulator/simulation.ts";
import { VOCABULARY } from "../judge/vocabulary.ts";
import { DEFAULT_SEED } from "../run/cell-report.ts";
import { alwaysOpen } from "../serve/present-day.ts";

/** `venue`, `market` and `faults` are written as in a scenario. */
export interface StandaloneOptions extends Pick<ScenarioInput, "venue" | "market" | "faults"> {
  readonly seed?: string | number;
}

const OPTIONS = ["venue", "market", "faults", "seed"];

/**
 * A simulation outside any run, for a user's own test. It begins at the clock's wall time, by which the code under
 * test asks for history. That may be any day, so its markets never close.
 */
export function standaloneSimulation(options: StandaloneOptions, clock: Clock): Simulation {
  // A scenario's other keys would be read without complaint, and then have no effect.
  const stray = Object.keys(options).find((name) => !OPTIONS.includes(name));
  if (stray) throw new InputError(`There is no option "${stray}". The broker takes ${OPTIONS.join(", ")}.`);
  const { seed = DEFAULT_SEED, ...written } = options;
  const { world } = cellsOf({ name: "broker", duration: "24h", ...written }, { vocabulary: VOCABULARY })[0] as Cell;
  return createSimulation({ world: alwaysOpen({ ...world, startMs: clock.wallMs() }), seed: String(seed), clock });
}
