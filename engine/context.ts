import { reached } from "./coverage.ts";
import type { EngineEvent, EventDetail } from "./events.ts";
import type { Intent, LiveGeneration } from "./intents/intent.ts";
import { Register } from "./intents/register.ts";
import { filledUnitsOf } from "./intents/transition.ts";
import type { EngineOptions } from "./options.ts";
import { type BreakerSnapshot, CircuitBreaker } from "./policy/breaker/breaker.ts";
import { Holds } from "./policy/guards/holds.ts";
import type { ThrottleSnapshot } from "./policy/throttle/contract.ts";
import { Throttle } from "./policy/throttle/throttle.ts";
import { type Deal, type Journal, sleep, toLots, type VenuePromises } from "./ports/index.ts";
import type { Controller } from "./protection/controller.ts";
import { Controllers } from "./protection/controllers.ts";
import { FillStore } from "./reconcile/fill-store.ts";
import { Matcher } from "./reconcile/matcher.ts";
import { Orphans } from "./reconcile/orphans.ts";
import { Poller } from "./reconcile/poller.ts";
import { Reader } from "./reconcile/reader.ts";
import { type BrokerSnapshot, Reconciler } from "./reconcile/reconciler.ts";
import type { Settings } from "./settings.ts";
import { StoppableClock } from "./stoppable-clock.ts";

const BREAKER_KEY = "breaker";
const THROTTLE_KEY = "throttle";

/** What the engine does of its own accord. These use the context, so it is given them and does not import them. */
export interface Reactions {
  onNews(context: EngineContext, live: LiveGeneration): void;
  onDeal(context: EngineContext, deal: Deal, live: LiveGeneration | undefined): void;
  onPoll(context: EngineContext, live: LiveGeneration, look: BrokerSnapshot): void;
  onUnsettledLevels(context: EngineContext, controller: Controller): Promise<void>;
}

/** The engine's parts, wired together, for every flow to work with. */
export class EngineContext {
  readonly clock: StoppableClock;
  /** Deaf once the engine has stopped: a read that comes back late must not overwrite the next engine's records. */
  readonly journal: Pick<Journal, "put" | "remove">;
  readonly promises: VenuePromises;
  readonly register: Register;
  readonly holds: Holds;
  readonly breaker: CircuitBreaker;
  readonly throttle: Throttle;
  readonly reader: Reader;
  readonly fillStore: FillStore;
  readonly matcher: Matcher;
  readonly orphans: Orphans;
  readonly reconciler: Reconciler;
  readonly poller: Poller;
  readonly controllers: Controllers;
  /** True from the start until the broker's lists have been read. Nothing is sent meanwhile. */
  recovering = false;
  /** When the event stream last came back. */
  reconnectedAtMs = -Infinity;
  /** How many syncs have succeeded. */
  syncs = 0;
  /** How many orders with this engine's magic number have been found that the journal lacks, in this life. */
  private lostOrders = 0;
  private mending: Promise<void> | undefined;

  constructor(
    readonly options: EngineOptions,
    readonly settings: Settings,
    stored: ReadonlyMap<string, unknown>,
    private readonly reactions: Reactions,
  ) {
    const { venue } = options;
    const clock = new StoppableClock(options.clock);
    const journal: EngineContext["journal"] = {
      put(key, value) {
        if (!clock.stopped) options.journal.put(key, value);
      },
      remove(key) {
        if (!clock.stopped) options.journal.remove(key);
      },
    };
    this.journal = journal;
    this.clock = clock;
    this.promises = options.promises ?? { idempotency: "none" };
    this.register = new Register(journal, clock);
    this.holds = new Holds(settings.reconcile.pause);
    this.breaker = new CircuitBreaker({
      clock,
      ...settings.breaker,
      restore: stored.get(BREAKER_KEY) as BreakerSnapshot | undefined,
      onChange: (status, from) => {
        journal.put(BREAKER_KEY, status);
        if (status.state === from) return;
        this.emit(undefined, { type: "breaker", from, status }, `breaker ${status.state}`);
      },
    });
    const restore = stored.get(THROTTLE_KEY) as ThrottleSnapshot | undefined;
    this.throttle = new Throttle({ clock, dryRun: settings.dryRun, restore, ...settings.throttle });
    this.reader = new Reader({
      venue,
      clock,
      timeoutMs: settings.requestTimeoutMs,
      pausedMs: () => (clock.stopped ? Infinity : this.throttle.pausedMs),
      onRetryAfter: (delayMs) => this.pause(delayMs),
    });
    this.fillStore = new FillStore(journal);
    this.orphans = new Orphans(journal, ({ ticket, generation: { request } }) => {
      // An intent may have a magic number of its own, so any could be ours.
      if (this.recovering) this.orphans.expectMore(true);
      if ((request.magic ?? 0) !== settings.magic || this.lostOrders++ > 0) return;
      const reason = `the journal is behind the broker, which has order ${ticket} with this engine's tag`;
      // Not at once: a listener may call the engine, which is halfway through a read.
      clock.after(0, () => this.emit(undefined, { type: "alert", alert: "journal-behind" }, reason));
    });
    this.matcher = new Matcher(this.fillStore, () => clock.monotonicMs(), {
      onNews: (live) => this.heard(live),
      onUnowned: (ticket, record, news) => this.orphans.see(ticket, record, news),
      onOwnDeal: (deal, live) => reactions.onDeal(this, deal, live),
      onFill: (deal, live) => {
        if (!live) reactions.onDeal(this, deal, undefined);
        if (live) this.poller.review(live);
        this.emit(live?.intent, { type: "fill", deal }, `booked deal ${deal.ticket}: ${deal.side} ${deal.volume}`);
      },
    });
    this.reconciler = new Reconciler({
      clock,
      journal,
      reader: this.reader,
      matcher: this.matcher,
      fillStore: this.fillStore,
    });
    this.poller = new Poller(clock, settings.reconcile, this.reconciler, (live, look) =>
      reactions.onPoll(this, live, look),
    );
    this.controllers = new Controllers({
      clock,
      journal,
      register: this.register,
      settings: settings.reconcile,
      settleWithinMs: this.promises.settleWithinMs,
      inspect: (controller) => reactions.onUnsettledLevels(this, controller),
    });
  }

  /** Call after a generation has learnt something. */
  heard(live: LiveGeneration): void {
    const { intent } = live;
    if (intent.isEntry && intent.record.ending && !intent.cameToNothing) intent.chain.enter(intent);
    this.controllers.noteAttempt(live);
    this.reactions.onNews(this, live);
    // Whatever else happens to an intent that is still in its first exchange, its flow will store it.
    if (intent.told || intent.record.ending) this.register.store(intent);
    this.poller.review(live);
    intent.chain.wake();
  }

  /** Obeys a `Retry-After`, through a restart if need be. */
  pause(delayMs: number): void {
    if (this.clock.stopped) return;
    this.throttle.pause(delayMs);
    this.storeThrottle();
    void this.sync();
  }

  storeThrottle(): void {
    this.journal.put(THROTTLE_KEY, this.throttle.snapshot());
  }

  /** Makes the journal durable. False, with an alert, if it cannot. */
  async sync(intent?: Intent): Promise<boolean> {
    try {
      await this.options.journal.sync();
      this.syncs++;
      return true;
    } catch (error) {
      this.emit(intent, { type: "alert", alert: "journal" }, `the journal cannot be written: ${String(error)}`);
      return false;
    }
  }

  /** Resolves once a journal that has failed takes its writes. All who wait share one round of tries. */
  mended(): Promise<void> {
    this.mending ??= (async () => {
      do await sleep(this.clock, this.settings.reconcile.maxDelayMs);
      while (!(await this.sync()));
      this.mending = undefined;
    })();
    return this.mending;
  }

  emit(intent: Intent | undefined, detail: EventDetail, reason: string, evidence?: readonly string[]): void {
    const { onEvent, venue } = this.options;
    if (!onEvent || this.clock.stopped) return;
    if (detail.type === "decision") reached(detail.decision);
    if (detail.type === "alert") reached(detail.alert);
    const record = intent?.record;
    const event: EngineEvent = Object.assign(detail, {
      timeMs: this.clock.wallMs(),
      brokerTimeMs: this.reader.brokerTimeMs(),
      venue: venue.name,
      account: venue.accountId,
      intent: record?.request.id,
      strategy: record?.request.strategy,
      symbol: detail.type === "fill" ? detail.deal.symbol : record?.symbol,
      filled: record && toLots(filledUnitsOf(record)),
      reason,
      evidence,
    });
    try {
      onEvent(event);
    } catch (error) {
      this.throwOutside(error);
    }
  }

  /** A fault in a caller's callback must surface, but not halfway through a change of state. */
  throwOutside(error: unknown): void {
    this.options.clock.after(0, () => {
      throw error;
    });
  }
}
