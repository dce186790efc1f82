/** The shape of `report.json`. Volumes are lots, money is in account currency, and a ratio of nothing is null. */
import type { Range, Source } from "../scenarios/cell.ts";
import type { History } from "../simulator/history.ts";

export const REPORT_VERSION = 1;

export type Verdict = "pass" | "fail" | "inconclusive";
export type CellVerdict = Verdict | "skipped";

/** What kept the bot from the network and the user's files: namespaces, for files only, or stand-ins in its language. */
export type Fence = "kernel" | "kernel-files" | "language" | "none";

export interface Report {
  readonly version: typeof REPORT_VERSION;
  readonly command: "run" | "explore";
  readonly verdict: Verdict;
  /** Why, where the cells alone do not say: all skipped, or interrupted. */
  readonly reason?: string;
  readonly seed: string;
  readonly bot: string;
  readonly driver: string;
  /** Left out for a bundled bot. */
  readonly fence?: Fence;
  /** Set when the run was interrupted before its end. */
  readonly incomplete?: true;
  /** `plan` identifies the whole of which this is a part: shards merge only if theirs agree. */
  readonly shard?: { readonly index: number; readonly count: number; readonly plan: string };
  readonly metrics: Metrics;
  /** The same metrics over the intents of each venue profile, operation, symbol, session and fault kind. */
  readonly splits: Readonly<Record<Exclude<Dimension, "account">, Split>> & {
    /** Over the runs in which the bot used several accounts; left out if there were none. */
    readonly account?: Split;
  };
  /** How many uncertain intents took each number of milliseconds, in rising order. */
  readonly ambiguity: Counts;
  /** Cells passed ÷ cells not skipped, by scenario. */
  readonly passRates: Readonly<Record<string, number | null>>;
  /** Thresholds on the whole run. */
  readonly thresholds: readonly ThresholdResult[];
  readonly baseline?: readonly Change[];
  /** For a search, its shrunk failures. */
  readonly cells: readonly CellReport[];
  readonly search?: SearchReport;
  /** Only in shards: the raw counts that `merge` adds up. */
  readonly partial?: unknown;
}

export type Dimension = "venue" | "operation" | "symbol" | "session" | "fault" | "account";
type Split = Readonly<Record<string, Metrics>>;
export type Counts = readonly (readonly [value: number, count: number])[];

export interface CellReport {
  readonly name: string;
  readonly scenario: string;
  readonly description?: string;
  readonly pack?: string;
  readonly source?: Source;
  readonly axes: Readonly<Record<string, string>>;
  /** What the signals ask for, for the grid: market, limit, stop, close, modify, cancel, replace or script. */
  readonly flow: string;
  readonly seed: string;
  readonly verdict: CellVerdict;
  /** Why it is inconclusive or skipped. */
  readonly reason?: string;
  /** A known failure, which does not fail the run. With verdict `pass`, the acceptance can go. */
  readonly accepted?: { readonly reason: string };
  /** Null if the cell was not run. */
  readonly historyHash: string | null;
  /** The promises the venue broke in this run; empty if it was honest. */
  readonly lies: readonly string[];
  /** `check` is a check's name, `expectation` or `threshold`. */
  readonly violations: readonly Finding[];
  /** Findings that do not fail the cell, tolerated ones included. */
  readonly warnings: readonly Finding[];
  /** What limits the verdict: faults that did not fire, checks that could not apply, pooled orders, blocked hosts. */
  readonly caveats: readonly string[];
  readonly faults: readonly { readonly kind: string; readonly fired: number }[];
  /** How many requests each rule tied to a signal. */
  readonly attribution: { readonly tag: number; readonly call: number; readonly pool: number };
  readonly metrics: Metrics;
  /** Of the account, and so of the money in `metrics`. */
  readonly currency?: string;
  readonly replayable: boolean;
  /** The command that replays it. */
  readonly replay: string;
  /** The name of a failure's likely cause, where its history points to one. Set when the report is written. */
  readonly cause?: string;
  readonly scouting?: Scouting;
  /** Kept for cells that failed or were inconclusive, and on disk for the first few of a kind; the rest can be replayed. */
  readonly evidence?: Evidence;
}

export interface Finding {
  readonly check: string;
  readonly message: string;
  readonly signal?: string;
  /** Its id, in a run with several. */
  readonly account?: string;
  /** When it happened, and the request that did it. */
  readonly at?: number;
  readonly request?: number;
  readonly excessVolume?: number;
  readonly excessExposure?: number;
  /** On a warning that would have failed the cell, but for its scenario's `tolerate`. */
  readonly tolerated?: true;
  /** For a bot that decides for itself: its first order, the one that repeats it, and the read that misled it. */
  readonly calls?: { readonly first: BlamedCall; readonly repeat?: BlamedCall; readonly read?: BlamedCall };
}

export interface BlamedCall {
  readonly request: number;
  /** As `file:line`: the call itself, then its callers. */
  readonly calledFrom?: readonly string[];
}

/** What a bot that decides for itself did with no fault. */
export interface Scouting {
  readonly watchedMs: number;
  /** For each symbol and side, the most that was open at once, largest first. */
  readonly heldMost: readonly {
    readonly symbol: string;
    readonly side: "buy" | "sell";
    readonly lots: number;
    readonly positions: number;
    /** Its id, in a run with several. */
    readonly account?: string;
  }[];
  /** The requests and reads at which faults were aimed. */
  readonly moments: readonly string[];
  readonly notes: readonly string[];
  /** The smallest lag of the lists that doubles it; null if none up to a minute does. Only a cell that tries lag has it. */
  readonly leastLagMs?: number | null;
  /** Set if it never traded. */
  readonly silence?: {
    readonly lastLines: readonly string[];
    readonly refusals: readonly string[];
    readonly advice?: string;
  };
}

/** A history with what the checks worked out from it, so that renderers need not judge anything. */
export interface Evidence {
  readonly history: History;
  /** Events left out of a long history. */
  readonly omitted: number;
  /** The signal that each trade request belongs to, by request number. A pooled request has none. */
  readonly owners: Readonly<Record<number, string>>;
  readonly ambiguities: readonly {
    readonly signal: string;
    readonly from: number;
    readonly to: number;
    readonly resolved: boolean;
  }[];
  /** What every failed call gave the bot, if it could not see the failure that the history names: Python's `None`. */
  readonly failureSeenAs?: string;
}

/** Nearest-rank percentiles; null when `count` is 0. */
export interface Distribution {
  readonly count: number;
  readonly p50: number | null;
  readonly p95: number | null;
  readonly p99: number | null;
  readonly max: number | null;
}

export interface Metrics {
  readonly intents: number;
  readonly submissions: number;
  readonly reads: number;
  readonly retryAmplification: number | null;
  readonly duplicateOrders: number;
  readonly duplicateOrderRate: number | null;
  readonly duplicateFills: number;
  readonly filledVolume: number;
  readonly excessVolume: number;
  readonly excessExposure: number;
  readonly uncertain: number;
  readonly unresolved: number;
  readonly escalated: number;
  readonly escalationRate: number | null;
  readonly recoveryRate: number | null;
  readonly resolvedWithoutResendRate: number | null;
  readonly fillRate: number | null;
  readonly rejectRate: number | null;
  readonly ambiguityMs: Distribution;
  readonly acknowledgementMs: Distribution;
  readonly intentToFinalMs: Distribution;
  readonly recoveryMs: Distribution;
}

export interface ThresholdResult {
  readonly metric: string;
  readonly limit: Range;
  readonly value: number | null;
  readonly outcome: "pass" | "fail" | "not-applicable";
}

/** A difference from the baseline report: a metric's value or a cell's verdict. */
export interface Change {
  readonly subject: "metric" | "cell";
  readonly name: string;
  readonly before: number | string | null;
  readonly after: number | string | null;
  readonly direction: "better" | "worse" | "changed";
  /** Worse by more than the tolerance, which fails the run. */
  readonly regression: boolean;
}

export interface SearchReport {
  readonly runs: number;
  /** Runs discarded because the venue broke a promise. */
  readonly dishonest: number;
  /** Honest runs that tested nothing: no fault fired, or the bot did not trade. */
  readonly inconclusive: number;
  readonly failed: number;
  /** Runs in which each fault kind fired, and in which each interesting state was reached. */
  readonly faultsFired: Readonly<Record<string, number>>;
  readonly statesReached: Readonly<Record<string, number>>;
  readonly reruns: { readonly compared: number; readonly mismatches: readonly string[] };
  /** Points at which the bot was crashed, and pairs with a second crash during recovery. */
  readonly crashPoints?: { readonly first: number; readonly second: number };
  /** The distinct behaviours that the runs showed. Left out for `--crash-everywhere`. */
  readonly behaviours?: {
    readonly seen: number;
    /** How many the corpus held, if the search was given one. Those do not count as new. */
    readonly known?: number;
    /** 0 if none was new. */
    readonly lastNewRun: number;
    /** How many new ones had shown by each tenth of the runs. */
    readonly growth: readonly { readonly run: number; readonly count: number }[];
  };
  /** Groups of like failures. `cell` names the shrunk one among the report's cells. */
  readonly failures: readonly {
    readonly check: string;
    readonly count: number;
    readonly firstRun: number;
    readonly cell: string;
    readonly file: string;
    /** The kinds of the shrunk one's faults. */
    readonly needs?: readonly string[];
  }[];
}
