/**
 * A streaming connection's copy of the account. Trade events bring it up to date, by way of the lists, so it is as late
 * as either is. If an event is lost, it stays as it was until the next full synchronisation.
 */
import { isDeepStrictEqual } from "node:util";
import type { TradeEvent } from "../../../../engine/ports/index.ts";
import { isWorking } from "../../../../simulator/certainty.ts";
import type { Connection, Simulation } from "../../../../simulator/contract.ts";
import { WireRecords } from "../../../../simulator/gateway/wire.ts";
import { setBotTimer } from "../sandbox/timers.ts";
import { type Link, type Row, withDates } from "./link.ts";
import { Listeners } from "./listeners.ts";
import { segment } from "./rpc.ts";

const RESYNC_MS = 60_000;
/** The lists may show what an event told of only later. */
const LOOKS_AGAIN_MS = [1000, 4000, 15_000];
const HISTORY_PAGE = 1000;
const DAY_MS = 86_400_000;

/** What moves with the price is no news. */
function termsOf({ type, volume, currentVolume, openPrice, stopLoss, takeProfit }: Row): unknown[] {
  return [type, volume, currentVolume, openPrice, stopLoss, takeProfit];
}

function changesBetween(before: readonly Row[], after: readonly Row[]): [updated: Row[], removedIds: unknown[]] {
  const terms = new Map(before.map((row) => [row.id, termsOf(row)]));
  const kept = new Set(after.map(({ id }) => id));
  return [
    after.filter((row) => !isDeepStrictEqual(terms.get(row.id), termsOf(row))),
    [...terms.keys()].filter((id) => !kept.has(id)),
  ];
}

export class Feed {
  readonly listeners: Listeners;
  readonly simulation: Simulation;
  readonly records: WireRecords;
  readonly deals = new Map<unknown, Row>();
  readonly historyOrders = new Map<unknown, Row>();
  account: Row | undefined;
  positions: Row[] = [];
  orders: Row[] = [];
  isConnected = false;
  isSynchronized = false;
  /** How many times the copy has been brought up to date. */
  updates = 0;
  private readonly connection: Connection;
  private readonly waiters = new Set<() => void>();
  private looks: NodeJS.Timeout[] = [];
  private looksBegun = 0;
  private lookShown = 0;
  private stop: (() => void) | undefined;

  constructor(private readonly link: Link) {
    const { bot, accountId } = link;
    this.listeners = new Listeners(bot);
    this.connection = bot.incarnation.connection.account(accountId);
    this.simulation = bot.simulation.seenFrom(this.connection);
    this.records = new WireRecords(this.simulation, "metaapi");
  }

  asRow(record: object): Row {
    return withDates(JSON.stringify(record));
  }

  start(): void {
    if (this.stop) return;
    const { bot } = this.link;
    const inBackground = (act: () => void): void => bot.resume({ bot }, act);
    const unsubscribe = this.connection.subscribe((event) => inBackground(() => this.hear(event)));
    const resync = setBotTimer({ bot }, () => void this.synchronize(), RESYNC_MS, true);
    this.stop = () => {
      unsubscribe();
      for (const timer of [resync, ...this.looks]) timer.close();
    };
    this.isConnected = true;
    inBackground(() => void this.synchronize());
  }

  close(): void {
    this.stop?.();
    this.stop = undefined;
    this.isConnected = false;
    this.isSynchronized = false;
  }

  /** False if the time passes first. */
  until(isSo: () => boolean, timeoutMs: number): Promise<boolean> {
    return new Promise((resolve) => {
      const end = (): void => {
        timer.close();
        this.waiters.delete(check);
        resolve(isSo());
      };
      const check = (): void => void (isSo() && end());
      const timer = this.link.after(timeoutMs, end);
      this.waiters.add(check);
      check();
    });
  }

  /** A look that fails leaves the copy as it was, with no error. */
  async look(): Promise<void> {
    const number = ++this.looksBegun;
    const lists = await this.readLists().catch(() => undefined);
    if (!lists || !this.stop || number < this.lookShown) return;
    this.lookShown = number;
    const before = { positions: this.positions, orders: this.orders };
    [this.account, this.positions, this.orders] = lists;
    this.updates++;
    if (this.isSynchronized) this.tellChanges(before.positions, before.orders);
    for (const check of this.waiters) check();
  }

  private readLists(): Promise<[Row, Row[], Row[]]> {
    const { link } = this;
    return Promise.all([
      link.read("/account-information"),
      link.read<Row[]>("/positions"),
      link.read<Row[]>("/orders"),
    ]);
  }

  private async readHistory(path: string): Promise<Row[]> {
    const { startMs } = this.simulation.world;
    const span = `${segment(new Date(startMs - DAY_MS))}/${segment(new Date(startMs + this.simulation.now() + DAY_MS))}`;
    const rows: Row[] = [];
    for (;;) {
      const page = await this.link.read<Row[]>(`${path}/time/${span}?offset=${rows.length}&limit=${HISTORY_PAGE}`);
      rows.push(...page);
      if (page.length < HISTORY_PAGE) return rows;
    }
  }

  private async synchronize(): Promise<void> {
    const reading = Promise.all([this.readHistory("/history-orders"), this.readHistory("/history-deals"), this.look()]);
    const [orders, deals] = (await reading.catch(() => undefined)) ?? [];
    if (!orders || !deals || !this.stop || this.updates === 0) return;
    const { listeners } = this;
    const isFirst = !this.isSynchronized;
    if (isFirst) {
      listeners.tell("onConnected", 1);
      listeners.tell("onBrokerConnectionStatusChanged", true);
      listeners.tell("onSynchronizationStarted");
      listeners.tell("onAccountInformationUpdated", this.account);
      listeners.tell("onPositionsReplaced", this.positions);
      listeners.tell("onPositionsSynchronized", "1");
      listeners.tell("onPendingOrdersReplaced", this.orders);
      listeners.tell("onPendingOrdersSynchronized", "1");
    }
    for (const order of orders) if (!this.historyOrders.has(order.id)) this.addHistoryOrder(order);
    if (isFirst) listeners.tell("onHistoryOrdersSynchronized", "1");
    for (const deal of deals) if (!this.deals.has(deal.id)) this.addDeal(deal);
    this.isSynchronized = true;
    if (isFirst) listeners.tell("onDealsSynchronized", "1");
    for (const check of this.waiters) check();
  }

  private hear(event: TradeEvent): void {
    if (event.type === "stream") {
      this.isConnected = event.up;
      if (!event.up) this.listeners.tell("onDisconnected");
      else {
        this.isSynchronized = false;
        void this.synchronize();
      }
      return;
    }
    if (event.type === "deal") this.addDeal(this.asRow(this.records.deal(event.deal)));
    else if (!isWorking(event.order)) this.addHistoryOrder(this.asRow(this.records.order(event.order)));
    for (const timer of this.looks) timer.close();
    this.looks = [0, ...LOOKS_AGAIN_MS].map((delayMs) => this.link.after(delayMs, () => void this.look()));
  }

  /** The storage keeps one of each, but a listener hears a deal as often as it comes. */
  private addDeal(deal: Row): void {
    this.deals.set(deal.id, deal);
    this.listeners.tell("onDealAdded", deal);
  }

  private addHistoryOrder(order: Row): void {
    this.historyOrders.set(order.id, order);
    this.listeners.tell("onHistoryOrderAdded", order);
  }

  private tellChanges(positionsBefore: readonly Row[], ordersBefore: readonly Row[]): void {
    const { listeners } = this;
    const [positions, closedIds] = changesBetween(positionsBefore, this.positions);
    const [orders, endedIds] = changesBetween(ordersBefore, this.orders);
    if (positions.length + closedIds.length > 0) {
      listeners.tell("onAccountInformationUpdated", this.account);
      listeners.tell("onPositionsUpdated", positions, closedIds);
    }
    for (const position of positions) listeners.tell("onPositionUpdated", position);
    for (const id of closedIds) listeners.tell("onPositionRemoved", id);
    if (orders.length + endedIds.length > 0) listeners.tell("onPendingOrdersUpdated", orders, endedIds);
    for (const order of orders) listeners.tell("onPendingOrderUpdated", order);
    for (const id of endedIds) listeners.tell("onPendingOrderCompleted", id);
  }
}
