import type { Period } from "../../simulator/terminal/constants.ts";
import type { Terminal } from "../../simulator/terminal/contract.ts";
import type { Storage } from "./state/storage.ts";

/** How a driver keeps a run short. It counts the program's work, and lets it doze while nothing happens. */
export interface Pacing {
  /** One unit is about a tenth of a millisecond of real time. */
  spend(work: number): void;
  /** Runs `OnInit`. */
  startUp<Result>(onInit: () => Result): Result;
  /** The program has just gone this long with no chance to act. */
  paused(durationMs: number): void;
  readBars(period: Period): void;
  mayDoze(): boolean;
  /** A timer that comes late if the program may doze, unless something happens meanwhile. */
  afterDozing(waitMs: number, callback: () => void): { cancel(): void };
}

/** All that a program can reach while it runs. A driver supplies it, once for each life of the terminal's process. */
export interface Surroundings {
  readonly terminal: Terminal;
  /** Outlives a crash. */
  readonly storage: Storage;
  readonly pace: Pacing;
  /** Milliseconds since the start of the run. */
  now(): number;
  /** What the computer's clock reads, in UTC. */
  wallMs(): number;
  after(delayMs: number, callback: () => void): { cancel(): void };
  /** Moves virtual time to the next timer, and fires it. */
  step(): void;
  /** False once the terminal has crashed or the run is over. */
  isAlive(): boolean;
  /** A line of the Experts log. */
  print(text: string): void;
  /** Tells the user of a choice that was made for the program. The same note may come many times. */
  note(message: string): void;
  /** The program tried to reach the network. */
  blocked(target: string): void;
  /** The program has taken a branch of its own code for the first time since it was loaded. */
  reach?(branch: number): void;
}

/** The chart that a program is attached to. */
export interface ChartChoice {
  readonly symbol: string;
  /** A value of `ENUM_TIMEFRAMES`. */
  readonly timeframe: number;
}
