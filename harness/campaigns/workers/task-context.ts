import type { Driver } from "../../run/driver.ts";
import type { Wish } from "./pulse.ts";

export interface TaskContext<Output = never> {
  readonly driver: Driver;
  /** Call before each run, so that a bot that spins is reported with the run it spun in. */
  mark(position: number, note?: string): void;
  /** For a long task to ask between its runs. */
  wish(): Wish;
  /** Hands over a part of its output. */
  report(part: Output): void;
}
