import type { DealRecord, OrderRecord, PositionRecord } from "../../../simulator/terminal/records.ts";
import type { Long } from "../values/long.ts";

/** A list of history as `HistorySelect` froze it. */
export class FrozenList<Row extends { readonly ticket: number }> {
  private byTicket: Map<Long, Row> | undefined;

  constructor(readonly rows: readonly Row[] = []) {}

  find(ticket: Long): Row | undefined {
    this.byTicket ??= new Map(this.rows.map((row) => [row.ticket, row]));
    return this.byTicket.get(ticket);
  }
}

/** What a program has selected. Each is a copy, which the getters go on serving after the original has gone. */
export class Selection {
  position: PositionRecord | undefined;
  order: OrderRecord | undefined;
  pastOrders = new FrozenList<OrderRecord>();
  deals = new FrozenList<DealRecord>();
}
