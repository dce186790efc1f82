import type { MemoryJournal } from "../../engine/adapters/memory-journal.ts";
import type { Clock, Journal, Random, Venue, VenuePromises } from "../../engine/ports/index.ts";
import type { Cell } from "../../scenarios/cell.ts";
import type { Simulation } from "../../simulator/contract.ts";
import { KIND_BY_NAME } from "../../simulator/faults/catalogue.ts";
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
  /** Runs a listener as this life's own code, for a driver that must tell whose code runs. */
  readonly enter?: (call: () => void) => void;
}

/** Its timers die with the life, and its monotonic readings start again, as a new process's do. */
function incarnationClock({ clock, incarnation, simulation }: ContextSource): Clock {
  const bornMs = clock.monotonicMs();
  return {
    monotonicMs: () => clock.monotonicMs() - bornMs,
    wallMs: () => simulation.botWallMs(),
    after(delayMs, callback) {
      const wait = incarnation.waits.begin(delayMs);
      let isCancelled = false;
      const fire = (): void => {
        if (incarnation.connection.isPaused) {
          incarnation.connection.whenAwake(fire);
          return;
        }
        try {
          if (incarnation.alive && !isCancelled) callback();
        } catch (error) {
          incarnation.fail(error);
        }
      };
      const timer = clock.after(delayMs, fire);
      return {
        cancel() {
          isCancelled = true;
          wait.cancel();
          timer.cancel();
        },
      };
    },
  };
}

function incarnationVenue({ cell, incarnation, origin, enter }: ContextSource, accountId?: string): Venue {
  const connection = accountId === undefined ? incarnation.connection : incarnation.connection.account(accountId);
  const venue = connectionVenue(connection, accountId ?? cell.world.venue.accountId, origin);
  const subscribe = venue.subscribe.bind(venue);
  const guarded: Venue["subscribe"] = (listener) =>
    subscribe((event) => {
      try {
        if (enter) enter(() => listener(event));
        else listener(event);
      } catch (error) {
        incarnation.fail(error);
      }
    });
  venue.subscribe = guarded;
  return venue;
}

/** Whether the run can hold a second life of the bot. A bundled bot reads its journal only as a life begins. */
function mayStartAgain({ world, copies }: Cell): boolean {
  return copies !== undefined || world.faults.some(({ kind }) => KIND_BY_NAME.get(kind)?.family === "process");
}

/** What a bot in this process is given for one life. */
export class IncarnationContext implements BotContext {
  readonly venue: Venue;
  readonly clock: Clock;
  readonly journal: Journal;
  readonly random: Random;
  readonly promises: VenuePromises;
  readonly engine: BotContext["engine"];
  readonly #source: ContextSource;

  constructor(source: ContextSource) {
    const { cell, incarnation } = source;
    const { idempotency, keyTtlMs, settleWithinMs } = cell.world.venue;
    this.#source = source;
    this.venue = incarnationVenue(source);
    this.clock = incarnationClock(source);
    this.journal = storedJournal(source.disk, incarnation, !source.isBundled || mayStartAgain(cell));
    this.random = randomStream(source.seed, `bot/${incarnation.number}`);
    this.promises = { idempotency, keyTtlMs, settleWithinMs };
    this.engine = cell.engine;
  }

  // As fields: V8 takes a function that is assigned to a property for long-lived, and it would keep its whole run.
  readonly claim: BotContext["claim"] = (signalId, claim) => this.#source.incarnation.claim(signalId, claim);

  readonly note: BotContext["note"] = (note) => {
    const { isBundled, incarnation } = this.#source;
    if (isBundled && typeof note === "object") incarnation.record({ type: "note", note });
    else incarnation.note(note);
  };

  readonly venueOf: BotContext["venueOf"] = (accountId) => incarnationVenue(this.#source, String(accountId));

  readonly lock: BotContext["lock"] = () => this.#source.incarnation.lock();

  get http(): BotContext["http"] {
    if (this.#source.http) return this.#source.http;
    throw new Error("The direct driver has no HTTP gateway: run this bot with --driver fake-timers");
  }

  get stateDir(): string {
    return this.#source.stateDir.path;
  }
}
