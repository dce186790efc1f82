import { reached } from "../coverage.ts";
import type { LiveGeneration } from "../intents/intent.ts";
import { TAG_LENGTH } from "../intents/marks.ts";
import { learn, type News } from "../intents/transition.ts";
import { type Deal, type Order, type Position, type Side, toUnits } from "../ports/index.ts";
import type { FillStore } from "./fill-store.ts";

/** An order that no generation accounts for, and that is not the broker's own. It may be ours, with its tag rewritten. */
interface Stranger {
  readonly symbol: string;
  readonly side: Side;
  readonly timeMs: number;
  readonly firstSeenAtMs: number;
  /** Kept in case a reply names its ticket later. */
  readonly news: News[];
}

/** Covers a broker's clock going back for daylight saving. */
const CLOCK_CHANGE_MS = 2 * 3_600_000;

export interface MatcherListener {
  onNews(live: LiveGeneration): void;
  /** Each time that a deal is seen, or found, to be the generation's. */
  onOwnDeal(deal: Deal, live: LiveGeneration): void;
  /** Once, as a deal is booked. */
  onFill(deal: Deal, live: LiveGeneration | undefined): void;
  /** Each time that a record is seen whose ticket and tag are no generation's. */
  onUnowned(ticket: number, record: Order | Deal, news: News): void;
}

/** Finds the generation behind each record, by ticket or tag. Symbol, side and volume alone never make a match. */
export class Matcher {
  private readonly byTag = new Map<string, LiveGeneration>();
  private readonly byTicket = new Map<number, LiveGeneration>();
  private readonly strangers = new Map<number, Stranger>();
  /** The latest sight of each of our working orders. */
  readonly working = new Map<number, Order>();

  constructor(
    private readonly fillStore: FillStore,
    private readonly nowMs: () => number,
    private readonly listener: MatcherListener,
  ) {}

  track(live: LiveGeneration): void {
    const { request, orders } = live.generation;
    if (request.comment) this.byTag.set(request.comment, live);
    for (const { ticket } of orders) this.byTicket.set(ticket, live);
  }

  forget({ generation }: LiveGeneration): void {
    if (generation.request.comment) this.byTag.delete(generation.request.comment);
    for (const { ticket } of generation.orders) this.byTicket.delete(ticket);
  }

  forgetStrangers(beforeTimeMs: number): void {
    for (const [ticket, { timeMs }] of this.strangers) if (timeMs < beforeTimeMs) this.strangers.delete(ticket);
  }

  /** The generation that an order is known to belong to. */
  generationOf(ticket: number): LiveGeneration | undefined {
    return this.byTicket.get(ticket);
  }

  /** A reply named this ticket. Records of it, already seen or still to come, are the generation's. */
  bind(live: LiveGeneration, ticket: number): void {
    if (!this.byTicket.has(ticket)) this.byTicket.set(ticket, live);
    const heard = this.strangers.get(ticket)?.news ?? [];
    this.strangers.delete(ticket);
    for (const news of heard) {
      reached("a stranger proves to be ours");
      learn(live.generation, news);
      if (news.type === "fills" && news.deal) this.listener.onOwnDeal(news.deal, live);
    }
  }

  seeOrder(order: Order): void {
    const live = this.ownerOf(order.ticket, order);
    const news: News = { type: "order", order };
    if (!live) {
      this.noteStranger(order.ticket, order, order.setupTimeMs, news);
      return;
    }
    const changed = learn(live.generation, news);
    const isWorking = live.generation.orders.some(({ ticket, end }) => ticket === order.ticket && !end);
    if (isWorking) this.working.set(order.ticket, order);
    else this.working.delete(order.ticket);
    if (changed) this.listener.onNews(live);
  }

  seeDeal(deal: Deal): void {
    const fresh = this.fillStore.book(deal);
    const live = this.ownerOf(deal.order, deal);
    const { order: ticket, positionId } = deal;
    const news: News = { type: "fills", ticket, units: this.fillStore.dealtUnits(ticket), positionId, deal };
    if (!live) this.noteStranger(ticket, deal, deal.timeMs, news);
    else if (learn(live.generation, news)) this.listener.onNews(live);
    if (live) this.listener.onOwnDeal(deal, live);
    if (fresh) this.listener.onFill(deal, live);
  }

  /** For hedging accounts only, where a position is made of one order. On netting it may hold others' volume. */
  seeOwnPosition(position: Position): void {
    const { identifier } = position;
    const live = this.byTicket.get(identifier) ?? this.taggedBy(position);
    if (live?.generation.request.action !== "open") return;
    this.byTicket.set(identifier, live);
    const news: News = { type: "fills", ticket: identifier, units: toUnits(position.volume), positionId: identifier };
    if (learn(live.generation, news)) this.listener.onNews(live);
  }

  /** The ticket of an unexplained order that could be this generation's. */
  traceOf({ intent, generation, firstSentAtMs }: LiveGeneration): number | undefined {
    const { symbol, side } = intent.record;
    const sameSide = generation.request.action === "open";
    for (const [ticket, stranger] of this.strangers) {
      if (stranger.symbol !== symbol || (stranger.side === side) !== sameSide) continue;
      const seenBefore = stranger.firstSeenAtMs < (firstSentAtMs ?? -Infinity);
      const madeBefore = stranger.timeMs < (generation.brokerTimeMs ?? -Infinity) - CLOCK_CHANGE_MS;
      if (seenBefore || madeBefore) continue;
      reached("a stranger could be ours");
      return ticket;
    }
    return undefined;
  }

  taggedBy(record: Order | Deal | Position): LiveGeneration | undefined {
    const live = record.comment ? this.byTag.get(record.comment.slice(0, TAG_LENGTH)) : undefined;
    const order = "order" in record ? record.order : "identifier" in record ? record.identifier : record.ticket;
    return live?.intent.record.symbol === record.symbol && order > (live.generation.afterTicket ?? 0)
      ? live
      : undefined;
  }

  private ownerOf(ticket: number, record: Order | Deal): LiveGeneration | undefined {
    const known = this.byTicket.get(ticket);
    if (known) return known;
    // A stop-loss or a close by hand can inherit the comment of the position that it closes.
    const live = record.reason === "expert" ? this.taggedBy(record) : undefined;
    if (!live || (record.side === live.intent.record.side) !== (live.generation.request.action === "open"))
      return undefined;
    this.bind(live, ticket);
    return live;
  }

  private noteStranger(ticket: number, record: Order | Deal, timeMs: number, news: News): void {
    const { symbol, side, reason } = record;
    if (!this.taggedBy(record)) this.listener.onUnowned(ticket, record, news);
    // An order by hand counts: someone who heard the alert may have placed the missing one themselves.
    if (reason !== "expert" && reason !== "client") return;
    const stranger = this.strangers.get(ticket) ?? { symbol, side, timeMs, firstSeenAtMs: this.nowMs(), news: [] };
    this.strangers.set(ticket, stranger);
    if (stranger.news.length < NEWS_KEPT) stranger.news.push(news);
  }
}

/** Another program's order shows in every read. Whatever is not kept is read again if it proves to be ours. */
const NEWS_KEPT = 8;
