import type { Deal, HistoryQuery, Order, Position } from "../../../engine/ports/index.ts";
import type { VenueProfile, View } from "../../world.ts";
import type { Account } from "../account.ts";
import type { ListDistortion, Page, Rows } from "../contract.ts";
import { Archive, type Filing } from "./archive.ts";
import { LiveList } from "./live-list.ts";
import type { Excerpt, Window } from "./window.ts";

export const MAX_PAGE_ROWS = 1000;
const WHOLE_TRUTH: Window = { asOf: Infinity, offset: 0, limit: Infinity };

function orderFiling(row: Order, at: number, showAt: number): Filing<Order> {
  return { row, at, showAt, timeMs: row.doneTimeMs ?? row.setupTimeMs, order: row.ticket, positionId: row.positionId };
}

/** The four lists. Each trails the books by its own lag, so an order can be in two of them or in none. */
export class Views {
  readonly positions: LiveList<Position>;
  private readonly orders: LiveList<Order>;
  private readonly endedOrders: Archive<Order>;
  private readonly deals = new Archive<Deal>(0);
  private feigned: { readonly filing: Filing<Order>; readonly untilAt: number }[] = [];

  constructor(
    private readonly venue: VenueProfile,
    private readonly account: Account,
  ) {
    this.positions = new LiveList(venue.transitMs);
    this.orders = new LiveList(venue.transitMs);
    this.endedOrders = new Archive(venue.transitMs);
  }

  putOrder(order: Order, at: number, inTransit: boolean): void {
    const ended = order.doneTimeMs !== undefined;
    this.orders.put(order.ticket, ended ? undefined : order, at, inTransit);
    if (!ended) return;
    this.endedOrders.add(orderFiling(order, at, inTransit ? at + this.venue.transitMs : at));
    if (this.feigned.length > 0) this.feigned = this.feigned.filter(({ filing }) => filing.order !== order.ticket);
  }

  putDeal(row: Deal, at: number): void {
    this.deals.add({ row, at, showAt: at, timeMs: row.timeMs, order: row.order, positionId: row.positionId });
  }

  /** The lists show this ended order in place of the active one, until then or until it truly ends. */
  feign(order: Order, at: number, untilAt: number): void {
    this.feigned = this.feigned.filter((other) => other.untilAt > at && other.filing.order !== order.ticket);
    this.feigned.push({ filing: orderFiling(order, at, at), untilAt });
  }

  stopFeigning(): void {
    this.feigned = [];
  }

  list<Name extends View>(view: Name, query: HistoryQuery, distortion: ListDistortion, now: number): Page<Rows[Name]> {
    const asOf = distortion.truthful ? now : now - Math.max(this.venue.lagMs[view], distortion.lagMs ?? 0);
    if (distortion.empty) {
      const hidden = this.excerpt(view, query, WHOLE_TRUTH, now).rows.map((row) => row.ticket);
      return { rows: [], shown: { tickets: [], total: 0, servedAt: now, asOf, ...(hidden.length > 0 && { hidden }) } };
    }
    const window = {
      asOf: distortion.truthful ? Infinity : asOf,
      offset: Math.max(0, Math.floor(query.offset ?? 0)),
      limit: Math.min(query.limit ?? MAX_PAGE_ROWS, distortion.pageSize ?? MAX_PAGE_ROWS, MAX_PAGE_ROWS),
    };
    const { rows, total, hidden } = this.excerpt(view, query, window, now);
    const tickets = rows.map((row) => row.ticket);
    const shown =
      hidden.length > 0 ? { tickets, total, servedAt: now, asOf, hidden } : { tickets, total, servedAt: now, asOf };
    const priced =
      view === "positions" ? rows.map((row) => this.account.revalue(row as Position, Math.max(0, asOf))) : rows;
    return { rows: priced as Rows[Name][], shown };
  }

  private excerpt(view: View, query: HistoryQuery, window: Window, now: number): Excerpt<Rows[View]> {
    if (view === "positions") return this.positions.read(window, []);
    if (view === "deals") return this.deals.read(query, window, []);
    const feigned = this.feigned
      .filter(({ filing, untilAt }) => window.asOf !== Infinity && filing.at <= window.asOf && now < untilAt)
      .map(({ filing }) => filing);
    if (view === "history-orders") return this.endedOrders.read(query, window, feigned);
    const withheld = feigned.map((filing) => filing.order);
    return this.orders.read(window, withheld);
  }
}
