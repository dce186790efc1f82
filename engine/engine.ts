import { EngineContext } from "./context.ts";
import { type Exposure, exposureOf } from "./exposure.ts";
import { defectOf } from "./intents/defects.ts";
import type { Intent } from "./intents/intent.ts";
import { fingerprintOf, type IntentRequest } from "./intents/request.ts";
import { type IntentResult, resultOf, turnedAway } from "./intents/result.ts";
import { checkParts, checkVenue, type EngineOptions, UNTRADED_ACCOUNT } from "./options.ts";
import { standingOf } from "./orders/report.ts";
import { type Resolution, resolveByHand } from "./orders/resolve.ts";
import { admit, run } from "./orders/run.ts";
import { loadJournal } from "./owner.ts";
import type { BreakerStatus, CircuitBreaker } from "./policy/breaker/breaker.ts";
import type { ThrottleStatus } from "./policy/throttle/contract.ts";
import type { Throttle } from "./policy/throttle/throttle.ts";
import type { TradeEvent } from "./ports/index.ts";
import { prune } from "./prune.ts";
import { REACTIONS } from "./reactions.ts";
import { reconcileAll, reconnect, recover } from "./recovery.ts";
import { checkOptions, resolveSettings } from "./settings.ts";

export interface EngineStatus {
  /** True from the start until the broker has been read. Nothing is sent meanwhile. */
  readonly recovering: boolean;
  readonly breaker: BreakerStatus;
  readonly throttle: ThrottleStatus;
  /** Where new risk is paused, and by which intents. */
  readonly paused: readonly { readonly scope: string; readonly intents: readonly string[] }[];
  /** The intents that have not ended. */
  readonly open: readonly IntentResult[];
}

/** The gateway between a strategy and one account: it sends each intent's volume at most once. */
export class OrderEngine {
  /** For its status, and to reset it by hand. */
  readonly breaker: Pick<CircuitBreaker, "state" | "status" | "reset">;
  /** For its status, and to change its settings in flight. */
  readonly throttle: Pick<Throttle, "tokens" | "depth" | "status" | "reconfigure">;
  private readonly unsubscribe: () => void;
  private readonly readers = new Set<(answered: boolean) => void>();
  private streamDown = false;

  /** Checks the configuration and the venue, recovers from the journal and starts listening. Rejects with a `ConfigError` or a `JournalError`. */
  static async start(options: EngineOptions): Promise<OrderEngine> {
    checkParts(options);
    const settings = resolveSettings(options.config);
    checkOptions(options, settings);
    if (!options[UNTRADED_ACCOUNT]) await checkVenue(options, settings.requestTimeoutMs);
    const loaded = await loadJournal(options.journal, options.venue.accountId);
    const context = new EngineContext(options, settings, loaded.stored, REACTIONS);
    recover(context, loaded);
    return new OrderEngine(context);
  }

  private constructor(private readonly context: EngineContext) {
    this.breaker = context.breaker;
    this.throttle = context.throttle;
    this.unsubscribe = context.options.venue.subscribe((event) => this.hear(event));
  }

  /**
   * Carries out an intent. It resolves when the intent has ended, rests at the broker (`working`) or has been
   * escalated (`unknown`); what follows comes as `result` events. The same id again joins the first and sends
   * nothing. It rejects only for a malformed request, or once the engine is stopped.
   */
  submit(request: IntentRequest): Promise<IntentResult> {
    const { context } = this;
    if (context.clock.stopped) return Promise.reject(stopped());
    const defect = defectOf(request);
    if (defect) return Promise.reject(new TypeError(`Invalid intent ${JSON.stringify(request?.id)}: ${defect}.`));
    const known = context.register.get(request.id);
    if (known) {
      const { accountId } = context.options.venue;
      if (fingerprintOf(accountId, known.record.request) === fingerprintOf(accountId, request)) return answerFor(known);
      return Promise.resolve(turnedAway(request.id, "this id is taken by an intent with other parameters"));
    }
    const on = request.action === "open" ? request : context.register.get(request.target)?.record;
    if (!on) return Promise.resolve(turnedAway(request.id, "its target is not a known intent"));
    const intent = admit(context, { ...request }, on);
    const answer = answerFor(intent);
    void run(context, intent);
    return answer;
  }

  /** Where an intent stands now, or undefined if it is not known. */
  intent(id: string): IntentResult | undefined {
    const intent = this.context.register.get(id);
    return intent && standingOf(intent);
  }

  /**
   * Takes an intent out of the queue before its first attempt. False if it was already sent or is not queued.
   * That holds through a crash once its result, `cancelled`, has come.
   */
  dequeue(id: string): boolean {
    const { register, throttle, clock } = this.context;
    const intent = register.get(id);
    if (!intent || intent.generations.length > 0 || intent.record.ending || clock.stopped) return false;
    if (intent.record.request.action !== "open") return throttle.cancel(id);
    // It may be waiting for a read, or for the end of a recovery, and not for a token.
    intent.record.withdrawn = true;
    throttle.cancel(id);
    intent.wake();
    return true;
  }

  /** Settles an escalated intent on a person's word, and lifts its pause. Nothing more is sent for it. */
  resolve(id: string, resolution: Resolution): Promise<IntentResult> {
    return this.context.clock.stopped ? Promise.reject(stopped()) : resolveByHand(this.context, id, resolution);
  }

  /** Net lots by symbol, from every deal booked, the broker's own included. */
  positions(): Record<string, number> {
    return this.context.fillStore.positions();
  }

  exposure(symbol: string): Exposure {
    return exposureOf(this.context, symbol);
  }

  /** Books the deals that events did not bring. False if they could not be read. */
  refreshFills(): Promise<boolean> {
    return this.untilStopped(this.context.reconciler.catchUp().then(({ failure }) => !failure));
  }

  /** Looks now for every open order and unbooked deal. False if the venue was unhealthy or a read failed. */
  reconcile(): Promise<boolean> {
    return this.untilStopped(reconcileAll(this.context).then(({ answered }) => answered));
  }

  /**
   * Forgets intents that ended at least this long ago and that no position depends on, and returns how many.
   * A forgotten id is a new intent if it comes again, so outlast any redelivery.
   */
  async prune({ olderThanMs }: { readonly olderThanMs: number }): Promise<number> {
    if (this.context.clock.stopped) throw stopped();
    if (!(olderThanMs >= 0)) throw new TypeError("prune needs olderThanMs: a number of milliseconds, 0 or more.");
    const pruned = prune(this.context, olderThanMs);
    // Only deals that have been read to the end can be folded, which this read lets the next call do.
    void this.context.reconciler.catchUp();
    await this.context.options.journal.sync();
    return pruned;
  }

  status(): EngineStatus {
    const { recovering, breaker, throttle, holds, register } = this.context;
    const open = Array.from(register.live, ({ record }) => resultOf(record));
    return { recovering, breaker: breaker.status(), throttle: throttle.status(), paused: holds.list(), open };
  }

  /**
   * Stops sending, listening and all timers, and syncs the journal. Calls still pending resolve as `unknown`:
   * the next engine on this journal carries them on.
   */
  async stop(): Promise<void> {
    const { context } = this;
    if (!context.clock.stopped) {
      for (const intent of context.register.live) {
        intent.abandon();
        context.register.store(intent);
        intent.first?.resolve({ ...resultOf(intent.record), outcome: "unknown", reason: "the engine was stopped" });
      }
      context.storeThrottle();
      context.clock.stop();
      this.unsubscribe();
      for (const settle of this.readers) settle(false);
    }
    await context.options.journal.sync();
  }

  /** A stopped engine makes no reads, so whoever waits for one is told that it failed. */
  private untilStopped(read: Promise<boolean>): Promise<boolean> {
    if (this.context.clock.stopped) return Promise.resolve(false);
    return new Promise((settle, fail) => {
      this.readers.add(settle);
      void read.then(settle, fail).then(() => this.readers.delete(settle));
    });
  }

  private hear(event: TradeEvent): void {
    if (event.type === "order") this.context.matcher.seeOrder(event.order);
    else if (event.type === "deal") this.context.matcher.seeDeal(event.deal);
    else {
      if (event.up && this.streamDown) reconnect(this.context);
      this.streamDown = !event.up;
    }
  }
}

function stopped(): Error {
  return new Error("The engine is stopped: start another on its journal.");
}

/** What the intent's caller has been told, or will be. */
function answerFor(intent: Intent): Promise<IntentResult> {
  if (intent.told) return Promise.resolve(intent.told);
  if (!intent.first) {
    let resolve: (result: IntentResult) => void = () => {};
    const promise = new Promise<IntentResult>((settle) => {
      resolve = settle;
    });
    intent.first = { promise, resolve };
  }
  return intent.first.promise;
}
