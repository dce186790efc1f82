import type { Deal } from "../../../engine/ports/index.ts";
import type { EventOf } from "../../../simulator/history.ts";
import { returnedSources, tookEffect } from "./goals.ts";
import { bookOf } from "./intents.ts";
import type { Attempt, Holding, Ledger, OrderRecord } from "./ledger.ts";
import { isTerminal, NO_CHANGES } from "./outcome.ts";
import { unitsOf } from "./units.ts";
import { addClosed, addEntry, addMisdirected } from "./volumes.ts";

/** Follows what truly happened at the broker: the bot's orders, every deal, and the positions they make. */
export class Account {
  readonly orders = new Map<number, OrderRecord>();
  readonly ordersByDeal = new Map<number, OrderRecord>();
  private readonly holdings = new Map<number, Holding>();
  /** By position id, the bot's units on the side that it does not now have. A reversal makes them its part again. */
  private readonly nettedAway = new Map<number, number>();
  /** A reversal keeps the identifier, but the ticket that it retires still names what was held before. */
  private readonly byTicket = new Map<number, Holding>();
  /** By ticket, the outside trade that made each order of another trader. */
  private readonly outsiders = new Map<number, string>();

  constructor(private readonly ledger: Ledger) {}

  holding(ticket: number): Holding | undefined {
    return this.byTicket.get(ticket) ?? this.holdings.get(ticket);
  }

  onOrder({ order, request, outside, at }: EventOf<"order">): void {
    if (outside !== undefined) this.outsiders.set(order.ticket, outside);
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
    if (this.outsiders.size === 0 || !tookEffect(attempt) || attempt.execution?.result.retcode === NO_CHANGES) return;
    const { body } = attempt.event;
    const ticket = "order" in body ? body.order : body.action === "modify-position" ? body.position : undefined;
    if (ticket === undefined) return;
    // A netting position has one pair of stops for all who hold a part of it.
    const holding = this.holding(ticket);
    const isShared = holding && (holding.ownUnits || holding.sources.length || returnedSources(holding).length);
    const outside = "order" in body ? this.outsiders.get(ticket) : isShared ? undefined : holding?.outside;
    if (outside !== undefined) this.ledger.interferences.push({ attempt, at, outside, ticket, units: 0 });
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
    const dealt = unitsOf(deal.volume);
    this.moveNet(deal, dealt, attempt, at);
    const taken = deal.entry === "in" ? 0 : this.reduce(deal, dealt, attempt);
    const others = attempt?.role === "exit" && taken > 0 ? this.takeFromOthers(deal, taken, attempt, at) : 0;
    if (dealt > taken) this.grow(deal, dealt - taken, record, at);
    else if (attempt?.role === "entry")
      this.nettedAway.set(deal.positionId, (this.nettedAway.get(deal.positionId) ?? 0) + dealt);
    const [units, reduced] = [dealt - others, taken - others];
    if (!record || !attempt || units === 0) return;

    this.ordersByDeal.set(deal.ticket, record);
    // A close-by takes the same volume off two positions; only the one on the signal's side is its close.
    if (deal.entry === "out-by" && deal.side === attempt.intent.signal.side) return;
    record.filled += units;
    attempt.filled += units;
    const moment = { at, unitValue: Math.abs(notional) / dealt };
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

  onOutside({ trade, result }: EventOf<"outside">): void {
    const holding = trade.action === "modify" && result?.position ? this.holding(result.position) : undefined;
    if (holding) holding.othersSetStops = "last";
  }

  onPosition({ position }: EventOf<"position">): void {
    const holding = this.holdings.get(position.identifier);
    if (holding?.side !== position.side) return;
    holding.position = position;
    this.byTicket.set(position.ticket, holding);
  }

  /** How much of what a close took was more than the bot had put into that position. */
  private takeFromOthers({ positionId }: Deal, taken: number, attempt: Attempt, at: number): number {
    const holding = this.holdings.get(positionId);
    if (!holding) return 0;
    const { outside, ownUnits, position } = holding;
    holding.ownUnits = Math.max(0, ownUnits - taken);
    if (outside === undefined || taken <= ownUnits) return 0;
    const units = taken - ownUnits;
    this.ledger.interferences.push({ attempt, at, outside, ticket: position?.ticket ?? positionId, units });
    return units;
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
    const book = bookOf(this.ledger, deal.symbol);
    const signed = deal.side === "buy" ? units : -units;
    if (!attempt || attempt.execution) book.surprises.push({ at, netBefore: book.net, ownNetBefore: book.ownNet });
    book.net += signed;
    if (this.outsiders.has(deal.order)) book.othersTraded += units;
    else if (this.ledger.venue.account === "hedging") {
      if (this.holdings.get(deal.positionId)?.outside === undefined) book.ownNet += signed;
    } else if (attempt) book.ownNet += signed;
    // What the broker closes of a shared position is the others' first.
    else book.ownNet = Math.max(Math.min(0, book.net), Math.min(book.ownNet, Math.max(0, book.net)));
    // The two deals of a close-by cancel out.
    if (deal.entry === "out-by" || Math.abs(book.ownNet) <= Math.abs(book.peak?.net ?? 0)) return;
    book.peak = { net: book.ownNet, at, attempt };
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
      const ownUnits = this.nettedAway.get(deal.positionId) ?? 0;
      if (holding) this.nettedAway.set(deal.positionId, holding.ownUnits);
      holding = {
        side: deal.side,
        opener: attempt,
        reversed: holding,
        units: 0,
        reduced: 0,
        outside: undefined,
        othersSetStops: "never",
        ownUnits,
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
    holding.outside = this.outsiders.get(deal.order) ?? holding.outside;
    if (this.outsiders.has(deal.order)) holding.othersSetStops = "last";
    if (!record || !attempt) return;
    // An order that reversed a netting position may be closed whole, which puts back what it took.
    holding.ownUnits += unitsOf(deal.volume) + (record.holding ? 0 : record.filled);
    if (holding.othersSetStops === "last" && !record.holding && attempt.intent.signal.sl)
      holding.othersSetStops = "earlier";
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
