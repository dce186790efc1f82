/** The life of an Expert Advisor or a script in one terminal: loading, events, restarts and unloading. */
import { TRADE_TRANSACTION } from "../../simulator/terminal/constants.ts";
import type { Transaction } from "../../simulator/terminal/transactions.ts";
import { transactionArguments } from "./builtins/requests.ts";
import { REASON } from "./constants/plain-constants.ts";
import { Handles } from "./indicators/handles.ts";
import type { Instance } from "./instance.ts";
import { Machine } from "./machine.ts";
import type { Program } from "./program.ts";
import { type Event, EventQueue } from "./state/event-queue.ts";
import { TerminalView } from "./state/terminal-view.ts";
import { TerminalWatch } from "./state/terminal-watch.ts";
import type { ChartChoice, Surroundings } from "./surroundings.ts";
import { Terminated, type Thread } from "./thread.ts";
import type { Scalar } from "./values/scalars.ts";
import { CriticalError } from "./values/stops.ts";

const TRADE: Event = { kind: "trade" };

export interface Setup {
  readonly program: Program;
  readonly chart: ChartChoice;
  readonly inputs: ReadonlyMap<string, Scalar>;
}

export type Ending =
  | { readonly kind: "finished" | "removed" }
  | { readonly kind: "terminal-closed" }
  | { readonly kind: "init-failed"; readonly code: number };

/** A program from when it is loaded until it is unloaded. */
export class Expert {
  private readonly events = new EventQueue();
  private readonly handles = new Handles();
  private readonly watch: TerminalWatch;
  private readonly machine: Machine;
  private readonly instance: Instance;

  constructor(
    private readonly setup: Setup,
    private readonly surroundings: Surroundings,
    private readonly thread: Thread,
  ) {
    const { events, handles } = this;
    const view = new TerminalView(surroundings, thread);
    const watch = new TerminalWatch(surroundings, thread, events, () => this.machine.chart.symbol);
    this.watch = watch;
    this.machine = new Machine(
      setup.program,
      { surroundings, thread, view, handles, events, watch },
      setup.chart,
      setup.inputs,
    );
    this.instance = setup.program.acquire();
  }

  run(): Ending {
    try {
      this.watch.start();
      this.instance.load(this.machine);
      const ending = this.initialize() ?? this.serve();
      this.deinitialize(ending.kind === "init-failed" ? REASON.INITFAILED : (this.events.stopReason ?? REASON.PROGRAM));
      this.instance.unload();
      this.machine.files.closeAll(Math.floor(this.surroundings.wallMs() / 1000));
      return ending;
    } catch (error) {
      if (error instanceof Terminated) return { kind: "terminal-closed" };
      // The terminal was unloading it anyway, and loads it again when it starts.
      if (!(error instanceof CriticalError && this.watch.isClosing())) throw error;
      this.surroundings.print(`${error.message}, at ${this.setup.program.trace(error)[0]}`);
      return { kind: "terminal-closed" };
    } finally {
      this.watch.stop();
      this.events.timer?.cancel();
      this.handles.closeAll();
      this.setup.program.release(this.instance);
    }
  }

  hear(transaction: Transaction): void {
    const { OnTradeTransaction, OnTrade } = this.instance.handlers;
    if (OnTradeTransaction) this.events.post({ kind: "transaction", transaction });
    if (OnTrade && transaction.type !== TRADE_TRANSACTION.REQUEST) this.events.post(TRADE);
  }

  private initialize(): Ending | undefined {
    const code = Number(this.surroundings.pace.startUp(() => this.instance.handlers.OnInit?.()) ?? 0);
    // Events from before the end of OnInit are discarded.
    this.events.clear();
    return code === 0 ? undefined : { kind: "init-failed", code };
  }

  private deinitialize(reason: number): void {
    this.machine.deinitReason = reason;
    this.instance.handlers.OnDeinit?.(reason);
  }

  private serve(): Ending {
    const { events } = this;
    if (this.setup.program.kind === "script") {
      this.instance.handlers.OnStart?.();
      return { kind: "finished" };
    }
    const hasWork = () => !events.isEmpty || events.isReinitializing || events.stopReason !== undefined;
    const handle = (event: Event) => this.handle(event);
    for (;;) {
      this.thread.waitUntil(hasWork);
      if (events.stopReason !== undefined)
        return { kind: events.stopReason === REASON.CLOSE ? "terminal-closed" : "removed" };
      const ending = events.isReinitializing ? this.reinitialize() : events.serveNext(handle);
      if (ending) return ending;
    }
  }

  /** As after a change of timeframe: globals and statics keep their values. */
  private reinitialize(): Ending | undefined {
    this.deinitialize(REASON.CHARTCHANGE);
    this.events.isReinitializing = false;
    this.events.timer?.cancel();
    this.machine.attachTo(this.events.nextChart ?? this.machine.chart);
    return this.initialize();
  }

  private handle(event: Event): void {
    const { handlers } = this.instance;
    if (event.kind === "tick") handlers.OnTick?.();
    else if (event.kind === "timer") handlers.OnTimer?.();
    else if (event.kind === "trade") handlers.OnTrade?.();
    else if (event.kind === "transaction")
      handlers.OnTradeTransaction?.(...transactionArguments(this.machine, event.transaction));
    else if (event.kind === "book") handlers.OnBookEvent?.({ value: event.symbol });
    else if (event.kind === "chart") {
      handlers.OnChartEvent?.(event.id, { value: event.integer }, { value: event.real }, { value: event.text });
    }
  }
}
