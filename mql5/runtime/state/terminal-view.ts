import { TIMEFRAMES } from "../../../simulator/terminal/constants.ts";
import type { ListQuery, ListRows, Terminal } from "../../../simulator/terminal/contract.ts";
import type { AccountRecord, SymbolRecord, TickRecord } from "../../../simulator/terminal/records.ts";
import type { Surroundings } from "../surroundings.ts";
import type { Thread } from "../thread.ts";
import { BarSeries } from "./bar-series.ts";

const STEPS_PER_ROW = 50;
const IN_TERMINAL = { isInTerminal: true };

/** Something that is read at most once in an instant. */
class Reading<Value> {
  private readAt = -1;
  private value: Value | undefined;

  constructor(
    private readonly thread: Thread,
    private readonly read: () => Value,
  ) {}

  get(): Value {
    if (this.readAt !== this.thread.instant) {
      this.value = this.read();
      this.readAt = this.thread.instant;
    }
    return this.value as Value;
  }
}

interface Market {
  readonly tick: Reading<TickRecord | undefined>;
  readonly symbol: Reading<SymbolRecord | undefined>;
  readonly series: Map<number, BarSeries>;
}

/** A program's reads of the terminal. It may ask the same thing hundreds of times in one tick. */
export class TerminalView {
  readonly terminal: Terminal;
  private readonly markets = new Map<string, Market>();
  private readonly positionList: Reading<readonly ListRows["positions"][]>;
  private readonly orderList: Reading<readonly ListRows["orders"][]>;
  private readonly accountRecord: Reading<AccountRecord>;

  constructor(
    private readonly surroundings: Surroundings,
    private readonly thread: Thread,
  ) {
    const { terminal } = surroundings;
    this.terminal = terminal;
    this.positionList = new Reading(thread, () => this.list("positions", {}));
    this.orderList = new Reading(thread, () => this.list("orders", {}));
    this.accountRecord = new Reading(thread, () => terminal.account());
  }

  positions(): readonly ListRows["positions"][] {
    return this.positionList.get();
  }

  orders(): readonly ListRows["orders"][] {
    return this.orderList.get();
  }

  account(): AccountRecord {
    return this.accountRecord.get();
  }

  list<Name extends keyof ListRows>(name: Name, query: ListQuery): readonly ListRows[Name][] {
    const { rows, delayMs } = this.terminal.list(name, query, IN_TERMINAL);
    this.thread.charge(STEPS_PER_ROW * (rows.length + 2));
    this.thread.assertAlive();
    if (delayMs > 0) this.thread.sleep(delayMs);
    return rows;
  }

  tick(symbol: string): TickRecord | undefined {
    return this.market(symbol).tick.get();
  }

  symbol(name: string): SymbolRecord | undefined {
    return this.market(name).symbol.get();
  }

  /** Gives nothing for an unknown symbol or timeframe. */
  series(symbol: string, timeframe: number): BarSeries | undefined {
    const series = this.market(symbol).series.get(timeframe) ?? this.openSeries(symbol, timeframe);
    if (series) this.refresh(series);
    return series;
  }

  refresh(series: BarSeries): void {
    if (series.updatedAt === this.thread.instant) return;
    series.updatedAt = this.thread.instant;
    series.update();
  }

  private openSeries(symbol: string, timeframe: number): BarSeries | undefined {
    const period = TIMEFRAMES.find(({ value }) => value === timeframe)?.period;
    if (period === undefined || !this.symbol(symbol)) return undefined;
    this.surroundings.pace.readBars(period);
    const series = new BarSeries(this.terminal, this.thread, symbol, period);
    this.market(symbol).series.set(timeframe, series);
    return series;
  }

  private market(name: string): Market {
    const known = this.markets.get(name);
    if (known) return known;
    const market: Market = {
      tick: new Reading(this.thread, () => this.terminal.tick(name)),
      symbol: new Reading(this.thread, () => this.terminal.symbol(name)),
      series: new Map(),
    };
    this.markets.set(name, market);
    return market;
  }
}
