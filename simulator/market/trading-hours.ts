import type { SymbolSpec } from "../world.ts";
import { MINUTE_MS, sinceMondayMs, WEEK_MS } from "./calendar.ts";

interface Closure {
  readonly from: number;
  until: number;
}

/** When a symbol trades, in run time: its weekly sessions, less any closures. */
export class TradingHours {
  private readonly closures: Closure[] = [];
  /** The open span that was last asked about. Every tick asks several times. */
  private openFrom = 0;
  private openUntil = 0;

  /** `originMs` is the broker's time at the start of the run. */
  constructor(
    private readonly sessions: SymbolSpec["sessions"],
    private readonly originMs: number,
  ) {}

  close(from: number, until: number): void {
    this.closures.push({ from, until });
    this.openUntil = this.openFrom;
  }

  endClosures(at: number): void {
    for (const closure of this.closures) closure.until = Math.min(closure.until, at);
    this.openUntil = this.openFrom;
  }

  reopenings(): number[] {
    return this.closures.map(({ until }) => until);
  }

  isOpen(at: number): boolean {
    return this.closesAt(at) > at;
  }

  /** The first open moment from `at` on; infinite if there is none. */
  opensAt(at: number): number {
    if (at === Infinity || this.isOpen(at)) return at;
    const open = at + this.toSession(at, 1);
    const closure = this.closureAt(open);
    if (!closure) return open;
    return closure.until === Infinity ? Infinity : this.opensAt(closure.until);
  }

  /** The last open moment up to `at`; minus infinity if there is none. */
  lastOpenAt(at: number): number {
    if (this.isOpen(at)) return at;
    const open = at - this.toSession(at, -1);
    const closure = this.closureAt(open);
    return closure ? this.lastOpenAt(closure.from - 1) : open;
  }

  /** The end of the open span that holds `at`, where another may begin; `at` itself if the market is closed. */
  closesAt(at: number): number {
    if (this.openFrom <= at && at < this.openUntil) return this.openUntil;
    let end = Infinity;
    if (this.sessions) {
      const inWeek = sinceMondayMs(this.originMs + at);
      end = at;
      for (const [from, to] of this.sessions) {
        if (from * MINUTE_MS <= inWeek) end = Math.max(end, at + to * MINUTE_MS - inWeek);
      }
    }
    for (const { from, until } of this.closures) {
      if (until > at && until > from) end = Math.min(end, Math.max(from, at));
    }
    if (end > at) [this.openFrom, this.openUntil] = [at, end];
    return end;
  }

  private closureAt(at: number): Closure | undefined {
    return this.closures.find(({ from, until }) => from <= at && at < until);
  }

  /** How far the nearest moment of a session lies, ahead or behind. */
  private toSession(at: number, direction: 1 | -1): number {
    if (!this.sessions) return 0;
    const inWeek = sinceMondayMs(this.originMs + at);
    let nearest = Infinity;
    for (const [fromMinute, toMinute] of this.sessions) {
      const first = fromMinute * MINUTE_MS;
      const last = toMinute * MINUTE_MS - 1;
      if (first > last) continue;
      if (first <= inWeek && inWeek <= last) return 0;
      nearest = Math.min(nearest, ((direction === 1 ? first - inWeek : inWeek - last) + WEEK_MS) % WEEK_MS);
    }
    return nearest;
  }
}
