import type { Band, Extremes, PriceSource } from "./price-source.ts";

export const TICK_MS = 500;
const TICKS_PER_MINUTE = 60_000 / TICK_MS;

/** Knots 2^22 ticks (24 days) apart are drawn independently, so the price wanders but never runs away. */
export const TOP_LEVEL = 22;
export const TOP_SPAN = 2 ** TOP_LEVEL;

/** For a walk whose ticks have deviation 1: how far even noise may displace the middle of 2^level ticks. */
const SWING = Array.from({ length: TOP_LEVEL + 1 }, (_, level) => Math.sqrt(3 * 2 ** level) / 2);
const KNOT_SWING = Math.sqrt(1.5 * TOP_SPAN);

/**
 * Within a span the walk strays from the line between its ends by at most this many of the span's swings: two
 * neighbouring levels together reach 1/2 + 1/√2, and each further pair half of the last.
 */
const REACH = 1 + Math.SQRT2;

const SIGNS = [1, -1];

/** For the high of those ticks, or with `sign` -1 their low. */
interface Quest {
  readonly sign: number;
  readonly first: number;
  readonly last: number;
}

/** The level of the shortest span that holds both ticks. */
function levelHolding(tick: number, other: number): number {
  return 32 - Math.clz32(tick ^ other);
}

export interface WalkOptions {
  readonly key: number;
  readonly startPoints: number;
  readonly spreadPoints: number;
  readonly volatilityPoints: number;
}

/**
 * A random walk built by midpoint displacement from hashed noise. Any tick costs at most 22 hashes, and since each span's
 * reach is bounded, a high, a low or a first crossing is found exactly without visiting the ticks between.
 */
export class SeededWalk implements PriceSource {
  private readonly deviation: number;
  /** By level, the ends of each span that holds `lastTick`. The next tick asked for shares most of them. */
  private readonly lefts = new Float64Array(TOP_LEVEL + 1);
  private readonly rights = new Float64Array(TOP_LEVEL + 1);
  private lastTick = TOP_SPAN;

  constructor(private readonly options: WalkOptions) {
    this.deviation = options.volatilityPoints / Math.sqrt(TICKS_PER_MINUTE);
    this.moveTo(0);
  }

  bidAt(at: number): number {
    this.moveTo(Math.floor(at / TICK_MS));
    return this.bidOf(this.lefts[0] as number);
  }

  spreadAt(): number {
    return this.options.spreadPoints;
  }

  tickAt(at: number): number {
    return Math.floor(at / TICK_MS) * TICK_MS;
  }

  tickAfter(at: number): number {
    return this.tickAt(at) + TICK_MS;
  }

  countTicks(from: number, to: number): number {
    return Math.floor(to / TICK_MS) - Math.ceil(from / TICK_MS) + 1;
  }

  stretch(extremes: Extremes, from: number, to: number): void {
    const first = Math.floor(from / TICK_MS);
    const last = Math.floor(to / TICK_MS);
    // A bot that reads a bar on every tick asks for just the tick that it saw last.
    if (first === last) {
      extremes.low = Math.min(extremes.low, this.bidAt(from));
      extremes.high = Math.max(extremes.high, this.bidAt(from));
      return;
    }
    const search = (sign: number, start: number, level: number, left: number, right: number): void => {
      const best = this.peak(
        { sign, first, last },
        start,
        level,
        left,
        right,
        sign > 0 ? extremes.high : -extremes.low,
      );
      if (sign > 0) extremes.high = best;
      else extremes.low = -best;
    };
    const level = levelHolding(first, last);
    if (level <= TOP_LEVEL) this.moveTo(first);
    for (const sign of SIGNS) {
      if (level <= TOP_LEVEL) {
        search(sign, (first >> level) << level, level, this.lefts[level] as number, this.rights[level] as number);
        continue;
      }
      for (let knot = Math.floor(first / TOP_SPAN); knot * TOP_SPAN <= last; knot++) {
        search(sign, knot * TOP_SPAN, TOP_LEVEL, this.knot(knot), this.knot(knot + 1));
      }
    }
  }

  /** The greatest bid times `sign` in one span, or `best`. The likelier half comes first, and mostly rules out the other. */
  private peak(quest: Quest, start: number, level: number, left: number, right: number, best: number): number {
    const { sign, first, last } = quest;
    if (start > last || start + (1 << level) <= first) return best;
    let most = start >= first ? Math.max(best, sign * this.bidOf(left)) : best;
    const isLeftNearer = sign * left >= sign * right;
    const furthest = (isLeftNearer ? left : right) + sign * REACH * (SWING[level] as number);
    if (level === 0 || sign * this.bidOf(furthest) <= most) return most;
    const half = start + (1 << (level - 1));
    const middle = this.middle(half, level, left, right);
    if (isLeftNearer) most = this.peak(quest, start, level - 1, left, middle, most);
    most = this.peak(quest, half, level - 1, middle, right, most);
    return isLeftNearer ? most : this.peak(quest, start, level - 1, left, middle, most);
  }

  nextExit(at: number, band: Band, minSpread: number): number {
    const spread = Math.max(minSpread, this.options.spreadPoints);
    const low = Math.max(band.bidLow, band.askLow - spread) + 1;
    const high = Math.min(band.bidHigh, band.askHigh - spread) - 1;
    if (this.staysWithin(TOP_LEVEL, -KNOT_SWING, KNOT_SWING, low, high)) return Infinity;
    const first = Math.floor(at / TICK_MS) + 1;
    const knot = Math.floor(first / TOP_SPAN);
    // Most runs last minutes, so look only a few times as far ahead as this one has come.
    const horizon = Math.min(8 * first + 512, (knot + 1) * TOP_SPAN);
    const search = (start: number, level: number, left: number, right: number): number | undefined => {
      if (start >= horizon || start + (1 << level) <= first) return undefined;
      if (level === 0) return this.bidOf(left) < low || this.bidOf(left) > high ? start : undefined;
      if (this.staysWithin(level, left, right, low, high)) return undefined;
      const half = start + (1 << (level - 1));
      const middle = this.middle(half, level, left, right);
      return search(start, level - 1, left, middle) ?? search(half, level - 1, middle, right);
    };
    return (search(knot * TOP_SPAN, TOP_LEVEL, this.knot(knot), this.knot(knot + 1)) ?? horizon) * TICK_MS;
  }

  /** The lowest and highest bid that a span with those ends can hold. */
  reach(level: number, left: number, right: number): [low: number, high: number] {
    const reach = REACH * (SWING[level] as number);
    return [this.bidOf(Math.min(left, right) - reach), this.bidOf(Math.max(left, right) + reach)];
  }

  /** As `reach` would say, without its array: every bar and every stop passes through here. */
  private staysWithin(level: number, left: number, right: number, low: number, high: number): boolean {
    const reach = REACH * (SWING[level] as number);
    return this.bidOf(Math.min(left, right) - reach) >= low && this.bidOf(Math.max(left, right) + reach) <= high;
  }

  private moveTo(tick: number): void {
    const { lefts, rights } = this;
    let level = levelHolding(tick, this.lastTick);
    if (level > TOP_LEVEL) {
      level = TOP_LEVEL;
      lefts[level] = this.knot(tick >> level);
      rights[level] = this.knot((tick >> level) + 1);
    }
    for (; level > 0; level--) {
      const left = lefts[level] as number;
      const right = rights[level] as number;
      const half = ((tick >> level) << level) + (1 << (level - 1));
      const middle = this.middle(half, level, left, right);
      lefts[level - 1] = tick < half ? left : middle;
      rights[level - 1] = tick < half ? middle : right;
    }
    this.lastTick = tick;
  }

  knot(index: number): number {
    return index === 0 ? 0 : KNOT_SWING * this.noise(index * TOP_SPAN);
  }

  middle(tick: number, level: number, left: number, right: number): number {
    return (left + right) / 2 + (SWING[level] as number) * this.noise(tick);
  }

  /** Even in [-1, 1). */
  private noise(tick: number): number {
    let hash = Math.imul(tick ^ (tick >>> 15), 0x9e3779b1) ^ this.options.key;
    hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
    return (hash ^ (hash >>> 16)) / 0x80000000;
  }

  bidOf(value: number): number {
    return this.options.startPoints + Math.round(value * this.deviation);
  }
}
