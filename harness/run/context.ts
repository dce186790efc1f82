import type { MemoryJournal } from "../../engine/adapters/memory-journal.ts";
import type { Clock, Journal, Random, Venue, VenuePromises } from "../../engine/ports/index.ts";
import type { Cell } from "../../scenarios/cell.ts";
import type { Simulation } from "../../simulator/contract.ts";
import { randomStream } from "../../simulator/random.ts";
import { connectionVenue } from "../../simulator/venue.ts";
import type { BotContext } from "./bot.ts";
import type { Incarnation } from "./incarnation.ts";
import type { StateDir } from "./state-dir.ts";
import { storedJournal } from "./stored-journal.ts";

export interface ContextSource {
  readonly cell: Cell;
  readonly seed: string;
  readonly incarnation: Incarnation;
  readonly simulation: Simulation;
  readonly clock: Clock;
  readonly disk: MemoryJournal;
  readonly stateDir: StateDir;
  /** Its notes are plain data already, and are not copied. */
  readonly isBundled?: boolean;
  readonly http?: BotContext["http"];
  /** The signal whose call is running now, if the driver can tell. */
  readonly origin?: () => string | undefined;
}

/** Its timers die with the life, and its monotonic readings start again, as a new process's do. */
function incarnationClock({ clock, incarnation, simulation }: ContextSource): Clock {
  const bornMs = clock.monotonicMs();
  return {
    monotonicMs: () => clock.monotonicMs() - bornMs,
    wallMs: () => simulation.botWallMs(),
    after(delayMs, callback) {
      const wait = incarnation.waits.begin(delayMs);
      const timer = clock.after(delayMs, () => {
        try {
          if (incarnation.alive) callback();
        } catch (error) {
          incarnation.fail(error);
        }
      });
      return {
        cancel() {
          wait.cancel();
          timer.cancel();
        },
      };
    },
  };
}

function incarnationVenue({ cell, incarnation, origin }: ContextSource): Venue {
  const venue = connectionVenue(incarnation.connection, cell.world.venue.accountId, origin);
  const subscribe = venue.subscribe.bind(venue);
  venue.subscribe = (listener) =>
    subscribe((event) => {
      try {
        listener(event);
      } catch (error) {
        incarnation.fail(error);
      }
    });
  return venue;
}

/** What a bot in this process is given for one life. */
export class IncarnationContext implements BotContext {
  readonly venue: Venue;
  readonly clock: Clock;
  readonly journal: Journal;
  readonly random: Random;
  readonly promises: VenuePromises;
  readonly engine: BotContext["engine"];
  readonly claim: BotContext["claim"];
  readonly note: BotContext["note"];
  readonly #source: ContextSource;

  constructor(source: ContextSource) {
    const { cell, incarnation } = source;
    const { idempotency, keyTtlMs, settleWithinMs } = cell.world.venue;
    this.#source = source;
    this.venue = incarnationVenue(source);
    this.clock = incarnationClock(source);
    this.journal = storedJournal(source.disk, incarnation);
    this.random = randomStream(source.seed, `bot/${incarnation.number}`);
    this.promises = { idempotency, keyTtlMs, settleWithinMs };
    this.engine = cell.engine;
    this.claim = (signalId, claim) => incarnation.claim(signalId, claim);
    this.note = (note) =>
      source.isBundled && typeof note === "object"
        ? incarnation.record({ type: "note", note })
        : incarnation.note(note);
  }

  get http(): BotContext["http"] {
    if (this.#source.http) return this.#source.http;
    throw new Error("The direct driver has no HTTP gateway: run this bot with --driver fake-timers");
  }

  get stateDir(): string {
    return this.#source.stateDir.path;
  }
}
