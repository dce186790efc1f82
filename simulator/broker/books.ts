import { type Deal, type Order, type OrderState, type Tags, toLots } from "../../engine/ports/index.ts";
import type { Market } from "../market/market.ts";
import type { VenueProfile } from "../world.ts";
import { Account } from "./account.ts";
import type { BrokerOptions, Outsider } from "./contract.ts";
import { type BookOrder, type BookPosition, Instrument } from "./instrument.ts";
import { Schedule, withdraw } from "./schedule.ts";
import { Views } from "./views/views.ts";

/** When the lists take a trade from before the run to have been made. */
const LONG_AGO_AT = Number.MIN_SAFE_INTEGER;

/** What a new order is to be. Its prices are on the symbol's grid. */
export interface OrderTerms
  extends Pick<Order, "side" | "type" | "price" | "filling" | "reason">,
    Partial<Pick<Order, "stopLimit" | "sl" | "tp" | "timeInForce" | "expiryTimeMs" | "positionById">> {
  readonly units: number;
  readonly tags: Tags;
  readonly request?: number;
  readonly closes?: BookPosition;
  readonly trailing?: BookOrder["trailing"];
}

/** The orders and positions, and the one place where a change to them is recorded, listed and announced. */
export class Books {
  readonly venue: VenueProfile;
  readonly instruments = new Map<string, Instrument>();
  /** Both keep what has ended, so that a late request can be told from a wrong one. */
  readonly orders = new Map<number, BookOrder>();
  readonly positions = new Map<number, BookPosition>();
  /** What is to happen at a set run time. */
  readonly agenda = new Schedule<() => void>();
  readonly account: Account;
  readonly views: Views;
  /** The run time of the call under way. It is read once, since a real clock moves during a call. */
  now = 0;
  forcedComment: string | undefined;
  /** Set while another trader's request is carried out. */
  outsider: Outsider | undefined;
  readonly market: Market;

  constructor(private readonly options: BrokerOptions) {
    const { market } = options.server;
    this.market = market;
    this.venue = options.world.venue;
    this.account = new Account(this.venue, market, this.instruments);
    this.views = new Views(this.venue, this.account);
  }

  /** The broker's clock. */
  timeMs(): number {
    return this.options.world.startMs + this.venue.timeZoneMs + this.options.server.skewMs + this.now;
  }

  takeTicket(): number {
    return this.options.server.takeTicket();
  }

  instrument(symbol: string): Instrument | undefined {
    let instrument = this.instruments.get(symbol);
    if (instrument) return instrument;
    const feed = this.market.feed(symbol);
    if (!feed) return undefined;
    instrument = new Instrument(feed, this.venue.execution);
    this.instruments.set(symbol, instrument);
    return instrument;
  }

  /** The order begins as `started`. */
  addOrder(instrument: Instrument, terms: OrderTerms): BookOrder {
    const { commentLength } = this.venue;
    const { tags, closes, units } = terms;
    const { outsider } = this;
    const record: Order = {
      ticket: this.takeTicket(),
      symbol: instrument.spec.name,
      side: terms.side,
      type: terms.type,
      state: "started",
      volume: toLots(units),
      remaining: toLots(units),
      price: terms.price,
      stopLimit: terms.stopLimit,
      sl: terms.sl,
      tp: terms.tp,
      filling: terms.filling,
      timeInForce: terms.timeInForce ?? "gtc",
      expiryTimeMs: terms.expiryTimeMs,
      positionId: closes?.record.identifier ?? 0,
      positionById: terms.positionById,
      reason: outsider?.reason ?? terms.reason,
      setupTimeMs: this.timeMs(),
      doneTimeMs: undefined,
      magic: tags.magic,
      comment: (this.forcedComment ?? tags.comment)?.slice(0, commentLength),
      clientId: this.forcedComment === undefined ? tags.clientId?.slice(0, commentLength) : undefined,
    };
    const order: BookOrder = {
      record,
      instrument,
      request: outsider ? undefined : terms.request,
      outside: outsider?.id,
      closes,
      active: true,
      remainingUnits: units,
      position: undefined,
      lastDeal: undefined,
      cost: 0,
      waiting: undefined,
      expiry: undefined,
      handling: undefined,
    };
    this.orders.set(record.ticket, order);
    if (closes) closes.closing.push(order);
    else instrument[terms.side].workingUnits += units;
    this.publishOrder(order, false);
    return order;
  }

  changeOrder(order: BookOrder, changes: Partial<Order>, retcode?: number): void {
    order.record = { ...order.record, ...changes };
    this.publishOrder(order, isInTransit(order), retcode);
  }

  /** On an exchange a request about a pending order is relayed, and the order is in a passing state meanwhile. */
  relay(order: BookOrder, state: "request-add" | "request-modify" | "request-cancel"): void {
    if (order.instrument.execution === "exchange" && order.record.type !== "market") this.changeOrder(order, { state });
  }

  endOrder(order: BookOrder, state: OrderState, retcode?: number): void {
    const { closes } = order;
    order.active = false;
    withdraw(order.waiting);
    withdraw(order.expiry);
    if (closes) closes.closing = closes.closing.filter((other) => other !== order);
    else order.instrument[order.record.side].workingUnits -= order.remainingUnits;
    this.changeOrder(order, { state, doneTimeMs: this.timeMs() }, retcode);
  }

  publishDeal(order: BookOrder, deal: Deal, notional: number): void {
    this.options.history.push({ type: "deal", at: this.now, deal, notional });
    this.views.putDeal(deal, this.listedAt);
    this.options.onChange?.({ type: "deal", deal }, order.request);
  }

  /** `cause` is the order whose deal changed it, if one did. */
  publishPosition(position: BookPosition, cause?: BookOrder): void {
    const record = this.account.revalue(position.record, this.now);
    position.record = record;
    this.options.history.push({ type: "position", at: this.now, position: record });
    const row = position.units > 0 ? record : undefined;
    this.views.positions.put(record.ticket, row, this.listedAt, cause !== undefined && isInTransit(cause));
  }

  private get listedAt(): number {
    return this.outsider?.isBeforeRun ? LONG_AGO_AT : this.now;
  }

  private publishOrder({ record, request, outside }: BookOrder, inTransit: boolean, retcode?: number): void {
    const event = { type: "order", at: this.now, order: record, request } as const;
    this.options.history.push(outside === undefined ? event : { ...event, outside });
    this.views.putOrder(record, this.listedAt, inTransit);
    this.options.onChange?.({ type: "order", order: record, retcode }, request);
  }
}

/** What a requested market order has done reaches the order and position lists only after the venue's transit time. */
function isInTransit(order: BookOrder): boolean {
  return order.record.type === "market" && order.request !== undefined && order.lastDeal !== undefined;
}
