/** How long a run goes on past its `settle`, for a bot that is not finished. */
import type { History } from "../../simulator/history.ts";
import type { Waits } from "./waits.ts";

const HOUR_MS = 3_600_000;

const OVERTIME = {
  /** One-shot timers and sleeps run out, if they are due within this long. */
  waitMs: 48 * HOUR_MS,
  /** A call that has neither returned nor said anything is given this long, and so is a queue. */
  callMs: 2 * HOUR_MS,
  /** A bot whose orders come closer together than this may be working through a queue, which no timer shows. */
  queueMs: 120_000,
  /** What the bot gets to act on a wait that has run out, and how often a call is looked at. */
  stepMs: 60_000,
  /** Timers that may fire meanwhile. A bot that also polls would take minutes of real time to reach tomorrow. */
  timers: 1000,
  timersForCall: 50_000,
} as const;

export interface Unfinished {
  readonly waits: Waits;
  readonly hasSilentCall: boolean;
  /** When the broker last carried out a request to place, change or cancel an order, since the faults ended. */
  readonly orderedAt: number;
}

export function lastOrderedAt(history: History): number {
  const last = history.findLast((event) => event.type === "heal" || (event.type === "execution" && event.result.order));
  return last?.type === "execution" ? last.at : -Infinity;
}

export class Overtime {
  private timers = 0;
  private timersForCall = 0;

  constructor(private readonly fromAt: number) {}

  /** When to look again; undefined if the bot is finished. */
  nextLookAt(now: number, { waits, hasSilentCall, orderedAt }: Unfinished): number | undefined {
    const dueAt = waits.lastDueAt(this.fromAt + OVERTIME.waitMs);
    if (dueAt !== undefined) return dueAt + OVERTIME.stepMs;
    const isBusy = hasSilentCall || now < orderedAt + OVERTIME.queueMs;
    return isBusy && now < this.fromAt + OVERTIME.callMs ? now + OVERTIME.stepMs : undefined;
  }

  /** Counts one timer, and says whether that was one too many. */
  spend(hasSilentCall: boolean): boolean {
    return hasSilentCall ? ++this.timersForCall > OVERTIME.timersForCall : ++this.timers > OVERTIME.timers;
  }
}
