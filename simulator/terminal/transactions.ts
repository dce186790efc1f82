/** The broker's changes as the trade transactions that an Expert Advisor is sent. */
import type { Deal, Order, Position, TradeEvent } from "../../engine/ports/index.ts";
import { isWorking } from "../certainty.ts";
import { TRADE_TRANSACTION } from "./constants.ts";
import { dealRecord, orderRecord, positionRecord } from "./records.ts";
import type { RequestRecord } from "./requests.ts";
import type { ResultRecord } from "./results.ts";

const BLANK = {
  deal: 0,
  order: 0,
  symbol: "",
  order_type: 0,
  order_state: 0,
  deal_type: 0,
  time_type: 0,
  time_expiration: 0,
  price: 0,
  price_trigger: 0,
  price_sl: 0,
  price_tp: 0,
  volume: 0,
  position: 0,
  position_by: 0,
};

/** `MqlTradeTransaction`. Only one of type REQUEST has the request and its result. */
export interface Transaction extends Readonly<typeof BLANK> {
  readonly type: number;
  readonly request?: RequestRecord;
  readonly result?: ResultRecord;
}

/** Tells one program of changes. It remembers which orders the program has heard of, since the first news is an ADD. */
export class TransactionWriter {
  private readonly working = new Set<number>();

  constructor(
    private readonly shownName: (symbol: string) => string,
    /** The active orders as the program starts. */
    orders: readonly Order[],
  ) {
    for (const { ticket } of orders) this.working.add(ticket);
  }

  ofEvent(event: TradeEvent): Transaction[] {
    if (event.type === "stream") return [];
    return event.type === "deal" ? [this.ofDeal(event.deal)] : this.ofOrder(event.order);
  }

  /** For a change with no deal: new stops. */
  ofPosition(position: Position): Transaction {
    const { symbol, type, price_open, sl, tp, volume, ticket } = positionRecord(
      position,
      this.shownName(position.symbol),
    );
    const fields = { symbol, deal_type: type, price: price_open, price_sl: sl, price_tp: tp, volume, position: ticket };
    return { ...BLANK, ...fields, type: TRADE_TRANSACTION.POSITION };
  }

  ofRequest(request: RequestRecord, result: ResultRecord): Transaction {
    return { ...BLANK, type: TRADE_TRANSACTION.REQUEST, request, result };
  }

  private ofDeal(deal: Deal): Transaction {
    const { ticket, order, symbol, type, price, volume, position_id } = dealRecord(deal, this.shownName(deal.symbol));
    const fields = { deal: ticket, order, symbol, deal_type: type, price, volume, position: position_id };
    return { ...BLANK, ...fields, type: TRADE_TRANSACTION.DEAL_ADD };
  }

  private ofOrder(order: Order): Transaction[] {
    const record = orderRecord(order, this.shownName(order.symbol));
    const fields = {
      order: record.ticket,
      symbol: record.symbol,
      order_type: record.type,
      order_state: record.state,
      time_type: record.type_time,
      time_expiration: record.time_expiration,
      price: record.price_open,
      price_trigger: record.price_stoplimit,
      price_sl: record.sl,
      price_tp: record.tp,
      volume: record.volume_current,
      position: record.position_id,
      position_by: record.position_by_id,
    };
    const { ORDER_ADD, ORDER_UPDATE, ORDER_DELETE, HISTORY_ADD } = TRADE_TRANSACTION;
    const wasKnown = this.working.delete(order.ticket);
    if (isWorking(order)) this.working.add(order.ticket);
    const types = isWorking(order) ? [wasKnown ? ORDER_UPDATE : ORDER_ADD] : [ORDER_DELETE, HISTORY_ADD];
    return types.map((type) => ({ ...BLANK, ...fields, type }));
  }
}
