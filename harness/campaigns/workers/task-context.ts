import type { Driver } from "../../run/driver.ts";

export interface TaskContext {
  readonly driver: Driver;
  /** Call before each run, so that a bot that spins is reported with the run it spun in. */
  mark(position: number): void;
}
