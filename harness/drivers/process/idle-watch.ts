import { toUnits } from "../../../engine/ports/index.ts";
import type { Cell } from "../../../scenarios/cell.ts";
import { KIND_BY_NAME } from "../../../simulator/faults/catalogue.ts";
import type { Fault } from "../../../simulator/faults/fault.ts";
import type { History, HistoryEvent } from "../../../simulator/history.ts";

export const DEFAULT_IDLE_MS = 10_000;

/** Reads and output are not among these: a bot may poll and log for ever. */
const STIRRING: ReadonlySet<HistoryEvent["type"]> = new Set([
  ...(["signal", "return", "claim", "exception", "crash", "restart"] as const),
  ...(["request", "reply", "execution", "order", "deal", "position"] as const),
]);

export function stirs({ type }: HistoryEvent): boolean {
  return STIRRING.has(type);
}

/** How long after a fault fires its effects can still arrive: its window, and each delay or lag that it has. */
function reachMs({ kind, aim, parameters }: Fault): number {
  const description = KIND_BY_NAME.get(kind);
  const durations = Object.entries(description?.parameters ?? {}).filter(([, { type }]) => type === "duration");
  const delayMs = durations.reduce((sum, [name, { default: usual = 0 }]) => sum + Number(parameters[name] ?? usual), 0);
  return (aim.forMs ?? description?.defaultForMs ?? 0) + delayMs;
}

/** The end of the last signal or fault window that the scenario gives a time for. */
export function lastPlannedMs({ signals, world }: Cell): number {
  const windows = world.faults.map((fault) => (fault.aim.atMs === undefined ? 0 : fault.aim.atMs + reachMs(fault)));
  return Math.max(signals.at(-1)?.atMs ?? 0, ...windows);
}

/** Follows a history as it grows, to tell from when the run has had nothing left to wait for. */
export class IdleWatch {
  private read = 0;
  private busyUntilMs: number;
  private calls = 0;
  private isDown = false;
  private readonly undecided: Set<string>;
  private readonly fired = new Set<number>();
  private readonly netUnits = new Map<string, number>();

  constructor(
    private readonly cell: Cell,
    private readonly history: History,
    /** For a service, whose answer is its last word, unless its sender tries again this much later. */
    private readonly resendAfterMs?: number,
  ) {
    this.busyUntilMs = lastPlannedMs(cell);
    this.undecided = new Set(cell.signals.map(({ id }) => id));
  }

  /** Infinite while a signal lacks a final claim or a call is out, and for a bot that has no signals to finish. */
  idleFromMs(): number {
    for (; this.read < this.history.length; this.read++) this.take(this.history[this.read] as HistoryEvent);
    const isAtWork = this.cell.signals.length === 0 || this.undecided.size > 0 || this.calls > 0 || this.isDown;
    return isAtWork ? Infinity : this.busyUntilMs;
  }

  /** Whether these net lots by symbol are the broker's, as of the last `idleFromMs`. */
  agreesWith(belief: Readonly<Record<string, number>>): boolean {
    const believed = new Map(Object.entries(belief));
    return [...believed.keys(), ...this.netUnits.keys()].every(
      (symbol) => toUnits(believed.get(symbol) ?? 0) === (this.netUnits.get(symbol) ?? 0),
    );
  }

  private take(event: HistoryEvent): void {
    if (stirs(event)) this.busyUntilMs = Math.max(this.busyUntilMs, event.at);
    if (event.type === "signal") this.calls++;
    else if (event.type === "return" || event.type === "exception") {
      this.calls--;
      if (this.resendAfterMs === undefined) return;
      this.undecided.delete(event.signal ?? "");
      if (event.type === "exception") this.busyUntilMs = Math.max(this.busyUntilMs, event.at + this.resendAfterMs);
    } else if (event.type === "crash" || event.type === "restart") {
      this.calls = 0;
      this.isDown = event.type === "crash";
    } else if (event.type === "claim") {
      if (event.claim.status === "working" || event.claim.status === "unknown") this.undecided.add(event.signal);
      else this.undecided.delete(event.signal);
    } else if (event.type === "deal") {
      const { symbol, side, volume } = event.deal;
      this.netUnits.set(symbol, (this.netUnits.get(symbol) ?? 0) + toUnits(side === "buy" ? volume : -volume));
    } else if (event.type === "fault") this.takeFault(event.index, event.at);
  }

  /** A fault on reads fires at every poll, so only its first firing counts. */
  private takeFault(index: number, at: number): void {
    const fault = this.cell.world.faults[index] as Fault;
    if (KIND_BY_NAME.get(fault.kind)?.family === "reads" && this.fired.has(index)) return;
    this.fired.add(index);
    this.busyUntilMs = Math.max(this.busyUntilMs, at + reachMs(fault));
  }
}
