export interface Bar {
  readonly timeMs: number;
  readonly open: number;
  readonly high: number;
  readonly low: number;
  readonly close: number;
  readonly tickVolume: number;
  readonly spreadPoints: number;
}

/** A span of broker time, both ends inclusive. With one end and `count`, that many from that end. */
export interface PriceQuery {
  readonly symbol: string;
  readonly fromTimeMs?: number;
  readonly toTimeMs?: number;
  readonly count?: number;
}

/** A numeric `period` is in minutes. */
export type BarQuery = PriceQuery & { readonly period: number | "week" | "month" };
