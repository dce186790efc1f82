/** Bars and ticks in the byte layout of the package's numpy arrays, which Python then need not parse. */
import type { Bar } from "../../../simulator/market/price-query.ts";
import type { TickRecord } from "../../../simulator/terminal/records.ts";

const ROW_BYTES = 60;

function pack<Row>(rows: readonly Row[], write: (view: DataView, at: number, row: Row) => void): string {
  const bytes = Buffer.alloc(rows.length * ROW_BYTES);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (const [index, row] of rows.entries()) write(view, index * ROW_BYTES, row);
  return bytes.toString("base64");
}

function setInt64(view: DataView, at: number, value: number): void {
  view.setUint32(at, value >>> 0, true);
  view.setInt32(at + 4, Math.floor(value / 2 ** 32), true);
}

export function packBars(bars: readonly Bar[]): string {
  return pack(bars, (view, at, bar) => {
    setInt64(view, at, Math.floor(bar.timeMs / 1000));
    view.setFloat64(at + 8, bar.open, true);
    view.setFloat64(at + 16, bar.high, true);
    view.setFloat64(at + 24, bar.low, true);
    view.setFloat64(at + 32, bar.close, true);
    setInt64(view, at + 40, bar.tickVolume);
    view.setInt32(at + 48, bar.spreadPoints, true);
  });
}

export function packTicks(ticks: readonly TickRecord[]): string {
  return pack(ticks, (view, at, tick) => {
    setInt64(view, at, tick.time);
    view.setFloat64(at + 8, tick.bid, true);
    view.setFloat64(at + 16, tick.ask, true);
    setInt64(view, at + 40, tick.time_msc);
    view.setUint32(at + 48, tick.flags, true);
  });
}
