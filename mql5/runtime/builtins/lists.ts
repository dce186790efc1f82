/** Positions, orders and history. A program selects one, and then reads the copy that it was given. */
import type { ListQuery } from "../../../simulator/terminal/contract.ts";
import type { DealRecord, OrderRecord, PositionRecord } from "../../../simulator/terminal/records.ts";
import type { Machine } from "../machine.ts";
import { FrozenList } from "../state/selection.ts";
import type { Long } from "../values/long.ts";
import { builtIn, type Section } from "./define.ts";
import { getters, keyedGetters } from "./properties.ts";
import { DEAL_PROPERTIES, ORDER_PROPERTIES, POSITION_PROPERTIES } from "./trade-properties.ts";

function positions(ea: Machine): readonly PositionRecord[] {
  ea.thread.poll();
  return ea.view.positions();
}

function orders(ea: Machine): readonly OrderRecord[] {
  ea.thread.poll();
  return ea.view.orders();
}

function selectPosition(ea: Machine, position: PositionRecord | undefined): PositionRecord | undefined {
  ea.selection.position = position;
  return position ?? ea.fail("TRADE_POSITION_NOT_FOUND", undefined);
}

function selectOrder(ea: Machine, order: OrderRecord | undefined): OrderRecord | undefined {
  ea.selection.order = order;
  return order ?? ea.fail("TRADE_ORDER_NOT_FOUND", undefined);
}

/** On a hedging account, the one with the lowest ticket. */
function positionIn(ea: Machine, symbol: string): PositionRecord | undefined {
  let lowest: PositionRecord | undefined;
  for (const position of positions(ea)) {
    if (position.symbol === symbol && (!lowest || position.ticket < lowest.ticket)) lowest = position;
  }
  return lowest;
}

function selectHistory(ea: Machine, query: ListQuery): boolean {
  ea.thread.poll();
  ea.selection.deals = new FrozenList(ea.view.list("deals", query));
  ea.selection.pastOrders = new FrozenList(ea.view.list("history-orders", query));
  return true;
}

/** It cuts the selected list down to that one deal, which breaks a loop over the list. */
function selectDeal(ea: Machine, ticket: Long): boolean {
  ea.thread.poll();
  const deal = ea.selection.deals.find(ticket) ?? ea.view.list("deals", {}).find((row) => row.ticket === ticket);
  ea.selection.deals = new FrozenList(deal ? [deal] : []);
  return deal !== undefined || ea.fail("TRADE_DEAL_NOT_FOUND", false);
}

function selectPastOrder(ea: Machine, ticket: Long): boolean {
  ea.thread.poll();
  const rows = ticket === 0 ? [] : ea.view.list("history-orders", { order: Number(ticket) });
  ea.selection.pastOrders = new FrozenList(rows);
  return rows.length > 0 || ea.fail("TRADE_ORDER_NOT_FOUND", false);
}

function findDeal(ea: Machine, ticket: Long): DealRecord | undefined {
  return ea.selection.deals.find(ticket) ?? ea.fail("TRADE_DEAL_NOT_FOUND", undefined);
}

function findPastOrder(ea: Machine, ticket: Long): OrderRecord | undefined {
  return ea.selection.pastOrders.find(ticket) ?? ea.fail("TRADE_ORDER_NOT_FOUND", undefined);
}

export const LISTS: Section = {
  title: "Positions, orders and history",
  remark: "Both ends of `HistorySelect` count. There are no swaps, commissions or balance deals.",
  properties: [...POSITION_PROPERTIES, ...ORDER_PROPERTIES, ...DEAL_PROPERTIES],
  functions: [
    builtIn("int PositionsTotal()", (ea) => positions(ea).length),
    builtIn(
      "ulong PositionGetTicket(int index)",
      (ea, index: number) => selectPosition(ea, ea.view.positions()[index])?.ticket ?? 0,
    ),
    builtIn(
      "string PositionGetSymbol(int index)",
      (ea, index: number) => selectPosition(ea, ea.view.positions()[index])?.symbol ?? "",
    ),
    builtIn(
      "bool PositionSelect(string symbol)",
      (ea, symbol: string) => selectPosition(ea, positionIn(ea, ea.symbolOr(symbol))) !== undefined,
    ),
    builtIn("bool PositionSelectByTicket(ulong ticket)", (ea, ticket: Long) => {
      return (
        selectPosition(
          ea,
          positions(ea).find((position) => position.ticket === ticket),
        ) !== undefined
      );
    }),
    ...POSITION_PROPERTIES.flatMap((table) =>
      getters("PositionGet", table, (ea) => selectPosition(ea, ea.selection.position)),
    ),

    builtIn("int OrdersTotal()", (ea) => orders(ea).length),
    builtIn(
      "ulong OrderGetTicket(int index)",
      (ea, index: number) => selectOrder(ea, ea.view.orders()[index])?.ticket ?? 0,
    ),
    builtIn(
      "bool OrderSelect(ulong ticket)",
      (ea, ticket: Long) =>
        selectOrder(
          ea,
          orders(ea).find((order) => order.ticket === ticket),
        ) !== undefined,
    ),
    ...ORDER_PROPERTIES.flatMap((table) => getters("OrderGet", table, (ea) => selectOrder(ea, ea.selection.order))),

    builtIn("bool HistorySelect(datetime from, datetime to)", (ea, from: number, to: number) => {
      return selectHistory(ea, { fromTimeMs: 1000 * from, toTimeMs: 1000 * (to + 1) });
    }),
    builtIn("bool HistorySelectByPosition(ulong identifier)", (ea, identifier: Long) =>
      selectHistory(ea, { positionId: Number(identifier) || -1 }),
    ),
    builtIn("int HistoryDealsTotal()", (ea) => ea.selection.deals.rows.length),
    builtIn(
      "ulong HistoryDealGetTicket(int index)",
      (ea, index: number) => ea.selection.deals.rows[index]?.ticket ?? ea.fail("TRADE_DEAL_NOT_FOUND", 0),
    ),
    builtIn("bool HistoryDealSelect(ulong ticket)", selectDeal),
    ...DEAL_PROPERTIES.flatMap((table) => keyedGetters("HistoryDealGet", "ulong ticket", table, findDeal)),
    builtIn("int HistoryOrdersTotal()", (ea) => ea.selection.pastOrders.rows.length),
    builtIn("ulong HistoryOrderGetTicket(int index)", (ea, index: number) => {
      return ea.selection.pastOrders.rows[index]?.ticket ?? ea.fail("TRADE_ORDER_NOT_FOUND", 0);
    }),
    builtIn("bool HistoryOrderSelect(ulong ticket)", selectPastOrder),
    ...ORDER_PROPERTIES.flatMap((table) => keyedGetters("HistoryOrderGet", "ulong ticket", table, findPastOrder)),
  ],
};
