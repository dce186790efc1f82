/** How hard a bot works and how long it pauses, in virtual terms, so that nothing decided from them depends on the machine. */
import { certaintyOfCode } from "../../simulator/certainty.ts";
import type { Simulation } from "../../simulator/contract.ts";
import type { HistoryEvent } from "../../simulator/history.ts";
import type { Period } from "../../simulator/terminal/constants.ts";

/** A dozing bot wakes on the clock's whole steps, so that runs which differ by a fault still poll at the same moments. */
const DOZE_STEPS_MS = [250, 500, 1000, 2000, 5000, 10_000, 30_000, 60_000, 300_000];
/** A wait is stretched to no more than this share of the time for which nothing has happened. */
const DOZE_SHARE = 0.25;
/** A bot may count its polls before it tries again, so after the first fault this much work is done at its own pace. */
const AWAKE_WORK = 1200;
const SHORTEST_PAUSE_MS = 200;
const WORK_PER_MARK = 50;

export interface Pause {
  readonly endAt: number;
  readonly ms: number;
}

/** One unit of work is about what a Python call to the terminal costs: a tenth of a millisecond. */
export interface Effort {
  readonly work: number;
  /** The work done by each of many moments, in order. */
  readonly marks: readonly { readonly at: number; readonly work: number }[];
  /** The times between one thread's calls to the terminal, in the order that they ended. */
  readonly pauses: readonly Pause[];
  /** The shortest bar that the bot read. */
  readonly barMs: number | undefined;
}

export class Pace implements Effort {
  work = 0;
  barMs: number | undefined;
  readonly marks: { at: number; work: number }[] = [];
  readonly pauses: Pause[] = [];
  private readonly lastCalls = new Map<number, number>();
  private readonly firedFaults = new Set<number>();
  private eventsSeen = 0;
  private stirredAt = 0;
  private workAtFault: number | undefined;

  constructor(
    private readonly simulation: Simulation,
    private readonly dozeMs: number | undefined,
    private readonly onWork: () => void,
  ) {}

  spend(units: number): void {
    this.work += units;
    if (this.work >= (this.marks.at(-1)?.work ?? 0) + WORK_PER_MARK) {
      this.marks.push({ at: this.simulation.now(), work: this.work });
    }
    this.onWork();
  }

  /** Threads are numbered alike in each life, so the time that a bot is down counts as a pause. */
  called(thread: number): void {
    const endAt = this.simulation.now();
    const ms = endAt - (this.lastCalls.get(thread) ?? endAt);
    if (ms >= SHORTEST_PAUSE_MS) this.pauses.push({ endAt, ms });
    this.lastCalls.set(thread, endAt);
  }

  /** For a driver that knows its bot's pauses. One that only repeats the last, with nothing new since, is left out. */
  paused(ms: number): void {
    const last = this.pauses.at(-1);
    const isRepeat = last !== undefined && ms <= last.ms && last.endAt > this.lastStirredAt();
    if (!isRepeat) this.pauses.push({ endAt: this.simulation.now(), ms });
  }

  get hasCalled(): boolean {
    return this.lastCalls.size > 0;
  }

  readBars(period: Period): void {
    if (typeof period === "number") this.barMs = Math.min(this.barMs ?? Infinity, period * 60_000);
  }

  /**
   * While nothing happens, a bot that polls often learns the same thing again and again. A driver then lets it oversleep
   * to the next multiple of this step on the wall clock. It is 0 just after anything has happened, and where the
   * scenario allows no dozing.
   */
  dozeStepMs(): number {
    const { dozeMs, simulation } = this;
    if (dozeMs === undefined) return 0;
    if (this.firedFaults.size > 0 || simulation.hasSparedFault()) this.workAtFault ??= this.work;
    if (this.work < (this.workAtFault ?? -Infinity) + AWAKE_WORK) return 0;
    const longestMs = (simulation.now() - this.lastStirredAt()) * DOZE_SHARE;
    return longestMs >= dozeMs ? dozeMs : (DOZE_STEPS_MS.findLast((stepMs) => stepMs <= longestMs) ?? 0);
  }

  /** When anything last happened. */
  lastStirredAt(): number {
    const { history } = this.simulation;
    for (; this.eventsSeen < history.length; this.eventsSeen++) {
      const event = history[this.eventsSeen] as HistoryEvent;
      if (this.stirs(event)) this.stirredAt = event.at;
    }
    return this.stirredAt;
  }

  /** A fault that strikes at every other poll is news only the first time, but a list that hides a row always is. */
  private stirs(event: HistoryEvent): boolean {
    if (event.type === "fault") return this.firedFaults.size < this.firedFaults.add(event.index).size;
    if (event.type === "read-reply") return event.page?.hidden !== undefined;
    if (event.type === "reply") return !event.answer.ok || certaintyOfCode(event.answer.value.retcode) === "unknown";
    return event.type === "order" || event.type === "restart" || event.type === "outside" || event.type === "copy";
  }
}

/** The longest pause that ended in that span. */
export function longestPauseMs({ pauses }: Effort, fromAt = 0, toAt = Infinity): number {
  return pauses.reduce((most, { endAt, ms }) => (endAt > fromAt && endAt <= toAt ? Math.max(most, ms) : most), 0);
}

/** The longest pause that was under way at that time. */
export function pauseAround({ pauses }: Effort, at: number): number {
  return pauses.reduce((most, { endAt, ms }) => (endAt - ms <= at && at < endAt ? Math.max(most, ms) : most), 0);
}

export function workBy({ marks }: Effort, at: number): number {
  return marks.findLast((mark) => mark.at <= at)?.work ?? 0;
}
