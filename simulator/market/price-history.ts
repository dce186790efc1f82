import type { Quote } from "../../engine/ports/index.ts";
import { FIRST_SUNDAY_MS, MINUTE_MS, monthOf, monthStartMs, WEEK_MS } from "./calendar.ts";
import { EARLIEST_AT, type Feed } from "./feed.ts";
import type { Bar, BarQuery, PriceQuery } from "./price-query.ts";
import type { Extremes } from "./price-source.ts";

/** As a terminal's "max bars in chart" does, this bounds what one call can return. */
const MAX_ROWS = 100_000;

type Period = BarQuery["period"];

/** A bar's extremes up to, not including, `until`. Later reads carry on from there. */
interface Progress extends Extremes {
  readonly start: number;
  readonly end: number;
  until: number;
  ticks: number;
  open: number | undefined;
  finished: Bar | undefined;
}

/** A query in run time. It is read forward only if it gives a start. */
function spanOf(feed: Feed, query: PriceQuery, now: number): { from: number; to: number; count: number } {
  return {
    from: Math.max(EARLIEST_AT, Math.ceil(query.fromTimeMs ?? -Infinity) - feed.originMs),
    to: Math.min(now, Math.floor(query.toTimeMs ?? Infinity) - feed.originMs),
    count: Math.min(query.count ?? MAX_ROWS, MAX_ROWS),
  };
}

export function quoteAt(feed: Feed, at: number, skewMs: number): Quote {
  const { bid, ask } = feed.touchAt(at);
  const timeMs = feed.originMs + feed.tickAt(at) + skewMs;
  return { symbol: feed.spec.name, bid: feed.toPrice(bid), ask: feed.toPrice(ask), timeMs };
}

export function readTicks(feed: Feed, query: PriceQuery, now: number): Quote[] {
  const { from, to, count } = spanOf(feed, query, now);
  const { hours } = feed;
  const ticks: Quote[] = [];
  if (query.fromTimeMs !== undefined) {
    for (let at = feed.tickAfter(from - 1); at <= to && ticks.length < count; ) {
      const open = hours.isOpen(at);
      if (open) ticks.push(quoteAt(feed, at, 0));
      at = feed.tickAfter(open ? at : hours.opensAt(at) - 1);
    }
    return ticks;
  }
  for (let before = to; before >= from && hours.lastOpenAt(before) >= from && ticks.length < count; ) {
    const at = feed.tickAt(before);
    if (hours.isOpen(at)) ticks.push(quoteAt(feed, at, 0));
    before = at - 1;
  }
  return ticks.reverse();
}

/** One symbol's bars of one period, made of its bids. A period in which the market never opened has no bar. */
export class BarSeries {
  private readonly progress = new Map<number, Progress>();
  private forming: Progress | undefined;

  constructor(
    private readonly feed: Feed,
    private readonly period: Period,
    /** Bars that ended before the run, which nothing in it can change, shared with other runs on the same prices. */
    private readonly past: Map<number, Bar>,
  ) {}

  /** Bars are chosen by the time they open. */
  read(query: PriceQuery, now: number): Bar[] {
    const { from, to, count } = spanOf(this.feed, query, now);
    const { forming } = this;
    // What an Expert Advisor asks on every tick.
    if (from === forming?.start && forming.until <= to && now < forming.end && count > 0)
      return [this.advance(forming, now)];
    const { hours } = this.feed;
    const bars: Bar[] = [];
    if (!(from <= to)) return bars;
    const first = this.indexAt(from - 1) + 1;
    const last = this.indexAt(to);
    if (query.fromTimeMs !== undefined) {
      for (let index = first; bars.length < count; index++) {
        const open = hours.opensAt(this.startOf(index));
        if (open > now) break;
        index = this.indexAt(open);
        if (index > last) break;
        bars.push(this.bar(index, now));
      }
      return bars;
    }
    for (let index = last; index >= first && bars.length < count; index--) {
      let bar = this.past.get(index) ?? this.progress.get(index)?.finished;
      if (!bar) {
        const open = hours.lastOpenAt(Math.min(now, this.startOf(index + 1) - 1));
        if (open < this.startOf(first)) break;
        index = this.indexAt(open);
        bar = this.bar(index, now);
      }
      bars.push(bar);
    }
    return bars.reverse();
  }

  private bar(index: number, now: number): Bar {
    const past = this.past.get(index);
    if (past) return past;
    const progress = this.progress.get(index) ?? this.begin(index);
    const bar = progress.finished ?? this.advance(progress, now);
    if (!progress.finished) this.forming = progress;
    else if (progress.end <= 0) this.past.set(index, bar);
    return bar;
  }

  private begin(index: number): Progress {
    const [start, end] = [this.startOf(index), this.startOf(index + 1)];
    const progress = {
      start,
      end,
      low: Infinity,
      high: -Infinity,
      until: start,
      ticks: 0,
      open: undefined,
      finished: undefined,
    };
    this.progress.set(index, progress);
    return progress;
  }

  private advance(progress: Progress, now: number): Bar {
    const { feed } = this;
    const { start, end } = progress;
    let { open } = progress;
    if (open === undefined) {
      const opensAt = feed.hours.opensAt(start);
      open = feed.touchAt(opensAt).bid;
      if (opensAt < now) progress.open = open;
    }
    // The present millisecond is not kept, since a gap may yet change it and the bar would depend on who had looked.
    const until = Math.min(now, end);
    progress.ticks += feed.stretch(progress, progress.until, until - 1);
    progress.until = until;
    const close = feed.touchAt(Math.min(now, end - 1));
    const bar = {
      timeMs: feed.originMs + start,
      open: feed.toPrice(open),
      high: feed.toPrice(Math.max(progress.high, close.bid)),
      low: feed.toPrice(Math.min(progress.low, close.bid)),
      close: feed.toPrice(close.bid),
      tickVolume: Math.max(1, progress.ticks),
      spreadPoints: close.ask - close.bid,
    };
    if (until === end) progress.finished = bar;
    return bar;
  }

  private indexAt(at: number): number {
    const timeMs = this.feed.originMs + at;
    if (this.period === "month") return monthOf(timeMs);
    if (this.period === "week") return Math.floor((timeMs - FIRST_SUNDAY_MS) / WEEK_MS);
    return Math.floor(timeMs / (this.period * MINUTE_MS));
  }

  private startOf(index: number): number {
    if (this.period === "month") return monthStartMs(index) - this.feed.originMs;
    if (this.period === "week") return FIRST_SUNDAY_MS + index * WEEK_MS - this.feed.originMs;
    return index * this.period * MINUTE_MS - this.feed.originMs;
  }
}
