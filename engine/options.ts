import type { EngineConfig } from "./config.ts";
import type { EngineEvent } from "./events.ts";
import type { IntentRequest } from "./intents/request.ts";
import { type Clock, type Journal, type Random, type Venue, type VenuePromises, within } from "./ports/index.ts";
import { ConfigError, invalid } from "./settings.ts";

/** Fresh levels for an entry that is about to be sent. */
export interface Refresh {
  readonly price?: number;
  readonly sl?: number;
  readonly tp?: number;
}

/**
 * For the harness alone, which is why no entry exports it. A scenario begins with its bot already running, so the
 * engine's first life skips the reads with which it would have started, and which the scenario's faults are not for.
 */
export const UNTRADED_ACCOUNT = Symbol("untraded account");

export interface EngineOptions {
  readonly [UNTRADED_ACCOUNT]?: boolean;
  readonly venue: Venue;
  readonly journal: Journal;
  readonly clock: Clock;
  /** What the venue guarantees. Promise nothing that it does not: these decide when an order is sent again. */
  readonly promises?: VenuePromises;
  readonly config?: EngineConfig;
  /** Needed only for `retry.jitter`. */
  readonly random?: Random;
  /** Named in the venue's audit log for intents that have no strategy. */
  readonly actor?: string;
  /** Hears every attempt and decision. An exception here is thrown again from a timer, outside the engine. */
  readonly onEvent?: (event: EngineEvent) => void;
  /**
   * Called as the throttle releases each new order of an entry. Return false to veto it, or levels to use in
   * place of the intent's. A replay is not shown to it, since its body may not change.
   */
  readonly onRelease?: (request: IntentRequest) => Refresh | boolean | undefined;
}

const NAMES = ["venue", "journal", "clock", "promises", "config", "random", "actor", "onEvent", "onRelease"];

const PARTS = [
  ["venue", "trade", "a Venue, such as new HttpVenue(...)"],
  ["journal", "sync", "a Journal, such as await SqliteJournal.open(file)"],
  ["clock", "after", "a Clock, such as systemClock"],
] as const;

/** A stray option is an error: `dryRun` beside `config`, and not inside it, would trade for real. */
export function checkParts(options: EngineOptions): void {
  for (const [name, method, wanted] of PARTS) {
    if (!(method in Object(options?.[name]))) throw invalid(`${name} must be ${wanted}`);
  }
  const stray = Object.keys(options).find((name) => !NAMES.includes(name));
  if (stray) throw invalid(`there is no option "${stray}". The options are ${NAMES.join(", ")}; settings go in config`);
}

/** A venue that is only slow or down is waited for later, with an alert: a restart during an outage must not fail. */
export async function checkVenue({ venue, clock }: EngineOptions, timeoutMs: number): Promise<void> {
  if (!venue.check) return;
  const answer = await within(
    clock,
    timeoutMs,
    venue.check().then((value) => ({ ok: true, value })),
  );
  if (answer.ok && answer.value) throw new ConfigError(`The venue cannot serve the engine: ${answer.value}.`);
}
