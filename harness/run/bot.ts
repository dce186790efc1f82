/** The contract between the harness and a bot under test. */
import type { Clock, Journal, Random, Venue, VenuePromises } from "../../engine/ports/index.ts";
import { CAPABILITIES, type Capability } from "../../scenarios/bot-terms.ts";
import type { Note } from "../../simulator/history.ts";
import type { Claim, Signal } from "../../simulator/signal.ts";

export { CAPABILITIES, type Capability };

export interface BotContext {
  readonly venue: Venue;
  /** The account of that id, for a bot that trades on several. `venue` is the first. */
  venueOf(accountId: string): Venue;
  readonly clock: Clock;
  /** Outlives crashes and is shared by copies, less whatever was not synced. */
  readonly journal: Journal;
  /** Resolves once no other copy of the bot holds the lock. This one then holds it until it ends. */
  lock(): Promise<void>;
  readonly random: Random;
  readonly promises: VenuePromises;
  /** The simulated HTTP gateway. `baseUrl` is an origin. The `direct` driver has none. */
  readonly http: { readonly baseUrl: string; readonly accountId: string; readonly token: string };
  /** A folder that outlives crashes and is fresh each run. */
  readonly stateDir: string;
  /** The scenario's `engine` settings, for bots built on the bundled engine. */
  readonly engine: Readonly<Record<string, unknown>>;
  /** Reports news of a signal after its call has returned. */
  claim(signalId: string, claim: Claim): void;
  /** Adds a line to the timeline. Checks ignore it. */
  note(event: string | Note): void;
}

export interface Bot {
  /** Calls may overlap. After a crash, a signal whose call was still pending comes again with the same id. */
  // biome-ignore lint/suspicious/noConfusingVoidType: a bot that makes no claims returns nothing
  onSignal(signal: Signal): Claim | void | Promise<Claim | void>;
  /** Net lots by symbol, as the bot believes them. */
  positions?(): Readonly<Record<string, number>> | Promise<Readonly<Record<string, number>>>;
  /** Called in a deploy, as SIGTERM comes. The copy ends when it returns; without it, at once. */
  stop?(): unknown;
}

/** Called at the start and after each crash. */
export type BotFactory = (context: BotContext) => Bot | Promise<Bot>;

export interface BotModule {
  readonly default: BotFactory;
  /** What signals it can take; `["market"]` if left out. */
  readonly supports?: readonly Capability[];
}
