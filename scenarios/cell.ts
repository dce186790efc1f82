import type { ClaimStatus, PlannedPrice, PlannedSignal } from "../simulator/signal.ts";
import type { World } from "../simulator/world.ts";

/** One runnable combination of a scenario's matrix: plain data, checked, with every default filled in. */
export interface Cell {
  /** Such as `lost-response[venue.account=netting,flow=market]`. */
  readonly name: string;
  readonly scenario: string;
  readonly description?: string;
  /** Set for bundled scenarios, which are skipped for a bot they do not suit. */
  readonly pack?: string;
  readonly source?: Source;
  /** The matrix values that make this cell, by axis. */
  readonly axes: Readonly<Record<string, string>>;
  /** The file's own seed. It wins over the run's, so that a saved failure replays as it is. */
  readonly seed?: string;
  readonly world: World;
  /** Sorted by time, with `repeat` expanded. */
  readonly signals: readonly PlannedSignal[];
  /** How many copies of the bot run side by side from the start. Left out, one. */
  readonly copies?: number;
  readonly durationMs: number;
  readonly settleMs: number;
  /** For a bot that decides for itself: find the moments at which it trades, and put the first fault on each. */
  readonly scout?: boolean;
  /** The longest that its waits between polls are stretched to while nothing happens. */
  readonly dozeMs?: number;
  /** The bundled engine's configuration, in the engine's own terms. */
  readonly engine: Readonly<Record<string, unknown>>;
  readonly expect: Expectations;
  readonly expectEngine: EngineExpectations;
  /** By metric path, such as `ambiguityMs.p99`. */
  readonly thresholds: Readonly<Record<string, Range>>;
  /** Checks whose violations are shown but do not fail the cell, for venues that lie. */
  readonly tolerate: readonly string[];
  /** The most net lots, long or short, that the account may hold at any moment: in each symbol, or by symbol. */
  readonly maxExposure?: number | Readonly<Record<string, number>>;
}

export interface Source {
  readonly file: string;
  readonly line: number;
}

export type { PlannedPrice, PlannedSignal };

/** Both ends inclusive. An exact value has both the same. */
export interface Range {
  readonly min?: number;
  readonly max?: number;
}

export interface Expectations {
  /** Orders that the broker accepted from the bot. */
  readonly orders?: Range;
  /** The bot's orders that are still working at the end. */
  readonly working?: Range;
  /** Trade requests on the wire. */
  readonly attempts?: Range;
  /** Net lots by symbol at the end. */
  readonly position?: Readonly<Record<string, Range>>;
  /** Whether any signal was claimed unknown, or its call threw, at any time. */
  readonly escalated?: boolean;
  /** Signals whose last claim is unknown. */
  readonly unresolved?: Range;
  /** By signal id: lots truly filled, and the bot's last claim, which must be one of those listed. */
  readonly signals?: Readonly<Record<string, { readonly filled?: Range; readonly status?: readonly ClaimStatus[] }>>;
  /** What must hold of one account, by its id. The keys above hold of each account that the bot trades on. */
  readonly accounts?: Readonly<Record<string, AccountExpectations>>;
}

export type AccountExpectations = Pick<Expectations, "orders" | "working" | "attempts" | "position" | "signals">;

export interface EngineExpectations extends Expectations {
  /** Kinds of alert that the engine must raise, seen as notes whose `detail.alert` is the kind. */
  readonly alerts?: readonly string[];
  /** The states the breaker must go through, in order, after starting closed; seen in the notes' gauges. */
  readonly breaker?: readonly ("closed" | "open" | "half-open")[];
}
