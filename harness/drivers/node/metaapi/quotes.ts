/** The prices to which a streaming connection has subscribed. */
import { setBotTimer } from "../sandbox/timers.ts";
import type { Feed } from "./feed.ts";
import { lack } from "./lacking.ts";
import type { Link, Row } from "./link.ts";
import { segment } from "./rpc.ts";

const TICK_MS = 1000;
const CANDLE_MS = 10_000;

export interface Subscription {
  readonly type: string;
  readonly timeframe?: string;
  readonly intervalInMilliseconds?: number;
}

export class Quotes {
  readonly subscribed = new Map<string, { subscriptions: readonly Subscription[]; timers: NodeJS.Timeout[] }>();

  constructor(
    private readonly link: Link,
    private readonly feed: Feed,
  ) {}

  price(symbol: string): Row | undefined {
    const { feed } = this;
    const isKnown =
      this.subscribed.has(symbol) || [...feed.positions, ...feed.orders].some((row) => row.symbol === symbol);
    return isKnown ? feed.asRow(feed.records.price(feed.simulation.quote(symbol))) : undefined;
  }

  async subscribe(symbol: string, subscriptions: readonly Subscription[]): Promise<Row | undefined> {
    if (subscriptions.some(({ type }) => type === "marketDepth")) lack("a subscription to marketDepth");
    await this.link.read(`/symbols/${segment(symbol)}/specification`);
    this.unsubscribe(symbol);
    const { bot } = this.link;
    const every = (periodMs: number, act: () => void): NodeJS.Timeout =>
      setBotTimer({ bot }, bot.activity?.dozing(act, periodMs) ?? act, periodMs, true);
    const quoteMs = subscriptions.find(({ type }) => type === "quotes")?.intervalInMilliseconds ?? 0;
    const timers = [
      every(Math.max(quoteMs, TICK_MS), () =>
        this.tellPrice(
          symbol,
          subscriptions.some(({ type }) => type === "ticks"),
        ),
      ),
      ...subscriptions
        .filter(({ type }) => type === "candles")
        .map(({ timeframe = "1m", intervalInMilliseconds = CANDLE_MS }) =>
          every(Math.max(intervalInMilliseconds, TICK_MS), () => void this.tellCandle(symbol, timeframe)),
        ),
    ];
    this.subscribed.set(symbol, { subscriptions, timers });
    return this.price(symbol);
  }

  unsubscribe(symbol: string): void {
    for (const timer of this.subscribed.get(symbol)?.timers ?? []) timer.close();
    this.subscribed.delete(symbol);
  }

  private tellPrice(symbol: string, withTicks: boolean): void {
    const { listeners, isConnected, simulation } = this.feed;
    this.link.bot.activity?.onLook();
    if (!isConnected || !listeners.wants("onSymbolPriceUpdated", "onSymbolPricesUpdated", "onTicksUpdated")) return;
    const price = this.price(symbol);
    const { equity, margin, freeMargin } = simulation.brokerTruth.account();
    listeners.tell("onSymbolPricesUpdated", [price], equity, margin, freeMargin);
    listeners.tell("onSymbolPriceUpdated", price);
    if (withTicks) listeners.tell("onTicksUpdated", [price], equity, margin, freeMargin);
  }

  private async tellCandle(symbol: string, timeframe: string): Promise<void> {
    const { listeners } = this.feed;
    if (!listeners.wants("onCandlesUpdated")) return;
    const path = `/symbols/${segment(symbol)}/current-candles/${segment(timeframe)}`;
    const candle = await this.link.request(path).catch(() => undefined);
    if (candle) listeners.tell("onCandlesUpdated", [candle]);
  }
}
