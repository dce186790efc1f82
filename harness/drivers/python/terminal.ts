import { RETCODE, type SymbolInfo, type TradeRequest, type TradeResult } from "../../../engine/ports/index.ts";
import type { PriceQuery, Reads } from "../../../simulator/contract.ts";
import { bookOf } from "./book.ts";
import type { Call, Order } from "./calls.ts";
import { LAST_ERRORS } from "./failures.ts";
import { packBars, packTicks } from "./price-arrays.ts";
import type { Outcome } from "./protocol.ts";
import { type LinkOptions, type Reply, TerminalLink } from "./terminal-link.ts";

/** What a call costs that never leaves the terminal. */
const LOCAL_CALL_MS = 10;

type Job = (done: (outcome: Outcome) => void) => void;
type Shape<Value> = (value: Value) => unknown;

function replyTo<Value>(done: (outcome: Outcome) => void, shape: Shape<Value> = (value) => value): Reply<Value> {
  return { value: (value) => done({ value: shape(value) }), error: (error) => done({ error }) };
}

export interface TerminalOptions extends LinkOptions {
  /** Gathers the names that the bot asked for and the scenario does not have. */
  readonly unknownSymbols: Set<string>;
}

/** The MT5 terminal as one life of a bot meets it: each of the package's calls, put to the simulator. */
export class Terminal {
  private readonly link: TerminalLink;
  private readonly noted = new Set<string>();
  private requests = 0;

  constructor(private readonly options: TerminalOptions) {
    this.link = new TerminalLink(options);
  }

  call(call: Call, done: (outcome: Outcome) => void): void {
    const job = this.refusalOf(call) ?? this.jobOf(call);
    job(done);
  }

  private refusalOf(call: Call): Job | undefined {
    if (call.name === "initialize" || call.name === "shutdown") return undefined;
    if (!this.link.isAttached) {
      this.noteOnce("MetaTrader5 is not connected to the terminal: its calls fail until initialize() succeeds");
      return this.local({ error: LAST_ERRORS.notConnected });
    }
    if (!("symbol" in call) || Object.hasOwn(this.options.simulation.world.symbols, call.symbol)) return undefined;
    if (call.symbol) {
      this.options.unknownSymbols.add(call.symbol);
      this.noteOnce(`There is no symbol ${call.symbol}: define it under "symbols" in the scenario`);
    }
    return call.name === "trade" || call.name === "check" ? undefined : this.local({ error: LAST_ERRORS.notFound });
  }

  private jobOf(call: Call): Job {
    const { desk, world } = this.options.simulation;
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
        return this.read("symbol", { symbol: call.symbol }, (symbol) => this.priced(symbol));
      case "quote":
        return this.read("quote", { symbol: call.symbol });
      case "book":
        return this.read("quote", { symbol: call.symbol }, (quote) => bookOf(quote, world.symbols[call.symbol]));
      case "list":
        return (done) => this.link.list(call.view, call.query, replyTo(done));
      case "bars":
        return this.read("bars", { ...spanOf(call), period: call.period }, packBars);
      case "ticks":
        return this.read("ticks", spanOf(call), packTicks);
      case "margin":
        return this.local({ value: desk.margin(call.symbol, call.side, call.volume, call.price) });
      case "profit":
        return this.local({ value: desk.profit(call.symbol, call.side, call.volume, call.price, call.closePrice) });
      case "check":
        return this.read("account", undefined, (account) => {
          const body = this.complete(call);
          return { ...account, ...("retcode" in body ? body : desk.check(body)) };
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
    const requestId = ++this.requests;
    const numbered = (result: TradeResult): unknown => ({ ...result, requestId });
    if (!("retcode" in body))
      return (done) => this.link.trade(body, order.origin ?? undefined, replyTo(done, numbered));
    this.options.life.note(`order_send gave ${body.retcode} (${body.message}) without sending anything`);
    return this.local({ value: numbered(body) });
  }

  /** The request with what the terminal knows of its position, or the terminal's own refusal. */
  private complete(order: Order): TradeRequest | TradeResult {
    if ("refusal" in order) return order.refusal;
    const { desk, world } = this.options.simulation;
    const { body, symbol, closingSide } = order;
    if (body.action === "modify-position" && body.position === 0 && world.venue.account === "netting") {
      return { ...body, position: (symbol && desk.openPositions(symbol)[0]) || 0 };
    }
    const position = body.action === "close" ? desk.position(body.position) : undefined;
    if (position && (position.side === closingSide || position.symbol !== symbol)) {
      return { retcode: RETCODE.INVALID, message: "Invalid request" };
    }
    return body;
  }

  private priced(symbol: SymbolInfo): unknown {
    const { simulation } = this.options;
    const quote = simulation.quote(symbol.name);
    // Profits are rounded to cents, and one point on one lot can be worth less.
    const lots = 1_000_000;
    const profit = simulation.desk.profit(symbol.name, "buy", lots, quote.bid, quote.bid + 10 ** -symbol.digits);
    return { ...symbol, quote, tickValue: (profit ?? 0) / lots };
  }

  private noteOnce(message: string): void {
    if (!this.noted.has(message)) this.options.life.note(message);
    this.noted.add(message);
  }
}

function spanOf({ symbol, fromTimeMs, toTimeMs, count }: PriceQuery): PriceQuery {
  return { symbol, fromTimeMs, toTimeMs, count };
}
