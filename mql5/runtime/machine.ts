import type { CallSite } from "../../simulator/terminal/contract.ts";
import { errorCode } from "./constants/error-codes.ts";
import type { Handles } from "./indicators/handles.ts";
import type { Host } from "./instance.ts";
import type { Program } from "./program.ts";
import type { EventQueue } from "./state/event-queue.ts";
import { OpenFiles } from "./state/open-files.ts";
import { Selection } from "./state/selection.ts";
import type { PropertyValue } from "./state/storage.ts";
import type { TerminalView } from "./state/terminal-view.ts";
import type { TerminalWatch } from "./state/terminal-watch.ts";
import type { ChartChoice, Surroundings } from "./surroundings.ts";
import type { Thread } from "./thread.ts";
import type { MqlArray } from "./values/array.ts";
import type { Scalar } from "./values/scalars.ts";
import { Traced } from "./values/stops.ts";

/** What an Expert Advisor shares with the custom indicators that it loads. */
export interface Workspace {
  readonly surroundings: Surroundings;
  readonly thread: Thread;
  readonly view: TerminalView;
  readonly handles: Handles;
  readonly events: EventQueue;
  readonly watch: TerminalWatch;
}

/** The state of one loaded program, outside its own variables. Every built-in function is given it. */
export class Machine implements Host {
  readonly surroundings: Surroundings;
  readonly thread: Thread;
  readonly view: TerminalView;
  readonly selection = new Selection();
  readonly files: OpenFiles;
  readonly loadedAt: number;
  digits = 0;
  point = 0;
  /** For a custom indicator: its buffers, and how far each plot is shifted. */
  readonly buffers: MqlArray<number>[] = [];
  readonly plotShifts: number[] = [];
  readonly chartProperties = new Map<number, PropertyValue>();
  lastError = 0;
  randomSeed = 1;
  /** The `REASON_` for which `OnDeinit` was last called. */
  deinitReason = 0;
  private readonly pointerNumbers = new WeakMap<object, number>();
  private pointerCount = 0;

  constructor(
    readonly program: Program,
    readonly workspace: Workspace,
    public chart: ChartChoice,
    private readonly inputs: ReadonlyMap<string, Scalar>,
  ) {
    this.surroundings = workspace.surroundings;
    this.thread = workspace.thread;
    this.view = workspace.view;
    this.files = new OpenFiles(this.surroundings.storage);
    this.loadedAt = this.surroundings.now();
    this.attachTo(chart);
  }

  attachTo(chart: ChartChoice): void {
    const symbol = this.view.symbol(chart.symbol);
    this.chart = chart;
    this.digits = symbol?.digits ?? 0;
    this.point = symbol?.point ?? 0;
  }

  /** Sets the last error, by its name without `ERR_`, and gives what the failed call returns. */
  fail<Result>(error: string, result: Result): Result {
    this.lastError = errorCode(error);
    return result;
  }

  /** NULL and the empty string mean the chart's symbol. */
  symbolOr(name: string): string {
    return name || this.chart.symbol;
  }

  timeframeOr(timeframe: number): number {
    return timeframe || this.chart.timeframe;
  }

  /** The lines of the program that are running now, innermost first. */
  callSite(): CallSite {
    return this.program.trace(new Traced());
  }

  refuel(): number {
    return this.thread.refuel();
  }

  /** A custom indicator numbers its branches afresh, and has no part in trading. */
  reach(branch: number): 1 {
    if (this.program.kind !== "indicator") this.surroundings.reach?.(branch);
    return 1;
  }

  input(name: string, fallback: Scalar): Scalar {
    return this.inputs.get(name) ?? fallback;
  }

  numberOf(pointer: object | null): number {
    if (pointer === null) return 0;
    if (!this.pointerNumbers.has(pointer)) this.pointerNumbers.set(pointer, ++this.pointerCount);
    return this.pointerNumbers.get(pointer) ?? 0;
  }
}
