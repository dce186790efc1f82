/** A broker outside any run, for a user's own test. */
import type { Clock } from "../../../engine/ports/index.ts";
import type { Cell } from "../../../scenarios/cell.ts";
import { InputError } from "../../../scenarios/input-error.ts";
import { cellsOf, type FaultInput, parseFault, type ScenarioInput } from "../../../scenarios/load.ts";
import type { Connection, Simulation } from "../../../simulator/contract.ts";
import { COPY_FAULTS } from "../../../simulator/faults/catalogue.ts";
import type { Fault } from "../../../simulator/faults/fault.ts";
import type { History } from "../../../simulator/history.ts";
import { createSimulation } from "../../../simulator/simulation.ts";
import { DEFAULT_SEED } from "../../campaigns/cells/cell-report.ts";
import { VOCABULARY } from "../../judge/vocabulary.ts";
import { alwaysOpen } from "../../run/real-time/present-day.ts";

/** `venue`, `market` and `faults` are written as in a scenario. */
export interface StandaloneOptions extends Pick<ScenarioInput, "venue" | "market" | "faults"> {
  readonly seed?: string | number;
}

export interface BrokerControls {
  /** All that has happened so far. */
  readonly history: History;
  /** Its counts and window start now. */
  addFault(fault: FaultInput): void;
  /** Stops the broker's timers. */
  close(): void;
}

const OPTIONS = ["venue", "market", "faults", "seed"];

/** A test would pass on a fault that never reached the code under test. */
function reachable(fault: Fault): Fault {
  const { kind, parameters } = fault;
  if (
    ["crash", "duplicate-signal", ...COPY_FAULTS].includes(kind) ||
    (kind === "clock-skew" && parameters.clock === "bot")
  ) {
    throw new InputError(
      `This ${kind} acts on the bot, which a broker alone cannot reach. Use testBot or fillproof run.`,
    );
  }
  return fault;
}

/**
 * It begins at the clock's wall time, by which the code under test asks for history. That may be any day, so its
 * markets never close.
 */
export function openStandalone(
  options: StandaloneOptions,
  clock: Clock,
): { simulation: Simulation; connection: Connection; controls: BrokerControls } {
  // A scenario's other keys would be read without complaint, and then have no effect.
  const stray = Object.keys(options).find((name) => !OPTIONS.includes(name));
  if (stray) throw new InputError(`There is no option "${stray}". The broker takes ${OPTIONS.join(", ")}.`);
  const { seed = DEFAULT_SEED, ...written } = options;
  const { world } = cellsOf({ name: "broker", duration: "24h", ...written }, { vocabulary: VOCABULARY })[0] as Cell;
  const simulation = createSimulation({
    world: alwaysOpen({ ...world, startMs: clock.wallMs(), faults: world.faults.map(reachable) }),
    seed: String(seed),
    clock,
  });
  const connection = simulation.connect();
  const controls: BrokerControls = {
    history: simulation.history,
    addFault: (fault) => simulation.addFault(reachable(parseFault(fault))),
    close() {
      connection.close();
      simulation.end();
    },
  };
  return { simulation, connection, controls };
}
