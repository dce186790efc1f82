import type { Deal } from "../../../engine/ports/index.ts";
import type { EventOf } from "../../../simulator/history.ts";
import { bookOf } from "./intents.ts";
import type { Attempt, Holding, Ledger, OrderRecord } from "./ledger.ts";
import { isTerminal } from "./outcome.ts";
import { unitsOf } from "./units.ts";
import { addClosed, addEntry, addMisdirected } from "./volumes.ts";

/** Follows what truly happened at the broker: the bot's orders, every deal, and the positions they make. */
export class Account {
  readonly orders = new Map<number, OrderRecord>();
  readonly ordersByDeal = new Map<number, OrderRecord>();
  private readonly holdings = new Map<number, Holding>();
  /** A reversal keeps the identifier, but the ticket that it retires still names what was held before. */
  private readonly byTicket = new Map<number, Holding>();

  constructor(private readonly ledger: Ledger) {}

  holding(ticket: number): Holding | undefined {
    return this.byTicket.get(ticket) ?? this.holdings.get(ticket);
  }

  onOrder({ order, request, at }: EventOf<"order">): void {
    let record = this.orders.get(order.ticket);
    if (!record) {
      const attempt = request === undefined ? undefined : this.ledger.byRequest.get(request);
      if (!attempt) return;
      record = {
        attempt,
        order,
        accepted: false,
        rested: false,
        withdrawn: false,
        filled: 0,
        committed: 0,
        holding: undefined,
        seenAt: undefined,
        listedSeq: undefined,
        seenEnded: undefined,
      };
      attempt.orders.push(record);
      this.orders.set(order.ticket, record);
    }
    record.order = order;
    record.rested ||= order.state === "placed" && order.type !== "market";
    if (record.attempt.execution) this.commit(record, at);
  }

  /** Orders are counted only now, so that one which the broker turns down on arrival is never an order too many. */
  onExecution(attempt: Attempt, at: number): void {
    for (const record of attempt.orders) this.commit(record, at);
  }

  private commit(record: OrderRecord, at: number): void {
    const { order, attempt } = record;
    if (!record.accepted && order.state === "rejected" && record.filled === 0) return;
    const isNew = !record.accepted;
    record.accepted = true;
    if (attempt.role !== "entry") return;
    const moment = { at, unitValue: 0 };
    // An order that was cut short on arrival could have filled whole, so it counts whole first.
    if (isNew) {
      record.committed = unitsOf(order.volume);
      addEntry(this.ledger, attempt, "committed", record.committed, moment);
    }
    const committed = unitsOf(order.volume) - (isTerminal(order) ? unitsOf(order.remaining) : 0);
    if (committed !== record.committed)
      addEntry(this.ledger, attempt, "committed", committed - record.committed, moment);
    record.committed = committed;
  }

  onDeal({ deal, notional, at }: EventOf<"deal">): void {
    const record = this.orders.get(deal.order);
    const attempt = record?.attempt;
    const units = unitsOf(deal.volume);
    this.moveNet(deal, units, attempt, at);
    const reduced = deal.entry === "in" ? 0 : this.reduce(deal, units, attempt);
    if (units > reduced) this.grow(deal, units - reduced, record, at);
    if (!record || !attempt) return;

    this.ordersByDeal.set(deal.ticket, record);
    // A close-by takes the same volume off two positions; only the one on the signal's side is its close.
    if (deal.entry === "out-by" && deal.side === attempt.intent.signal.side) return;
    record.filled += units;
    attempt.filled += units;
    const moment = { at, unitValue: Math.abs(notional) / units };
    if (attempt.role === "entry") {
      addEntry(this.ledger, attempt, "filled", units, moment);
      return;
    }
    const { signal, implied } = attempt.intent;
    if (implied) return;
    const isOther = deal.symbol !== signal.symbol || deal.side === signal.side || this.isAnothers(deal, attempt);
    if (reduced > 0 && isOther) addMisdirected(this.ledger, attempt, "closed-other", reduced, moment);
    else if (reduced > 0) addClosed(this.ledger, attempt, reduced, moment);
    if (units > reduced) addMisdirected(this.ledger, attempt, "opened-by-close", units - reduced, moment);
  }

  onPosition({ position }: EventOf<"position">): void {
    const holding = this.holdings.get(position.identifier);
    if (holding?.side !== position.side) return;
    holding.position = position;
    this.byTicket.set(position.ticket, holding);
  }

  /** Two positions of one symbol and side are as good as each other, unless their stops differ. */
  private isAnothers({ positionId }: Deal, { pooled, intent: { chain } }: Attempt): boolean {
    const holding = this.holdings.get(positionId);
    if (pooled || !holding || holding.shared || holding.opener?.intent.chain === chain) return false;
    const isAlike = ({ position }: Holding): boolean =>
      position?.sl === holding.position?.sl && position?.tp === holding.position?.tp;
    return this.ledger.venue.account === "hedging" && chain.holdings.length > 0 && !chain.holdings.some(isAlike);
  }

  private moveNet(deal: Deal, units: number, attempt: Attempt | undefined, at: number): void {
    if (deal.entry === "out-by") return;
    const book = bookOf(this.ledger, deal.symbol);
    if (!attempt || attempt.execution) book.surprises.push({ at, netBefore: book.net });
    book.net += deal.side === "buy" ? units : -units;
    if (Math.abs(book.net) > Math.abs(book.peak?.net ?? 0)) book.peak = { net: book.net, at, attempt };
  }

  private reduce(deal: Deal, units: number, attempt: Attempt | undefined): number {
    const holding = this.holdings.get(deal.positionId);
    if (!holding) return deal.entry === "inout" ? 0 : units;
    const reduced = deal.entry === "inout" ? Math.min(units, holding.units) : units;
    holding.units -= reduced;
    const isOwnClose = attempt?.role === "exit" && !attempt.pooled && attempt.intent.chain.holdings.includes(holding);
    if (!isOwnClose) holding.reduced += reduced;
    return reduced;
  }

  private grow(deal: Deal, units: number, record: OrderRecord | undefined, at: number): void {
    const attempt = record?.attempt;
    let holding = this.holdings.get(deal.positionId);
    if (holding?.side !== deal.side) {
      holding = {
        side: deal.side,
        opener: attempt,
        units: 0,
        reduced: 0,
        shared: false,
        lastFill: undefined,
        position: undefined,
        sources: [],
        unseen: [],
      };
      this.holdings.set(deal.positionId, holding);
      this.ledger.holdings.push(holding);
    }
    holding.units += units;
    if (!record || !attempt) return;
    holding.unseen.push(record);
    if (record.holding !== holding) {
      holding.lastFill = { attempt, at, rested: attempt.execution !== undefined };
      holding.sources.push({ record, at });
    }
    record.holding = holding;
    const { chain } = attempt.intent;
    if (attempt.pooled || chain !== holding.opener?.intent.chain) holding.shared = true;
    if (attempt.role !== "entry") return;
    if (attempt.pooled) chain.pool.pooledHoldings.add(holding);
    else {
      chain.fills.push({ at, units, record });
      if (!chain.holdings.includes(holding)) chain.holdings.push(holding);
    }
  }
}
