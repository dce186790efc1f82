import type { Finding, Scouting } from "../../reports/report.ts";
import type { Capability, DriverName } from "../../scenarios/bot-terms.ts";
import type { Cell } from "../../scenarios/cell.ts";
import type { Webhook } from "../../scenarios/webhook.ts";
import type { History } from "../../simulator/history.ts";
import type { World } from "../../simulator/world.ts";
import type { Effort } from "./pace.ts";

/** How an Expert Advisor is compiled and attached to a chart. Paths are absolute. */
export interface ExpertOptions {
  readonly symbol?: string;
  readonly timeframe?: string;
  /** A `.set` file of inputs. */
  readonly set?: string;
  /** They win over the `.set` file's. */
  readonly inputs?: Readonly<Record<string, string>>;
  readonly include?: readonly string[];
}

/** Which bot to test and how. Plain data, so that it can go to a worker. */
export interface BotSpec {
  /** `engine`, `engine-http`, `reference`, `flawed/NAME`, an absolute path, or for `process` the command. */
  readonly bot: string;
  readonly driver: DriverName;
  /** Makes the bot a service, to which each signal is sent as an HTTP request. */
  readonly webhook?: Webhook;
  /** For a service's first signal: the broker and symbols as the config has them, with no scenario's changes. */
  readonly plainWorld?: World;
  /** A shell command that is run before each run. */
  readonly reset?: string;
  /** The origin or URL prefix at which the bot expects its broker. */
  readonly baseUrl?: string;
  readonly env?: Readonly<Record<string, string>>;
  /** Loopback ports that the bot may really connect to. */
  readonly allowPorts?: readonly number[];
  /** Do without the kernel's fence. */
  readonly unfenced?: boolean;
  /** The absolute path of a module whose default export is the user's own msw handlers. */
  readonly handlers?: string;
  readonly python?: string;
  /** For `mql5`. */
  readonly expert?: ExpertOptions;
  /** For `python`: what is typed at the bot's prompts, in order, from the start of each life. */
  readonly answers?: readonly string[];
  /** For `python`: the real time that the bot may take with no sleep, wait or call. */
  readonly watchdogMs?: number;
  /** For `process`: how long a bot that has finished must be idle before the rest of its run is skipped. */
  readonly idleMs?: number;
  /** For a bot that cannot declare them itself. */
  readonly supports?: readonly Capability[];
}

export interface BotProfile {
  readonly supports: readonly Capability[];
  /** The bundled engine: `expectEngine` applies, and so do scenarios whose venue lies. */
  readonly isEngine: boolean;
  /** A whole script that decides for itself when to trade, and takes no signals. */
  readonly isScript: boolean;
  /** Fault kinds that cannot reach a bot through this driver. */
  readonly unreachableFaults: readonly string[];
  /** What any failed call gives the bot, where the driver hides why it failed. */
  readonly failureSeenAs?: string;
  /** What the driver chose for the bot, such as its chart. */
  readonly notes?: readonly string[];
  /** What to try if it never trades, where that is not what a Python script needs. */
  readonly adviceOnSilence?: string;
  /** A simulated day costs it a fraction of a second, so it is scouted on more markets and tried on more prices. */
  readonly isQuick?: boolean;
  /** The lines of its own code that send a request, where the driver can tell. */
  readonly orderLines?: readonly OrderLine[];
}

export interface OrderLine {
  /** As `file:line`. */
  readonly line: string;
  readonly mayOpen: boolean;
}

/** A file of the user's own that a bot read in a run. */
export interface FileRead {
  readonly path: string;
  /** Whether the run's copy of it ended up changed or deleted. */
  readonly isRewritten: boolean;
  /** Whether the bot looked at when it was last changed. To touch such a file is to rewrite it. */
  readonly isTimed: boolean;
}

/** A branch of the bot's own code that a run took. */
export interface Mark {
  readonly at: number;
  readonly id: string | number;
}

export interface Run {
  readonly history: History;
  /** In order of time, where the driver can tell. A search steers by them, and no check reads them. */
  readonly marks?: readonly Mark[];
  /** The steps at which a crash could have fired. */
  readonly steps: number;
  /** Why a rerun might differ; left out if it cannot. */
  readonly unrepeatable?: string;
  readonly filesRead?: readonly FileRead[];
  /** Set if it began at another time than its cell says. */
  readonly startMs?: number;
  /** What limits its verdict, beyond what the history shows. */
  readonly caveats?: readonly string[];
  /** Findings that took more than this one history, such as a script's twins. */
  readonly violations?: readonly Finding[];
  readonly warnings?: readonly Finding[];
  readonly effort?: Effort;
  /** For a bot that decides for itself: what it did with no fault. */
  readonly scouting?: Scouting;
  /** Of a scenario that scouts: the trial that this is the run of, or why there was none. */
  readonly trial?: Cell;
  /** The work of all its trials. */
  readonly trialWork?: number;
  readonly untried?: { readonly verdict: "skipped" | "inconclusive"; readonly reason: string };
}

/** For a bot that decides for itself. A driver hands these to its `Session`. */
export interface RunOptions {
  /** Makes the run a twin, in which each fault is replaced by this delay. */
  readonly twinDelayMs?: number;
  /** The bot ends by itself and a scheduler starts it again, so it comes back from a crash only then. */
  readonly isScheduled?: boolean;
  /** Called once for each run. What it gives is asked as the bot works, and ends the run early with true. */
  readonly stopRule?: () => (progress: Progress) => boolean;
}

export interface Progress {
  readonly history: History;
  readonly at: number;
  readonly work: number;
}

/** A loaded bot, ready to be run in one cell after another. A bot that cannot be loaded is an `InputError`. */
export interface Driver {
  readonly profile: BotProfile;
  /** One run at a time. What the bot does wrong goes into the history; it never rejects for that. */
  run(cell: Cell, seed: string, options?: RunOptions): Promise<Run>;
  close(): Promise<void>;
}
