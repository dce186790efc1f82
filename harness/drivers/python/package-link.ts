import { BUILD, COMPANY } from "../../../simulator/terminal/records.ts";
import type { Incarnation } from "../../run/incarnation.ts";
import type { Pace } from "../../run/pace.ts";
import type { Call } from "./calls.ts";
import { LAST_ERRORS, readError } from "./last-errors.ts";
import type { Logins } from "./logins.ts";
import { packBars, packTicks } from "./price-arrays.ts";
import type { Outcome } from "./protocol.ts";

/** In units of work. Each bar or tick is counted, since the bot goes on to compute with it. */
const WORK = { call: 1, row: 0.1, priceRow: 0.02 };

export interface LinkOptions {
  readonly logins: Logins;
  readonly incarnation: Incarnation;
  readonly pace: Pace;
  /** `isCutOff`: the terminal has restarted, its calls have failed, and it has not initialized again. */
  readonly seen: { isCutOff?: boolean };
  readonly relativize: (text: string) => string;
}

function found(value: unknown): Outcome {
  return value === undefined ? { error: LAST_ERRORS.notFound } : { value };
}

/** The package's link to the terminal, for one life of a bot. `initialize()` makes it, and a restart breaks it. */
export class PackageLink {
  /** How many times the present account's terminal had restarted when `initialize()` or `login()` last succeeded. */
  private attachedAfter: number | undefined;
  private hasWarned = false;

  constructor(private readonly options: LinkOptions) {}

  /** Only a send takes time. Every other call is answered before this returns. */
  call(call: Call, done: (outcome: Outcome) => void): void {
    const { logins, pace, relativize } = this.options;
    // A script that only logs in has not looked at anything, and would find nothing new if it were run again.
    if (!["initialize", "login", "shutdown", "status"].includes(call.name)) pace.called(call.thread);
    pace.spend(WORK.call);
    if (call.name === "initialize") logins.switchTo(call.path ?? undefined, call.login ?? undefined);
    const { terminal } = logins;
    if (call.name === "initialize" || call.name === "shutdown") done(this.attach(call.name === "initialize"));
    else if (this.attachedAfter !== terminal.status().restarts) done(this.refuse(call));
    else if (call.name === "login") done(this.logIn(call.login ?? undefined));
    else if (call.name !== "send") done(this.read(call));
    else {
      const caller = { calledFrom: call.calledFrom.map(relativize), origin: call.origin ?? undefined };
      terminal.send(withNaN(call.request), caller, (value) =>
        done(value ? { value } : { error: LAST_ERRORS.receiveFailed }),
      );
    }
  }

  private attach(isWanted: boolean): Outcome {
    const { terminal } = this.options.logins;
    const { restarts, isRestarting } = terminal.status();
    if (isWanted && isRestarting) return { error: LAST_ERRORS.initializeFailed };
    if (isWanted) this.options.seen.isCutOff = false;
    this.attachedAfter = isWanted ? restarts : undefined;
    return { value: true };
  }

  private logIn(login: number | undefined): Outcome {
    this.options.logins.switchTo(undefined, login);
    return this.attach(true);
  }

  private refuse(call: Call): Outcome {
    const { logins, relativize, seen } = this.options;
    const { terminal } = logins;
    if (this.attachedAfter !== undefined) seen.isCutOff = true;
    if (call.name === "list") {
      terminal.list(
        call.view,
        { symbol: call.symbol },
        { calledFrom: call.calledFrom.map(relativize), isCutOff: true },
      );
    }
    if (!this.hasWarned) {
      this.options.incarnation.note(
        "MetaTrader5 is not connected to the terminal: its calls fail until initialize() succeeds",
      );
    }
    this.hasWarned = true;
    return { error: LAST_ERRORS.notConnected };
  }

  private read(call: Call): Outcome {
    const { logins, pace, relativize } = this.options;
    const { terminal, login } = logins;
    switch (call.name) {
      case "account":
        return { value: login ? { ...terminal.account(), login } : terminal.account() };
      case "symbols": {
        const names = terminal.symbolNames();
        pace.spend(names.length * WORK.call);
        return { value: names.map((name) => terminal.symbol(name)) };
      }
      case "symbol":
        return found(terminal.symbol(call.symbol));
      case "select":
        return found(terminal.select(call.symbol, call.isSelected) || undefined);
      case "tick":
        return found(terminal.tick(call.symbol));
      case "book":
        return found(terminal.book(call.symbol));
      case "list": {
        const { view, symbol, fromTimeMs, toTimeMs, order, positionId } = call;
        const caller = { calledFrom: call.calledFrom.map(relativize) };
        const { rows, failure, delayMs } = terminal.list(
          view,
          { symbol, fromTimeMs, toTimeMs, order, positionId },
          caller,
        );
        pace.spend(rows.length * WORK.row);
        return failure ? { error: readError(failure), delayMs } : { value: rows, delayMs };
      }
      case "bars":
        pace.readBars(call.period);
        return this.prices(terminal.bars(call.symbol, call.period, call), packBars);
      case "ticks":
        return this.prices(terminal.ticks(call.symbol, call), packTicks);
      case "margin":
        return found(terminal.margin(call));
      case "profit":
        return found(terminal.profit(call));
      case "check":
        return { value: terminal.check(withNaN(call.request)) };
      default:
        return { value: { connected: terminal.status().connected, build: BUILD, company: COMPANY } };
    }
  }

  private prices<Row>(rows: readonly Row[] | undefined, pack: (rows: readonly Row[]) => string): Outcome {
    this.options.pace.spend((rows?.length ?? 0) * WORK.priceRow);
    return found(rows && pack(rows));
  }
}

/** JSON has no NaN, so the package sends null for it. */
function withNaN<Fields extends object>(request: Fields): Fields {
  return Object.fromEntries(Object.entries(request).map(([name, value]) => [name, value ?? Number.NaN])) as Fields;
}
