/** The connection on which each read is a request. */
import type { Link, Row } from "./link.ts";
import { tradingMethods } from "./trading.ts";

export function segment(value: unknown): string {
  return encodeURIComponent(value instanceof Date ? value.toISOString() : String(value));
}

function historyMethods(link: Link, path: string, key: string) {
  const read = async (ending: string): Promise<Row> => ({
    [key]: await link.read(path + ending),
    synchronizing: false,
  });
  return {
    byTicket: (ticket: string) => read(`/ticket/${segment(ticket)}`),
    byPosition: (positionId: string) => read(`/position/${segment(positionId)}`),
    byTime: (start: Date, end: Date, offset = 0, limit = 1000) =>
      read(`/time/${segment(start)}/${segment(end)}?offset=${offset}&limit=${limit}`),
  };
}

export function rpcConnection(link: Link, account: object) {
  const orders = historyMethods(link, "/history-orders", "historyOrders");
  const deals = historyMethods(link, "/history-deals", "deals");
  const ofSymbol = (what: string) => (symbol: string) => link.read(`/symbols/${segment(symbol)}/${what}`);
  let isOpen = false;
  return {
    account,
    ...tradingMethods(link, (body) => link.trade(body)),
    async connect() {
      if (!isOpen) link.bot.activity?.hold(() => !isOpen);
      isOpen = true;
    },
    async close() {
      isOpen = false;
    },
    async waitSynchronized() {},
    getAccountInformation: () => link.read("/account-information"),
    getPositions: () => link.read("/positions"),
    getPosition: (id: string) => link.read(`/positions/${segment(id)}`),
    getOrders: () => link.read("/orders"),
    getOrder: (id: string) => link.read(`/orders/${segment(id)}`),
    getHistoryOrdersByTicket: orders.byTicket,
    getHistoryOrdersByPosition: orders.byPosition,
    getHistoryOrdersByTimeRange: orders.byTime,
    getDealsByTicket: deals.byTicket,
    getDealsByPosition: deals.byPosition,
    getDealsByTimeRange: deals.byTime,
    getSymbols: () => link.read("/symbols"),
    getSymbolSpecification: ofSymbol("specification"),
    getSymbolPrice: ofSymbol("current-price"),
    getTick: ofSymbol("current-tick"),
    getBook: ofSymbol("current-book"),
    getCandle: (symbol: string, timeframe: string) => ofSymbol(`current-candles/${segment(timeframe)}`)(symbol),
    getServerTime: () => link.read("/server-time"),
  };
}
