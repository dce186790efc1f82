import type { Band, Extremes, PriceSource } from "./price-source.ts";
import { type SeededWalk, TICK_MS, TOP_LEVEL, TOP_SPAN } from "./seeded-walk.ts";

/** A dollar pair's walk, and how its bid in points gives the worth of its other currency in dollars. */
export interface CrossLeg {
  readonly walk: SeededWalk;
  readonly inDollars: (points: number) => number;
}

/** A span of 2^level ticks, with each leg's walk at both ends. */
interface Span {
  readonly start: number;
  readonly level: number;
  readonly base: readonly [left: number, right: number];
  readonly profit: readonly [left: number, right: number];
}

/**
 * The price of one currency in another, which at every tick is the ratio of their dollar prices. It halves both walks'
 * spans together, and so finds a high, a low or a crossing without visiting the ticks between, as they do.
 */
export class CrossWalk implements PriceSource {
  constructor(
    private readonly base: CrossLeg,
    private readonly profit: CrossLeg,
    private readonly terms: { readonly pointsPerUnit: number; readonly spreadPoints: number },
  ) {}

  bidAt(at: number): number {
    return this.ratio(this.base.walk.bidAt(at), this.profit.walk.bidAt(at));
  }

  spreadAt(): number {
    return this.terms.spreadPoints;
  }

  tickAt(at: number): number {
    return this.base.walk.tickAt(at);
  }

  tickAfter(at: number): number {
    return this.base.walk.tickAfter(at);
  }

  countTicks(from: number, to: number): number {
    return this.base.walk.countTicks(from, to);
  }

  stretch(extremes: Extremes, from: number, to: number): void {
    const [first, last] = [Math.floor(from / TICK_MS), Math.floor(to / TICK_MS)];
    /** The greatest bid times `sign` in a span, or `best`. The likelier half comes first, and mostly rules out the other. */
    const peak = (sign: number, span: Span, best: number): number => {
      if (span.start > last || span.start + (1 << span.level) <= first) return best;
      const open = sign * this.openOf(span);
      const most = span.start >= first ? Math.max(best, open) : best;
      if (span.level === 0 || this.furthest(sign, span) <= most) return most;
      const [earlier, later] = this.halves(span);
      const isEarlierNearer = open >= sign * this.ratioOf(span.base[1], span.profit[1]);
      return isEarlierNearer
        ? peak(sign, later, peak(sign, earlier, most))
        : peak(sign, earlier, peak(sign, later, most));
    };
    for (let knot = Math.floor(first / TOP_SPAN); knot * TOP_SPAN <= last; knot++) {
      extremes.high = peak(1, this.topSpan(knot), extremes.high);
      extremes.low = -peak(-1, this.topSpan(knot), -extremes.low);
    }
  }

  nextExit(at: number, band: Band, minSpread: number): number {
    const spread = Math.max(minSpread, this.terms.spreadPoints);
    const low = Math.max(band.bidLow, band.askLow - spread) + 1;
    const high = Math.min(band.bidHigh, band.askHigh - spread) - 1;
    const first = Math.floor(at / TICK_MS) + 1;
    const knot = Math.floor(first / TOP_SPAN);
    const search = (span: Span): number | undefined => {
      if (span.start + (1 << span.level) <= first) return undefined;
      if (span.level === 0) return this.openOf(span) < low || this.openOf(span) > high ? span.start : undefined;
      if (this.furthest(1, span) <= high && -this.furthest(-1, span) >= low) return undefined;
      const [earlier, later] = this.halves(span);
      return search(earlier) ?? search(later);
    };
    return (search(this.topSpan(knot)) ?? (knot + 1) * TOP_SPAN) * TICK_MS;
  }

  private ratio(basePoints: number, profitPoints: number): number {
    const price = this.base.inDollars(Math.max(1, basePoints)) / this.profit.inDollars(Math.max(1, profitPoints));
    return Math.round(price * this.terms.pointsPerUnit);
  }

  private ratioOf(baseWalk: number, profitWalk: number): number {
    return this.ratio(this.base.walk.bidOf(baseWalk), this.profit.walk.bidOf(profitWalk));
  }

  private openOf({ base, profit }: Span): number {
    return this.ratioOf(base[0], profit[0]);
  }

  /** No bid in the span, times `sign`, is greater than this. */
  private furthest(sign: number, { level, base, profit }: Span): number {
    const profitRange = this.profit.walk.reach(level, profit[0], profit[1]);
    let most = -Infinity;
    for (const basePoints of this.base.walk.reach(level, base[0], base[1])) {
      for (const profitPoints of profitRange) most = Math.max(most, sign * this.ratio(basePoints, profitPoints));
    }
    return most;
  }

  private topSpan(knot: number): Span {
    const ends = ({ walk }: CrossLeg) => [walk.knot(knot), walk.knot(knot + 1)] as const;
    return { start: knot * TOP_SPAN, level: TOP_LEVEL, base: ends(this.base), profit: ends(this.profit) };
  }

  private halves({ start, level, base, profit }: Span): [Span, Span] {
    const half = start + (1 << (level - 1));
    const baseMiddle = this.base.walk.middle(half, level, base[0], base[1]);
    const profitMiddle = this.profit.walk.middle(half, level, profit[0], profit[1]);
    return [
      { start, level: level - 1, base: [base[0], baseMiddle], profit: [profit[0], profitMiddle] },
      { start: half, level: level - 1, base: [baseMiddle, base[1]], profit: [profitMiddle, profit[1]] },
    ];
  }
}
