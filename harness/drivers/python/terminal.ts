import { RETCODE, type SymbolInfo, type TradeRequest, type TradeResult } from "../../../engine/ports/index.ts";
import type { PriceQuery, Reads } from "../../../simulator/contract.ts";
import { bookOf } from "./book.ts";
import type { Call, Order } from "./calls.ts";
import { LAST_ERRORS } from "./failures.ts";
import { packBars, packTicks } from "./price-arrays.ts";
import type { Outcome } from "./protocol.ts";
import type { SymbolNames } from "./symbol-names.ts";
import { type LinkOptions, type Reply, type Row, TerminalLink } from "./terminal-link.ts";

/** What a call costs that never leaves the terminal. */
const LOCAL_CALL_MS = 10;

type Job = (done: (outcome: Outcome) => void) => void;
type Shape<Value> = (value: Value) => unknown;

function replyTo<Value>(done: (outcome: Outcome) => void, shape: Shape<Value> = (value) => value): Reply<Value> {
  return { value: (value) => done({ value: shape(value) }), error: (error) => done({ error }) };
}

export interface TerminalOptions extends LinkOptions {
  readonly symbolNames: SymbolNames;
  /** `cutOffAt` is when a call first failed for want of `initialize()` after a restart, until it calls that. */
  readonly seen: { cutOffAt?: number };
}

/** The MT5 terminal as one life of a bot meets it: each of the package's calls, put to the simulator. */
export class Terminal {
  private readonly link: TerminalLink;
  private readonly noted = new Set<string>();
  /** `request_id` counts from 1 again when the terminal restarts. */
  private numbering = { restarts: 0, requests: 0 };

  constructor(private readonly options: TerminalOptions) {
    this.link = new TerminalLink(options);
  }

  call(call: Call, done: (outcome: Outcome) => void): void {
    const job = this.refusalOf(call) ?? ("symbol" in call ? this.jobOnSymbol(call) : this.jobOf(call));
    job(done);
  }

  private refusalOf(call: Call): Job | undefined {
    const { seen, simulation } = this.options;
    const { state } = this.link;
    if (call.name === "initialize") seen.cutOffAt = undefined;
    if (state === "attached" || call.name === "initialize" || call.name === "shutdown") return undefined;
    if (state === "cut-off") seen.cutOffAt ??= simulation.now();
    this.noteOnce("MetaTrader5 is not connected to the terminal: its calls fail until initialize() succeeds");
    return this.local({ error: LAST_ERRORS.notConnected });
  }

  private jobOnSymbol(call: Extract<Call, { readonly symbol: string }>): Job {
    const symbol = this.options.symbolNames.resolve(call.symbol, call.name === "trade");
    if (symbol === call.symbol) return this.jobOf(call, symbol);
    if (symbol !== undefined) {
      this.noteOnce(`${call.symbol} is taken to be ${symbol}`);
      const renamed = "body" in call && "symbol" in call.body ? { body: { ...call.body, symbol } } : {};
      return this.jobOf({ ...call, symbol, ...renamed }, call.symbol);
    }
    if (call.symbol) this.noteOnce(`There is no symbol ${call.symbol}: define it under "symbols" in the scenario`);
    const isOrder = call.name === "trade" || call.name === "check";
    return isOrder ? this.jobOf(call) : this.local({ error: LAST_ERRORS.notFound });
  }

  private jobOf(call: Call, askedName?: string): Job {
    const { symbolNames, simulation } = this.options;
    const { brokerTruth, world } = simulation;
    switch (call.name) {
      case "initialize":
        return (done) => this.link.attach(replyTo(done));
      case "shutdown":
        this.link.detach();
        return this.local({ value: true });
      case "version":
        return this.local({ value: true });
      case "health":
        return this.read("health", undefined);
      case "account":
        return this.read("account", undefined, (shown) => ({ ...shown, stopOutPercent: world.venue.stopOutPercent }));
      case "symbols":
        return this.read("symbols", undefined, (symbols) => symbols.map((symbol) => this.priced(symbol)));
      case "symbol":
        return this.read("symbol", { symbol: call.symbol }, (symbol) => this.priced(symbol, askedName));
      case "quote":
        return this.read("quote", { symbol: call.symbol });
      case "book":
        return this.read("quote", { symbol: call.symbol }, (quote) => bookOf(quote, world.symbols[call.symbol]));
      case "list": {
        const shown: Shape<readonly Row[]> = (rows) =>
          rows.map((row) => ({ ...row, symbol: symbolNames.shown(row.symbol) }));
        return (done) => this.link.list(call.view, call.query, replyTo(done, shown));
      }
      case "bars":
        return this.read("bars", { ...spanOf(call), period: call.period }, packBars);
      case "ticks":
        return this.read("ticks", spanOf(call), packTicks);
      case "margin":
        return this.local({ value: brokerTruth.margin(call.symbol, call.side, call.volume, call.price) });
      case "profit":
        return this.local({
          value: brokerTruth.profit(call.symbol, call.side, call.volume, call.price, call.closePrice),
        });
      case "check":
        return this.read("account", undefined, (account) => {
          const body = this.complete(call);
          return { ...account, ...("retcode" in body ? body : brokerTruth.check(body)) };
        });
      case "trade":
        return this.trade(call);
    }
  }

  private local(outcome: Outcome): Job {
    return (done) => this.options.clock.after(LOCAL_CALL_MS, () => done(outcome));
  }

  private read<Name extends keyof Reads>(name: Name, query: Reads[Name][0], shape?: Shape<Reads[Name][1]>): Job {
    return (done) => this.link.read(name, query, replyTo(done, shape));
  }

  private trade(order: Order): Job {
    const body = this.complete(order);
    const { restarts } = this.options.simulation.terminal();
    if (restarts !== this.numbering.restarts) this.numbering = { restarts, requests: 0 };
    const requestId = ++this.numbering.requests;
    const numbered = (result: TradeResult): unknown => ({ ...result, requestId });
    if (!("retcode" in body))
      return (done) => this.link.trade(body, order.origin ?? undefined, replyTo(done, numbered));
    this.options.incarnation.note(`order_send gave ${body.retcode} (${body.message}) without sending anything`);
    return this.local({ value: numbered(body) });
  }

  /** The request with what the terminal knows of its position, or the terminal's own refusal. */
  private complete(order: Order): TradeRequest | TradeResult {
    if ("refusal" in order) return order.refusal;
    const { brokerTruth, world } = this.options.simulation;
    const { body, symbol, closingSide } = order;
    if (body.action === "modify-position" && body.position === 0 && world.venue.account === "netting") {
      return { ...body, position: (symbol && brokerTruth.openPositions(symbol)[0]) || 0 };
    }
    const position = body.action === "close" ? brokerTruth.position(body.position) : undefined;
    if (position && (position.side === closingSide || position.symbol !== symbol)) {
      return { retcode: RETCODE.INVALID, message: "Invalid request" };
    }
    return body;
  }

  private priced(symbol: SymbolInfo, name = this.options.symbolNames.shown(symbol.name)): unknown {
    const { simulation } = this.options;
    const quote = simulation.quote(symbol.name);
    // Profits are rounded to cents, and one point on one lot can be worth less.
    const lots = 1_000_000;
    const profit = simulation.brokerTruth.profit(symbol.name, "buy", lots, quote.bid, quote.bid + 10 ** -symbol.digits);
    return { ...symbol, name, quote, tickValue: (profit ?? 0) / lots };
  }

  private noteOnce(message: string): void {
    if (!this.noted.has(message)) this.options.incarnation.note(message);
    this.noted.add(message);
  }
}

function spanOf({ symbol, fromTimeMs, toTimeMs, count }: PriceQuery): PriceQuery {
  return { symbol, fromTimeMs, toTimeMs, count };
}
