import {
  type Answer,
  type Clock,
  type HistoryQuery,
  RETCODE,
  type TradeRequest,
  type TradeResult,
} from "../../../engine/ports/index.ts";
import type { Connection, Reads, Simulation } from "../../../simulator/contract.ts";
import type { HistoryEvent } from "../../../simulator/history.ts";
import type { View } from "../../../simulator/world.ts";
import type { Incarnation } from "../../run/incarnation.ts";
import { LAST_ERRORS, NO_RESULT, readError, tradeAsTold } from "./failures.ts";
import type { LastError } from "./protocol.ts";
import type { ToldHistory } from "./told-history.ts";

/** How long the terminal waits in silence. After that a trade gives 10012, and a read None. */
export const TERMINAL_TIMEOUT_MS = 10_000;

const OUTCOME_POLL_MS = 10;
const TIMED_OUT = { ok: false, failure: { kind: "timeout" } } as const;

/** What becomes of a call: a value, or None with the cause in `last_error()`. */
export interface Reply<Value> {
  value(value: Value): void;
  error(error: LastError): void;
}

export interface Row {
  readonly ticket: number;
  readonly symbol: string;
}

export interface LinkOptions {
  readonly incarnation: Incarnation;
  readonly simulation: Simulation;
  readonly clock: Clock;
  readonly told: ToldHistory;
  /** From then on nothing keeps an outcome from the bot, be it a restart or the terminal's impatience. */
  readonly truthfulFromMs: number;
}

/** The terminal's side of the link. Every call ends, a list comes whole, and a restart cuts the package off. */
export class TerminalLink {
  private readonly connection: Connection;
  private readonly simulation: Simulation;
  private readonly told: ToldHistory;
  /** How many times the terminal had restarted when `initialize()` last succeeded. */
  private attachedAfter: number | undefined;

  constructor(private readonly options: LinkOptions) {
    this.connection = options.incarnation.connection;
    this.simulation = options.simulation;
    this.told = options.told;
  }

  /** `cut-off`: it was attached, and the terminal has restarted since. */
  get state(): "attached" | "detached" | "cut-off" {
    if (this.attachedAfter === undefined) return "detached";
    return this.isTruthful || this.attachedAfter === this.simulation.terminal().restarts ? "attached" : "cut-off";
  }

  private get isTruthful(): boolean {
    return this.simulation.now() >= this.options.truthfulFromMs;
  }

  attach(reply: Reply<true>): void {
    const error = (): void => reply.error(LAST_ERRORS.initializeFailed);
    this.read("health", undefined, {
      error,
      value: () => {
        const { restarts, isRestarting } = this.simulation.terminal();
        if (isRestarting && !this.isTruthful) error();
        else {
          this.attachedAfter = restarts;
          reply.value(true);
        }
      },
    });
  }

  detach(): void {
    this.attachedAfter = undefined;
  }

  trade(body: TradeRequest, origin: string | undefined, reply: Reply<TradeResult>): void {
    const { restarts } = this.simulation.terminal();
    this.exchange<TradeResult>(
      (onAnswer) => this.connection.trade({ body, origin }, onAnswer),
      (answer, request) => {
        const isCutOff = !this.isTruthful && this.simulation.terminal().restarts !== restarts;
        const shown = isCutOff ? NO_RESULT : tradeAsTold(answer);
        if (answer === TIMED_OUT || isCutOff) {
          this.told.overruleTrade(this.simulation.history, this.simulation.now(), request, shown);
        }
        if (!shown.ok) reply.error(LAST_ERRORS.receiveFailed);
        else if (this.isTruthful) this.awaitOutcome(shown.value, reply);
        else reply.value(shown.value);
      },
    );
  }

  read<Name extends keyof Reads>(name: Name, query: Reads[Name][0], reply: Reply<Reads[Name][1]>): void {
    this.exchange<Reads[Name][1]>(
      (onAnswer) => this.connection.read(name, query, onAnswer),
      (answer, request) => {
        if (answer === TIMED_OUT) this.told.overruleRead(this.simulation.history, this.simulation.now(), request);
        if (answer.ok) reply.value(answer.value);
        else reply.error(readError(answer.failure));
      },
    );
  }

  /** All pages of a list. A row that moves to the next page between two reads is given once. */
  list(view: View, query: HistoryQuery, reply: Reply<readonly Row[]>): void {
    const rows = new Map<number, Row>();
    const readFrom = (offset: number): void =>
      this.read(view, offset === 0 ? query : { ...query, offset }, {
        error: reply.error,
        value: (page) => {
          for (const row of page) rows.set(row.ticket, row);
          // Asking for an empty last page would make one call two requests, and a fault's `nth` would miss its aim.
          const shown = this.simulation.history.at(-1);
          const total = shown?.type === "read-reply" ? shown.page?.total : undefined;
          const isLast = page.length === 0 || offset + page.length >= (total ?? Infinity);
          if (isLast) reply.value([...rows.values()]);
          else readFrom(offset + page.length);
        },
      });
    readFrom(0);
  }

  /** 10008 says only that an outcome is to come. The whole truth is that outcome, so the answer waits for it. */
  private awaitOutcome(result: TradeResult, reply: Reply<TradeResult>): void {
    const order = result.retcode === RETCODE.PLACED ? this.simulation.brokerTruth.order(result.order ?? 0) : undefined;
    if (order?.state === "started") this.options.clock.after(OUTCOME_POLL_MS, () => this.awaitOutcome(result, reply));
    else if (order?.state === "filled") reply.value({ ...result, retcode: RETCODE.DONE, volume: order.volume });
    else reply.value(result);
  }

  private exchange<Value>(
    send: (onAnswer: (answer: Answer<Value>) => void) => void,
    onAnswer: (answer: Answer<Value>, request: number) => void,
  ): void {
    const { history } = this.simulation;
    let request = 0;
    let isOver = false;
    const end = (answer: Answer<Value>): void => {
      if (isOver || !this.connection.open) return;
      isOver = true;
      timer.cancel();
      onAnswer(answer, request);
    };
    const from = history.length;
    const { isTruthful } = this;
    send(end);
    const timer = this.options.clock.after(TERMINAL_TIMEOUT_MS, () => {
      const isHeldUp = (event: HistoryEvent): boolean =>
        event.type === "fault" && event.request === request && event.kind === "late-execution";
      if (!isTruthful || !history.slice(from).some(isHeldUp)) end(TIMED_OUT);
    });
    for (let index = from; index < history.length && request === 0; index++) {
      const event = history[index];
      if (event?.type === "request" || event?.type === "read") request = event.request;
    }
  }
}
