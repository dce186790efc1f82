import { type Answer, RETCODE, type Side, type TradeResult } from "../../engine/ports/index.ts";
import type { Rows } from "../broker/contract.ts";
import { resultOf } from "../broker/results.ts";
import type { ArmedFault } from "../faults/armed-fault.ts";
import type { BotEvent } from "../history.ts";
import type { BotConnection, Wire } from "../link/connection.ts";
import type { View } from "../world.ts";
import { BOOK_TYPE, type Period, SIDES } from "./constants.ts";
import type { BookLevel, Caller, ListQuery, ListRows, Reading, Span, Terminal } from "./contract.ts";
import { LocalCopy, PATIENCE_MS } from "./local-copy.ts";
import type { MarketWatch } from "./market-watch.ts";
import * as records from "./records.ts";
import { type RequestRecord, translateRequest } from "./requests.ts";
import { answerAsTold, NO_RESULT, type ResultRecord, resultRecord } from "./results.ts";
import { type Transaction, TransactionWriter } from "./transactions.ts";

/** Profits are rounded to cents, and one point on one lot can be worth less. */
const MANY_LOTS = 1_000_000;

const RECORD_OF: { [Name in View]: (row: Rows[Name], symbol: string) => ListRows[Name] } = {
  positions: records.positionRecord,
  orders: records.orderRecord,
  "history-orders": records.orderRecord,
  deals: records.dealRecord,
};

/** What outlives a program in its terminal. */
export interface TerminalState {
  readonly marketWatch: MarketWatch;
  readonly met: WeakSet<object>;
  /** `request_id` counts from 1 again when the terminal restarts. */
  numbering: { readonly restarts: number; requests: number };
}

function sideOf(orderType: number): Side {
  return SIDES[orderType % 2] ?? "buy";
}

export class SimulatedTerminal implements Terminal {
  private readonly copy: LocalCopy;
  private readonly noted = new Set<string>();
  private lastAccount: records.AccountRecord | undefined;
  private audience: { readonly writer: TransactionWriter; readonly listener: (news: Transaction) => void } | undefined;

  constructor(
    private readonly wire: Wire,
    private readonly connection: BotConnection,
    private readonly state: TerminalState,
  ) {
    this.copy = new LocalCopy(wire, connection);
  }

  status() {
    const { outages } = this.wire.targets;
    this.meet(outages.lastRestart, "the terminal has restarted");
    return {
      connected: !this.meet(outages.current(), "the terminal is not connected"),
      restarts: outages.restarts,
      isRestarting: outages.isRestarting,
      reinitializations: outages.reinitializations,
    };
  }

  serverTimeMs(): number {
    this.wire.targets.deferredFaults.notice("broker-clock");
    return this.wire.targets.broker.serverTimeMs();
  }

  account(): records.AccountRecord {
    const { broker, venue, outages } = this.wire.targets;
    if (!this.lastAccount || !outages.current()) this.lastAccount = records.accountRecord(broker.account(), venue);
    return this.lastAccount;
  }

  list<Name extends View>(
    view: Name,
    { symbol: asked, ...query }: ListQuery,
    caller?: Caller,
  ): Reading<ListRows[Name]> {
    const symbol = asked === undefined ? undefined : (this.resolve(asked) ?? asked);
    const { rows, failure, delayMs } = this.copy.read({ view, query, symbol, ...caller });
    const { marketWatch } = this.state;
    const wanted = symbol === undefined ? rows : rows.filter((row) => row.symbol === symbol);
    return {
      rows: wanted.map((row) => RECORD_OF[view](row, asked ?? marketWatch.shown(row.symbol))),
      failure,
      delayMs,
    };
  }

  symbolNames(): readonly string[] {
    const { marketWatch } = this.state;
    return marketWatch.all().map((name) => marketWatch.shown(name));
  }

  symbol(asked: string): records.SymbolRecord | undefined {
    const { broker } = this.wire.targets;
    const name = this.resolve(asked) ?? "";
    const [symbol, quote] = [broker.symbol(name), broker.quote(name, this.pricedAt(name))];
    if (!symbol || !quote) return undefined;
    const tickValue =
      (broker.profit(name, "buy", MANY_LOTS, quote.bid, quote.bid + 10 ** -symbol.digits) ?? 0) / MANY_LOTS;
    const isSelected = this.state.marketWatch.isSelected(name);
    return records.symbolRecord(symbol, { name: asked, quote, tickValue, isSelected });
  }

  select(asked: string, isSelected: boolean): boolean {
    const name = this.resolve(asked);
    if (name !== undefined) this.state.marketWatch.select(name, isSelected);
    return name !== undefined;
  }

  tick(asked: string): records.TickRecord | undefined {
    const name = this.resolve(asked) ?? "";
    const quote = this.wire.targets.broker.quote(name, this.pricedAt(name));
    return quote && records.tickRecord(quote);
  }

  nextTickAt(asked: string): number | undefined {
    return this.wire.targets.broker.nextTickAt(this.resolve(asked) ?? "");
  }

  ticks(asked: string, span: Span): readonly records.TickRecord[] | undefined {
    const symbol = this.resolve(asked) ?? "";
    return this.wire.targets.broker.ticks({ ...span, symbol }, this.pricedAt(symbol))?.map(records.tickRecord);
  }

  bars(asked: string, period: Period, span: Span) {
    const symbol = this.resolve(asked) ?? "";
    // Written out, since an Expert Advisor asks on every tick and a spread would double the cost.
    const query = { symbol, period, fromTimeMs: span.fromTimeMs, toTimeMs: span.toTimeMs, count: span.count };
    return this.wire.targets.broker.bars(query, this.pricedAt(symbol));
  }

  book(asked: string): readonly BookLevel[] | undefined {
    const symbol = this.symbol(asked);
    if (!symbol) return undefined;
    const liquidity = this.wire.targets.broker.liquidity(this.resolve(asked) ?? "");
    const away = (price: number, points: number): number =>
      Number((price + points * symbol.point).toFixed(symbol.digits));
    return [
      ...liquidity.map((volume, level) => ({ type: BOOK_TYPE.SELL, price: away(symbol.ask, level), volume })).reverse(),
      ...liquidity.map((volume, level) => ({ type: BOOK_TYPE.BUY, price: away(symbol.bid, -level), volume })),
    ];
  }

  margin({ type, symbol, volume, price }: Parameters<Terminal["margin"]>[0]): number | undefined {
    return this.wire.targets.broker.margin(this.resolve(symbol) ?? "", sideOf(type), volume, price);
  }

  profit({ type, symbol, volume, price, closePrice }: Parameters<Terminal["profit"]>[0]): number | undefined {
    return this.wire.targets.broker.profit(this.resolve(symbol) ?? "", sideOf(type), volume, price, closePrice);
  }

  check(request: RequestRecord) {
    const { targets } = this.wire;
    const account = targets.broker.account();
    const body = translateRequest({ ...request, symbol: this.resolve(request.symbol) ?? request.symbol }, targets);
    const { retcode, message, margin } =
      typeof body === "number" ? { ...resultOf(body), margin: account.margin } : targets.broker.check(body);
    const verdict = retcode === RETCODE.DONE ? { retcode: 0, comment: "Done" } : { retcode, comment: message };
    if (verdict.retcode !== 0) this.noteOnce(`A check of an order gave ${retcode} (${message})`);
    return { ...records.fundsRecord(account, margin), ...verdict };
  }

  send(request: RequestRecord, caller: Caller, onResult: (result: ResultRecord | undefined) => void): number {
    const { targets } = this.wire;
    const { outages, timeline, venue } = targets;
    const { restarts } = outages;
    if (restarts !== this.state.numbering.restarts) this.state.numbering = { restarts, requests: 0 };
    const requestId = ++this.state.numbering.requests;
    const symbol = this.resolve(request.symbol, { trades: true }) ?? request.symbol;
    const body = translateRequest({ ...request, symbol }, targets);
    if (typeof body === "number") {
      const refusal = resultOf(body);
      this.noteOnce(`The terminal refused an order with ${body} (${refusal.message}), without sending it`);
      timeline.after(1, () => this.connection.open && onResult(resultRecord(refusal, requestId)));
      return requestId;
    }

    const tell = (answer: Answer<TradeResult>) => (outages.restarts === restarts ? answerAsTold(answer) : NO_RESULT);
    this.connection.trade(
      { body, origin: caller.origin, calledFrom: caller.calledFrom, client: { patienceMs: PATIENCE_MS, tell } },
      (answer) => {
        this.copy.forget();
        const result = answer.ok ? resultRecord(answer.value, requestId) : undefined;
        onResult(result);
        if (result) this.announce(request, result, body.action === "modify-position" ? body.position : undefined);
      },
    );
    // Once the venue's promise has run out, a list that is still without the order proves something new.
    if (venue.settleWithinMs !== undefined) timeline.after(venue.settleWithinMs, () => this.copy.forget());
    return requestId;
  }

  subscribe(listener: (transaction: Transaction) => void): void {
    const shownName = (symbol: string): string => this.state.marketWatch.shown(symbol);
    const writer = new TransactionWriter(shownName, this.wire.targets.broker.list("orders", {}).rows);
    this.audience = { writer, listener };
    this.connection.subscribe((event) => {
      for (const transaction of writer.ofEvent(event)) listener(transaction);
    });
  }

  /** The broker's events do not tell of new stops or of requests, so the terminal does as it hears the result. */
  private announce(request: RequestRecord, result: ResultRecord, modified: number | undefined): void {
    if (!this.audience || !this.connection.open) return;
    const { writer, listener } = this.audience;
    const isDone = modified !== undefined && result.retcode === RETCODE.DONE;
    const position = isDone ? this.wire.targets.broker.position(modified) : undefined;
    if (position) listener(writer.ofPosition(position));
    listener(writer.ofRequest(request, result));
  }

  /** The moment whose prices the copy holds. A change to the market fires as a program first sees it. */
  private pricedAt(symbol: string): number | undefined {
    const { outages, deferredFaults } = this.wire.targets;
    deferredFaults.notice("broker-clock");
    deferredFaults.notice("price", symbol);
    return this.meet(outages.current(), "prices stand still") && outages.downSince();
  }

  /** An outage that no call meets has tested nothing, so it fires on first contact. */
  private meet<Trouble extends { readonly by: ArmedFault }>(trouble: Trouble | undefined, detail: string) {
    if (trouble && !this.state.met.has(trouble)) {
      this.state.met.add(trouble);
      trouble.by.fire(detail);
    }
    return trouble;
  }

  private resolve(asked: string, options?: { trades: boolean }): string | undefined {
    const name = this.state.marketWatch.resolve(asked, options);
    if (name === asked || asked === "") return name;
    if (name) this.noteOnce(`${asked} is taken to be ${name}`);
    else this.recordOnce(asked, { type: "blocked", target: asked, outcome: "no-symbol" });
    return name;
  }

  private noteOnce(message: string): void {
    this.recordOnce(message, { type: "note", note: { message } });
  }

  private recordOnce(key: string, event: BotEvent): void {
    if (this.noted.has(key) || !this.connection.open) return;
    this.noted.add(key);
    const { timeline } = this.wire.targets;
    this.connection.log.push({ at: timeline.now(), ...event });
  }
}
