import type { Bar, Reads } from "../contract.ts";
import { hashText, randomStream } from "../random.ts";
import type { SymbolSpec, World } from "../world.ts";
import { Feed } from "./feed.ts";
import { BarSeries } from "./price-history.ts";

/** One step of a currency conversion: multiply by the feed's bid, or divide by it. */
export interface Conversion {
  readonly feed: Feed;
  readonly inverse: boolean;
}

/** Every symbol's feed, each made on first use, and the rates between their currencies. */
export class Market {
  private readonly feeds = new Map<string, Feed>();
  private readonly routes = new Map<string, readonly Conversion[]>();
  private series: Map<string, BarSeries> | undefined;
  private key: number | undefined;

  constructor(
    private readonly world: World,
    private readonly seed: string,
  ) {}

  feed(symbol: string): Feed | undefined {
    const { symbols } = this.world;
    return this.feeds.get(symbol) ?? (Object.hasOwn(symbols, symbol) ? this.open(symbol) : undefined);
  }

  /** That symbol's feed, or with no symbol all of them. */
  select(symbol: string | undefined): Feed[] {
    return (symbol === undefined ? Object.keys(this.world.symbols) : [symbol]).flatMap((name) => this.feed(name) ?? []);
  }

  restore(at: number): void {
    for (const feed of this.feeds.values()) feed.restore(at);
  }

  bars(query: Reads["bars"][0], now: number): Bar[] | undefined {
    const feed = this.feed(query.symbol);
    if (!feed) return undefined;
    if (typeof query.period === "number" && !(Number.isInteger(query.period) && query.period > 0)) return [];
    const name = `${query.period}/${query.symbol}`;
    this.series ??= new Map();
    const series = this.series.get(name) ?? new BarSeries(feed, query.period);
    this.series.set(name, series);
    return series.read(query, now);
  }

  /** What one unit of the currency is worth in the account's. */
  rate(currency: string, at: number): number {
    let rate = 1;
    for (const { feed, inverse } of this.route(currency)) {
      const bid = feed.toPrice(feed.touchAt(at).bid);
      rate = inverse ? rate / bid : rate * bid;
    }
    return rate;
  }

  /** Through a symbol that quotes the pair, or else through the dollar. With neither, the two count as equal. */
  route(currency: string): readonly Conversion[] {
    let route = this.routes.get(currency);
    if (!route) {
      const target = this.world.venue.currency;
      route = this.pair(currency, target);
      if (!route) {
        const toDollar = this.pair(currency, "USD");
        const fromDollar = this.pair("USD", target);
        route = toDollar && fromDollar ? [...toDollar, ...fromDollar] : [];
      }
      this.routes.set(currency, route);
    }
    return route;
  }

  private pair(from: string, to: string): Conversion[] | undefined {
    if (from === to) return [];
    for (const name in this.world.symbols) {
      const { baseCurrency, profitCurrency } = this.world.symbols[name] as SymbolSpec;
      const inverse = baseCurrency === to && profitCurrency === from;
      if (inverse || (baseCurrency === from && profitCurrency === to)) {
        return [{ feed: this.feed(name) as Feed, inverse }];
      }
    }
    return undefined;
  }

  private open(symbol: string): Feed {
    const { symbols, startMs, venue } = this.world;
    this.key ??= Math.floor(randomStream(this.seed, "market")() * 2 ** 32);
    const feed = new Feed(symbols[symbol] as SymbolSpec, startMs + venue.timeZoneMs, this.key ^ hashText(symbol));
    this.feeds.set(symbol, feed);
    return feed;
  }
}
