import { randomStream } from "../random.ts";
import type { SymbolSpec, World } from "../world.ts";
import { Feed } from "./feed.ts";
import { ordinarySymbol } from "./ordinary-symbols.ts";
import { BarSeries } from "./price-history.ts";
import type { Bar, BarQuery } from "./price-query.ts";
import { priceSource } from "./sources.ts";

/** One step of a currency conversion: multiply by the feed's bid, or divide by it. */
export interface Conversion {
  readonly feed: Feed;
  readonly inverse: boolean;
}

/** A thousand bars take a tenth of a second to work out, and each of a bot's trials asks for the same ones. */
const PAST_BARS = new WeakMap<World["symbols"], Map<string, Map<number, Bar>>>();
const MAX_PAST_SERIES = 200;
const NO_CONVERSION: readonly Conversion[] = [];

/** The scenario's symbol of that name, or else the ordinary one. */
export function specOf({ symbols }: Pick<World, "symbols">, name: string): SymbolSpec | undefined {
  return Object.hasOwn(symbols, name) ? symbols[name] : ordinarySymbol(name);
}

/** Every symbol's feed, each made on first use, and the rates between their currencies. */
export class Market {
  private readonly feeds = new Map<string, Feed>();
  private readonly routes = new Map<string, readonly Conversion[]>();
  private series: Map<Feed, Map<BarQuery["period"], BarSeries>> | undefined;
  private key: number | undefined;

  constructor(
    private readonly world: World,
    private readonly seed: string,
  ) {}

  feed(symbol: string): Feed | undefined {
    const open = this.feeds.get(symbol);
    if (open) return open;
    const spec = specOf(this.world, symbol);
    return spec && this.open(spec);
  }

  /** That symbol's feed, or with no symbol those of all that are listed or in use. */
  select(symbol: string | undefined): Feed[] {
    const names = symbol === undefined ? new Set([...Object.keys(this.world.symbols), ...this.feeds.keys()]) : [symbol];
    return [...names].flatMap((name) => this.feed(name) ?? []);
  }

  restore(at: number): void {
    for (const feed of this.feeds.values()) feed.restore(at);
  }

  bars(query: BarQuery, now: number): Bar[] | undefined {
    const feed = this.feed(query.symbol);
    if (!feed) return undefined;
    if (typeof query.period === "number" && !(Number.isInteger(query.period) && query.period > 0)) return [];
    return (this.series?.get(feed)?.get(query.period) ?? this.openSeries(feed, query.period)).read(query, now);
  }

  private openSeries(feed: Feed, period: BarQuery["period"]): BarSeries {
    const series = new BarSeries(feed, period, this.pastBars(feed, period));
    this.series ??= new Map();
    this.series.set(feed, (this.series.get(feed) ?? new Map()).set(period, series));
    return series;
  }

  private pastBars({ spec, originMs }: Feed, period: BarQuery["period"]): Map<number, Bar> {
    const bySeries = PAST_BARS.get(this.world.symbols) ?? new Map<string, Map<number, Bar>>();
    PAST_BARS.set(this.world.symbols, bySeries);
    const name = JSON.stringify([this.key, originMs, this.world.prices, spec.name, period]);
    const bars = bySeries.get(name) ?? new Map<number, Bar>();
    if (bySeries.size >= MAX_PAST_SERIES) bySeries.clear();
    bySeries.set(name, bars);
    return bars;
  }

  /** What one unit of the currency is worth in `target`. */
  rate(currency: string, target: string, at: number): number {
    let rate = 1;
    for (const { feed, inverse } of this.route(currency, target)) {
      const bid = feed.toPrice(feed.touchAt(at).bid);
      rate = inverse ? rate / bid : rate * bid;
    }
    return rate;
  }

  /** Through a symbol that quotes the pair, or else through the dollar. With neither, the two count as equal. */
  route(currency: string, target: string): readonly Conversion[] {
    if (currency === target) return NO_CONVERSION;
    let route = this.routes.get(`${currency}/${target}`);
    if (!route) {
      route = this.pair(currency, target);
      if (!route) {
        const toDollar = this.pair(currency, "USD");
        const fromDollar = this.pair("USD", target);
        route = toDollar && fromDollar ? [...toDollar, ...fromDollar] : [];
      }
      this.routes.set(`${currency}/${target}`, route);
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
    const exotic = to === "USD" ? this.feed(`USD${from}`) : undefined;
    return exotic && [{ feed: exotic, inverse: true }];
  }

  private open(spec: SymbolSpec): Feed {
    const { startMs, venue } = this.world;
    this.key ??= Math.floor(randomStream(this.seed, "market")() * 2 ** 32);
    const feed = new Feed(spec, startMs + venue.timeZoneMs, priceSource(spec, this.world, this.key));
    this.feeds.set(spec.name, feed);
    return feed;
  }
}
