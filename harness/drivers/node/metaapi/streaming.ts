/** The connection that keeps a copy of the account, and tells listeners of changes. */
import { TimeoutError } from "./errors.ts";
import { Feed } from "./feed.ts";
import { namingWhatItLacks } from "./lacking.ts";
import type { Link, Row } from "./link.ts";
import { Quotes, type Subscription } from "./quotes.ts";
import { tradingMethods } from "./trading.ts";

/** With nothing wrong, the copy shows a trade by the time that its call returns. This is how long that is waited for. */
const CATCH_UP_MS = 500;
const SYNCHRONIZE_SECONDS = 300;

type Listener = Feed["listeners"]["all"] extends Set<infer Each> ? Each : never;

/** The SDK works out a position's price and profit from each new quote. */
function atPresentPrice(row: Row, { simulation, records }: Feed): Row {
  const position = simulation.brokerTruth.position(Number(row.id));
  if (!position || position.volume !== row.volume) return row;
  const { currentPrice, profit, unrealizedProfit } = records.position(position);
  return { ...row, currentPrice, profit, unrealizedProfit };
}

function terminalState(link: Link, feed: Feed, quotes: Quotes) {
  const looked = <T>(value: T): T => {
    link.bot.activity?.onLook();
    return value;
  };
  const specification = (symbol: string): Row | undefined => {
    const info = feed.simulation.brokerTruth.symbol(symbol);
    return info && feed.records.specification(info);
  };
  return {
    get connected() {
      return feed.isConnected;
    },
    get connectedToBroker() {
      return feed.isConnected;
    },
    get accountInformation() {
      return looked(feed.account);
    },
    get positions() {
      return looked(feed.positions.map((row) => atPresentPrice(row, feed)));
    },
    get orders() {
      return looked([...feed.orders]);
    },
    get specifications() {
      return Object.keys(feed.simulation.world.symbols).map(specification);
    },
    specification,
    price: (symbol: string) => looked(quotes.price(symbol)),
    async waitForPrice(symbol: string, timeoutInSeconds = 30) {
      if (!quotes.price(symbol)) await link.sleep(timeoutInSeconds * 1000);
      return looked(quotes.price(symbol));
    },
  };
}

function historyStorage(feed: Feed) {
  const finders = (rows: ReadonlyMap<unknown, Row>, timeKey: string) => {
    const where = (keeps: (row: Row) => boolean): Row[] => [...rows.values()].filter(keeps);
    return {
      byTicket: (id: unknown) => where((row) => row.id === String(id)),
      byPosition: (id: unknown) => where((row) => row.positionId === String(id)),
      byTime: (start: Date, end: Date) =>
        where((row) => (row[timeKey] as Date) >= start && (row[timeKey] as Date) <= end),
      lastTime: async () => [...rows.values()].at(-1)?.[timeKey] ?? new Date(0),
    };
  };
  const [deals, orders] = [finders(feed.deals, "time"), finders(feed.historyOrders, "doneTime")];
  return {
    get deals() {
      return [...feed.deals.values()];
    },
    get historyOrders() {
      return [...feed.historyOrders.values()];
    },
    get dealSynchronizationFinished() {
      return feed.isSynchronized;
    },
    get orderSynchronizationFinished() {
      return feed.isSynchronized;
    },
    getDealsByTicket: deals.byTicket,
    getDealsByPosition: deals.byPosition,
    getDealsByTimeRange: deals.byTime,
    lastDealTime: deals.lastTime,
    getHistoryOrdersByTicket: orders.byTicket,
    getHistoryOrdersByPosition: orders.byPosition,
    getHistoryOrdersByTimeRange: orders.byTime,
    lastHistoryOrderTime: orders.lastTime,
  };
}

export function streamingConnection(link: Link, account: object) {
  const feed = new Feed(link);
  const quotes = new Quotes(link, feed);

  async function trade(body: Row): Promise<Row> {
    const { updates } = feed;
    const result = await link.trade(body);
    // A change of stops has no trade event.
    if (body.actionType === "POSITION_MODIFY") void feed.look();
    if (feed.isSynchronized) await feed.until(() => feed.updates > updates, CATCH_UP_MS);
    return result;
  }

  return {
    account,
    ...tradingMethods(link, trade),
    terminalState: namingWhatItLacks("terminalState", terminalState(link, feed, quotes)),
    historyStorage: namingWhatItLacks("historyStorage", historyStorage(feed)),
    healthMonitor: {
      get healthStatus() {
        const { isConnected: connected, isSynchronized: synchronized } = feed;
        const healthy = connected && synchronized;
        return { connected, connectedToBroker: connected, quoteStreamingHealthy: connected, synchronized, healthy };
      },
    },
    get synchronized() {
      return feed.isSynchronized;
    },
    get subscribedSymbols() {
      return [...quotes.subscribed.keys()];
    },
    subscriptions: (symbol: string) => quotes.subscribed.get(symbol)?.subscriptions,
    connect: async () => feed.start(),
    async close() {
      for (const symbol of quotes.subscribed.keys()) quotes.unsubscribe(symbol);
      feed.close();
    },
    isSynchronized: async () => feed.isSynchronized,
    async waitSynchronized(options?: { readonly timeoutInSeconds?: number }) {
      const seconds = options?.timeoutInSeconds ?? SYNCHRONIZE_SECONDS;
      if (await feed.until(() => feed.isSynchronized, seconds * 1000)) return;
      throw new TimeoutError(`The account ${link.accountId} was not synchronized within ${seconds} s`);
    },
    subscribeToMarketData: (symbol: string, subscriptions?: readonly Subscription[]) =>
      quotes.subscribe(symbol, Array.isArray(subscriptions) ? subscriptions : [{ type: "quotes" }]),
    unsubscribeFromMarketData: async (symbol: string) => quotes.unsubscribe(symbol),
    addSynchronizationListener: (listener: Listener) => void feed.listeners.all.add(listener),
    removeSynchronizationListener: (listener: Listener) => void feed.listeners.all.delete(listener),
    saveUptime: async () => {},
  };
}
