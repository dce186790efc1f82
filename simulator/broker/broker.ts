import {
  type AccountInfo,
  type HistoryQuery,
  type Order,
  type Position,
  type Quote,
  type Side,
  type SymbolInfo,
  type Timer,
  type TradeRequest,
  type TradeResult,
  toLots,
  toUnits,
} from "../../engine/ports/index.ts";
import { WEEK_MS } from "../market/calendar.ts";
import type { Market } from "../market/market.ts";
import { quoteAt, readTicks } from "../market/price-history.ts";
import type { Bar, BarQuery, PriceQuery } from "../market/price-query.ts";
import type { View } from "../world.ts";
import { roundMoney } from "./account.ts";
import { Books } from "./books.ts";
import type {
  Broker,
  BrokerOptions,
  Handling,
  ListDistortion,
  Outsider,
  Page,
  RequestCheck,
  Rows,
} from "./contract.ts";
import { signOf, symbolInfo } from "./instrument.ts";
import { forceClose } from "./matching.ts";
import { check, execute } from "./requests/requests.ts";
import { fillInSpike } from "./spike.ts";
import { nextWakeAt, settle } from "./watch.ts";

export function createBroker(options: BrokerOptions): Broker {
  return new SimulatedBroker(options);
}

/** The shell around the books: it brings them up to the present before each call, and keeps their one timer. */
class SimulatedBroker implements Broker {
  private readonly market: Market;
  private readonly books: Books;
  private timer: Timer | undefined;
  private wakeAt = Infinity;
  private disposed = false;

  constructor(private readonly options: BrokerOptions) {
    this.market = options.server.market;
    this.books = new Books(options);
    options.server.members.push({ catchUp: () => this.present(), watch: () => this.watch() });
  }

  execute(body: TradeRequest, request: number, handling: Handling = {}): TradeResult {
    return this.change((books) => execute(books, body, request, handling));
  }

  executeFor(outsider: Outsider, body: TradeRequest): TradeResult {
    return this.change((books) => {
      books.outsider = outsider;
      const result = execute(books, body, 0, {});
      books.outsider = undefined;
      return result;
    });
  }

  check(body: TradeRequest): RequestCheck {
    return check(this.present(), body);
  }

  margin(symbol: string, _side: Side, lots: number, price: number): number | undefined {
    const { account, now } = this.present();
    const instrument = this.books.instrument(symbol);
    return instrument && roundMoney(account.marginFor(instrument, toUnits(lots), instrument.feed.toPoints(price), now));
  }

  profit(symbol: string, side: Side, lots: number, openPrice: number, closePrice: number): number | undefined {
    const { account, now } = this.present();
    const instrument = this.books.instrument(symbol);
    if (!instrument) return undefined;
    const gain = signOf(side) * (instrument.feed.toPoints(closePrice) - instrument.feed.toPoints(openPrice));
    return roundMoney(account.worth(instrument, toUnits(lots) * gain, now));
  }

  symbolOf(body: TradeRequest): string | undefined {
    if (body.action === "open" || body.action === "close-symbol") return body.symbol;
    const { orders, positions } = this.books;
    const namesOrder = body.action === "cancel" || body.action === "modify-order";
    return (namesOrder ? orders.get(body.order) : positions.get(body.position))?.record.symbol;
  }

  order(ticket: number): Order | undefined {
    return this.present().orders.get(ticket)?.record;
  }

  position(ticket: number): Position | undefined {
    const { positions, account, now } = this.present();
    const position = positions.get(ticket);
    return position?.units ? account.revalue(position.record, now) : undefined;
  }

  openPositions(symbol?: string): number[] {
    const { views, instruments } = this.present();
    if (symbol === undefined) return views.positions.tickets();
    return Array.from(instruments.get(symbol)?.positions ?? [], ({ record }) => record.ticket);
  }

  fillOrder(ticket: number, fraction: number): number {
    return this.change((books) => {
      const order = books.orders.get(ticket);
      if (!order?.active) return 0;
      return toLots(fillInSpike(books, order, fraction));
    });
  }

  closePosition(ticket: number, fraction: number, reason: "client" | "sl" | "tp" | "stop-out"): number {
    return this.change((books) => {
      const position = books.positions.get(ticket);
      if (!position?.units) return 0;
      const units = position.instrument.share(position.units, fraction);
      forceClose(books, position, units, reason);
      return toLots(units);
    });
  }

  stripTags(ticket: number): boolean {
    const books = this.present();
    const position = books.positions.get(ticket);
    if (!position?.units) return false;
    const { magic, comment, clientId } = position.record;
    if (!(magic || comment || clientId)) return false;
    position.record = { ...position.record, magic: undefined, comment: undefined, clientId: undefined };
    books.publishPosition(position);
    return true;
  }

  feignCancel(ticket: number, untilAt: number): Order | undefined {
    const books = this.present();
    const order = books.orders.get(ticket);
    if (!order?.active) return undefined;
    const shown: Order = { ...order.record, state: "cancelled", doneTimeMs: books.timeMs() };
    books.views.feign(shown, books.now, untilAt);
    return shown;
  }

  rewriteComments(comment: string | undefined): void {
    this.present().forcedComment = comment;
  }

  skewClock(offsetMs: number): void {
    this.options.server.changeMarket(() => {
      this.options.server.skewMs = offsetMs;
    });
  }

  gap(points: number, symbol?: string): void {
    this.changeMarket((now) => {
      for (const feed of this.market.select(symbol)) feed.gap(now, points);
    });
  }

  widenSpread(points: number, untilAt: number, symbol?: string): void {
    this.changeMarket((now) => {
      for (const feed of this.market.select(symbol)) feed.widen(now, untilAt, points);
    });
  }

  closeMarket(untilAt: number, symbol?: string): void {
    this.changeMarket((now) => {
      for (const feed of this.market.select(symbol)) feed.close(now, untilAt);
    });
  }

  restoreMarket(): void {
    this.changeMarket((now) => {
      this.market.restore(now);
      this.books.views.stopFeigning();
    });
  }

  list<Name extends View>(view: Name, query: HistoryQuery, distortion: ListDistortion = {}): Page<Rows[Name]> {
    const { views, now } = this.present();
    return views.list(view, query, distortion, now);
  }

  account(): AccountInfo {
    const { account, now } = this.present();
    return account.info(now);
  }

  serverTimeMs(): number {
    return this.present().timeMs();
  }

  symbols(): readonly SymbolInfo[] {
    const { symbols, venue } = this.options.world;
    return Object.values(symbols).map((spec) => symbolInfo(spec, venue.execution));
  }

  symbol(name: string): SymbolInfo | undefined {
    const feed = this.market.feed(name);
    return feed && symbolInfo(feed.spec, this.books.venue.execution);
  }

  quote(symbol: string, at = this.options.now()): Quote | undefined {
    const feed = this.market.feed(symbol);
    return feed && quoteAt(feed, at, this.options.server.skewMs);
  }

  ticks(query: PriceQuery, at = this.options.now()): readonly Quote[] | undefined {
    const feed = this.market.feed(query.symbol);
    return feed && readTicks(feed, query, at);
  }

  bars(query: BarQuery, at = this.options.now()): readonly Bar[] | undefined {
    return this.market.bars(query, at);
  }

  nextTickAt(symbol: string): number | undefined {
    const feed = this.market.feed(symbol);
    return feed?.hours.opensAt(feed.tickAfter(this.options.now()));
  }

  liquidity(symbol: string): readonly number[] {
    return this.market.feed(symbol)?.spec.liquidity ?? [];
  }

  dispose(): void {
    this.disposed = true;
    this.timer?.cancel();
    this.wakeAt = Infinity;
  }

  /** A call can come in the same millisecond as the timer and ahead of it; what is due must still happen first. */
  private present(): Books {
    this.books.now = this.options.now();
    if (this.books.now >= this.wakeAt) this.wake();
    return this.books;
  }

  private change<Result>(act: (books: Books) => Result): Result {
    const result = act(this.present());
    this.watch();
    return result;
  }

  private changeMarket(change: (now: number) => void): void {
    this.options.server.changeMarket(() => change(this.books.now));
  }

  private wake(): void {
    this.timer?.cancel();
    this.wakeAt = Infinity;
    this.watch();
  }

  /** A timer that has become too early is left alone: waking for nothing is cheaper than moving it each time. */
  private watch(): void {
    const { books } = this;
    settle(books);
    const next = nextWakeAt(books);
    if (next >= this.wakeAt || this.disposed) return;
    this.timer?.cancel();
    // A real timer cannot be set more than 24 days ahead.
    this.wakeAt = Math.min(next, books.now + WEEK_MS);
    this.timer = this.options.clock.after(this.wakeAt - books.now, () => {
      books.now = this.options.now();
      this.wake();
    });
  }
}
