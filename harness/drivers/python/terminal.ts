import {
  type HistoryQuery,
  RETCODE,
  type Side,
  type SymbolInfo,
  type TradeRequest,
  type TradeResult,
} from "../../../engine/ports/index.ts";
import type { PriceQuery, Reads } from "../../../simulator/contract.ts";
import type { View } from "../../../simulator/world.ts";
import { bookOf } from "./book.ts";
import { LAST_ERRORS } from "./failures.ts";
import { packBars, packTicks } from "./price-arrays.ts";
import type { Outcome } from "./protocol.ts";
import { type LinkOptions, type Reply, TerminalLink } from "./terminal-link.ts";

/** What a call costs that never leaves the terminal. */
const LOCAL_CALL_MS = 10;

/** `closingSide` is the side of a deal that names a position. */
type Order = { readonly symbol: string; readonly origin?: string | null } & (
  | { readonly body: TradeRequest; readonly closingSide?: Side }
  | { readonly refusal: TradeResult }
);

interface Calculation {
  readonly symbol: string;
  readonly side: Side;
  readonly volume: number;
  readonly price: number;
}

/** The stand-in package's calls, with their arguments as it sends them once it has checked them. */
export type Call =
  | { readonly name: "initialize" | "shutdown" | "version" | "health" | "account" | "symbols" }
  | { readonly name: "symbol" | "quote" | "book"; readonly symbol: string }
  | { readonly name: "list"; readonly view: View; readonly query: HistoryQuery }
  | ({ readonly name: "bars" } & Reads["bars"][0])
  | ({ readonly name: "ticks" } & PriceQuery)
  | ({ readonly name: "trade" | "check" } & Order)
  | ({ readonly name: "margin" } & Calculation)
  | ({ readonly name: "profit"; readonly closePrice: number } & Calculation);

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
    const { link } = this;
    const { desk, world } = this.options.simulation;
    const local = (outcome: Outcome): void => void this.options.clock.after(LOCAL_CALL_MS, () => done(outcome));
    const reply = <Value>(shape: (value: Value) => unknown = (value) => value): Reply<Value> => ({
      value: (value) => done({ value: shape(value) }),
      error: (error) => done({ error }),
    });

    if (call.name === "initialize") return link.attach(reply());
    if (call.name === "shutdown") return local({ value: link.detach() });
    if (!link.isAttached) {
      this.noteOnce("MetaTrader5 is not connected to the terminal: its calls fail until initialize() succeeds");
      return local({ error: LAST_ERRORS.notConnected });
    }
    if ("symbol" in call && call.symbol && !Object.hasOwn(world.symbols, call.symbol)) {
      this.options.unknownSymbols.add(call.symbol);
      this.noteOnce(`There is no symbol ${call.symbol}: define it under \`symbols\` in the scenario or the config`);
      if (call.name !== "trade" && call.name !== "check") return local({ error: LAST_ERRORS.notFound });
    }

    switch (call.name) {
      case "version":
        return local({ value: true });
      case "health":
        return link.read("health", undefined, reply());
      case "account":
        return link.read(
          "account",
          undefined,
          reply((account) => ({ ...account, stopOutPercent: world.venue.stopOutPercent })),
        );
      case "symbols":
        return link.read(
          "symbols",
          undefined,
          reply((symbols) => symbols.map((symbol) => this.priced(symbol))),
        );
      case "symbol":
        return link.read(
          "symbol",
          { symbol: call.symbol },
          reply((symbol) => this.priced(symbol)),
        );
      case "quote":
        return link.read("quote", { symbol: call.symbol }, reply());
      case "book":
        return link.read(
          "quote",
          { symbol: call.symbol },
          reply((quote) => bookOf(quote, world.symbols[call.symbol])),
        );
      case "list":
        return link.list(call.view, call.query, reply());
      case "bars":
        return link.read("bars", { ...spanOf(call), period: call.period }, reply(packBars));
      case "ticks":
        return link.read("ticks", spanOf(call), reply(packTicks));
      case "margin":
        return local({ value: desk.margin(call.symbol, call.side, call.volume, call.price) });
      case "profit":
        return local({ value: desk.profit(call.symbol, call.side, call.volume, call.price, call.closePrice) });
      case "check": {
        const body = this.complete(call);
        return link.read(
          "account",
          undefined,
          reply((account) => ({ ...account, ...("retcode" in body ? body : desk.check(body)) })),
        );
      }
      case "trade": {
        const body = this.complete(call);
        const requestId = ++this.requests;
        if (!("retcode" in body))
          return link.trade(
            body,
            call.origin ?? undefined,
            reply((result) => ({ ...result, requestId })),
          );
        this.options.life.note(`order_send gave ${body.retcode} (${body.message}) without sending anything`);
        return local({ value: { ...body, requestId } });
      }
    }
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
