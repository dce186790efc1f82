import type { LiveGeneration } from "../intents/intent.ts";
import { isUnsettled } from "../intents/transition.ts";
import { describeFailure } from "../policy/retry/classify.ts";
import type { Clock, Journal, Order, Position } from "../ports/index.ts";
import type { FillStore } from "./fill-store.ts";
import type { Matcher } from "./matcher.ts";
import { heldStill, type Listing } from "./pages.ts";
import type { Reader } from "./reader.ts";

export const DAY_MS = 86_400_000;
export const DEALS_MARK_KEY = "deals-read-to";

/** A search only has to find, so its window can be narrow. A proof of absence is widened by a day. */
const SEARCH_SLACK_MS = 60_000;

/** What a look is for. */
export interface Need {
  readonly generations: readonly LiveGeneration[];
  /** Read so as to show that the generations are absent. */
  readonly prove?: boolean;
  /** Read every deal since the generations were sent, to learn what became of their positions. */
  readonly dealsSince?: boolean;
  /** Read every list, and all the deals that may not be booked yet. */
  readonly everything?: boolean;
  /** Read the orders that have ended since the deals were last read, in case the journal has lost some. */
  readonly audit?: boolean;
}

/** What a look found, beyond the records that it passed to the matcher. */
export interface BrokerSnapshot {
  readonly startedAtMs: number;
  healthy: boolean;
  /** No read failed. */
  answered: boolean;
  /** Active orders and then history were each read whole, over a window widened by a day. */
  conclusive: boolean;
  readonly active: Map<number, Order>;
  positions: readonly Position[];
  /** How many rows it read. */
  rows: number;
  readonly evidence: string[];
}

interface Parts {
  readonly clock: Clock;
  readonly journal: Pick<Journal, "put">;
  readonly reader: Reader;
  readonly matcher: Matcher;
  readonly fillStore: FillStore;
}

/** Reads the broker's lists. One look runs at a time, and serves everyone who asked before it began. */
export class Reconciler {
  /** The time of the newest deal in a list that was read whole. */
  dealsReadToMs: number | undefined;
  private waiting: { readonly need: Need; readonly deliver: (look: BrokerSnapshot) => void }[] = [];
  private running = false;

  constructor(private readonly parts: Parts) {}

  look(need: Need): Promise<BrokerSnapshot> {
    return new Promise((deliver) => {
      this.waiting.push({ need, deliver });
      if (!this.running) void this.serve();
    });
  }

  /** Books the deals that events did not bring. */
  async catchUp(): Promise<Listing<unknown>> {
    const { reader, matcher, journal } = this.parts;
    const deals = await reader.deals(this.unreadFromMs());
    for (const deal of deals.rows) matcher.seeDeal(deal);
    const newestMs = deals.rows.at(-1)?.timeMs;
    if (deals.complete && newestMs !== undefined && newestMs > (this.dealsReadToMs ?? -Infinity)) {
      this.dealsReadToMs = newestMs;
      journal.put(DEALS_MARK_KEY, newestMs);
    }
    return deals;
  }

  /** Whether an order of the generation has filled more than its booked deals show. */
  owesDeals({ generation }: LiveGeneration): boolean {
    return generation.orders.some(({ ticket, filledUnits }) => this.parts.fillStore.dealtUnits(ticket) < filledUnits);
  }

  private unreadFromMs(): number | undefined {
    return this.dealsReadToMs === undefined ? undefined : this.dealsReadToMs - DAY_MS;
  }

  private async serve(): Promise<void> {
    this.running = true;
    while (this.waiting.length > 0) {
      const batch = this.waiting;
      this.waiting = [];
      const look = await this.survey(jointNeed(batch.map(({ need }) => need)));
      for (const { deliver } of batch) deliver(look);
    }
    this.running = false;
  }

  private async survey(need: Need): Promise<BrokerSnapshot> {
    const { clock, reader } = this.parts;
    const look: BrokerSnapshot = {
      startedAtMs: clock.monotonicMs(),
      healthy: false,
      answered: false,
      conclusive: false,
      active: new Map(),
      positions: [],
      rows: 0,
      evidence: [],
    };
    const health = await reader.health();
    if (health.ok && health.value.healthy) {
      look.healthy = true;
      look.answered = true;
      await this.readOrders(need, look);
      await this.readFills(need, look);
    } else {
      look.evidence.push(`health: ${health.ok ? "not healthy" : describeFailure(health.failure)}`);
    }
    return look;
  }

  /** Active orders come before history, or an order that fills between the two reads would show in neither. */
  private async readOrders({ generations, prove, everything, audit }: Need, look: BrokerSnapshot): Promise<void> {
    const { reader, matcher } = this.parts;
    const active = note(look, "orders", await reader.orders());
    const again = prove && active.rows.length > 0 ? note(look, "orders again", await reader.orders()) : active;
    for (const order of again === active ? active.rows : [...active.rows, ...again.rows]) {
      look.active.set(order.ticket, order);
      matcher.seeOrder(order);
    }
    // A list that lags can go on showing an order that has ended, so only one that rested there is left at that.
    const missing = generations.filter(
      (live) => lacksRecord(live) && (prove || !restsIn(look, live) || live.intent.chain.live.size > 1),
    );
    if (audit) {
      const ended = note(look, "history orders", await reader.historyOrders(this.unreadFromMs()));
      for (const order of ended.rows) matcher.seeOrder(order);
    }
    if (missing.length === 0) return;
    const fromTimeMs = this.windowStart(missing, prove || everything ? DAY_MS : SEARCH_SLACK_MS);
    const history = note(look, "history orders", await reader.historyOrders(fromTimeMs));
    for (const order of history.rows) matcher.seeOrder(order);
    look.conclusive = Boolean(prove) && heldStill(active, again) && history.complete;
  }

  private async readFills({ generations, dealsSince, everything }: Need, look: BrokerSnapshot): Promise<void> {
    const { reader, matcher } = this.parts;
    const isLost = (live: LiveGeneration): boolean => isUnsettled(live.generation) && !restsIn(look, live);
    const lacking = generations.filter((live) => dealsSince || isLost(live) || this.owesDeals(live));
    if (everything) {
      note(look, "deals", await this.catchUp());
    } else if (lacking.length > 0) {
      const deals = note(look, "deals", await reader.deals(this.windowStart(lacking, SEARCH_SLACK_MS)));
      for (const deal of deals.rows) matcher.seeDeal(deal);
    }
    if (!generations.some(isLost)) return;
    look.positions = note(look, "positions", await reader.positions()).rows;
    if (look.positions.length > 0 && (await reader.accountMode()) === "hedging") {
      for (const position of look.positions) matcher.seeOwnPosition(position);
    }
  }

  /** In broker time. Undefined, for all of history, if a generation from before a restart was never dated. */
  private windowStart(generations: readonly LiveGeneration[], slackMs: number): number | undefined {
    const { clock, reader } = this.parts;
    const offsetMs = (reader.brokerTimeMs() ?? -Infinity) - clock.monotonicMs();
    let startMs = Infinity;
    for (const { generation, firstSentAtMs } of generations) {
      const sentMs = firstSentAtMs === undefined ? (generation.brokerTimeMs ?? -Infinity) : firstSentAtMs + offsetMs;
      startMs = Math.min(startMs, sentMs, generation.brokerTimeMs ?? Infinity);
    }
    return Number.isFinite(startMs) ? Math.floor(startMs - slackMs) : undefined;
  }
}

function jointNeed(needs: readonly Need[]): Need {
  const generations: LiveGeneration[] = [];
  for (const need of needs) for (const live of need.generations) generations.push(live);
  return {
    generations,
    prove: needs.some((need) => need.prove),
    dealsSince: needs.some((need) => need.dealsSince),
    everything: needs.some((need) => need.everything),
    audit: needs.some((need) => need.audit),
  };
}

function lacksRecord({ generation }: LiveGeneration): boolean {
  return (
    generation.orders.length === 0 ||
    generation.orders.some(({ end, filledUnits, positionId }) => !end || (filledUnits > 0 && !positionId))
  );
}

function restsIn(look: BrokerSnapshot, { generation }: LiveGeneration): boolean {
  const pending = generation.request.action === "open" && generation.request.type !== "market";
  return (
    pending &&
    generation.orders.length > 0 &&
    generation.orders.every(({ ticket, end }) => end || look.active.has(ticket))
  );
}

function note<Row>(look: BrokerSnapshot, name: string, listing: Listing<Row>): Listing<Row> {
  const { rows, complete, failure } = listing;
  if (failure) look.answered = false;
  look.rows += rows.length;
  const gap = failure ? `, then ${describeFailure(failure)}` : complete ? "" : ", pages repeat";
  look.evidence.push(`${name}: ${rows.length} rows${gap}`);
  return listing;
}
