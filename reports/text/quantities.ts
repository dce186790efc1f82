/** Numbers as every output writes them, the same in any locale. */
import { toLots, toUnits } from "../../engine/ports/index.ts";

/** Two decimals, as traders write lots, and more only where the volume has more. */
export function lots(volume: number): string {
  return toLots(toUnits(volume))
    .toFixed(8)
    .replace(/0{1,6}$/, "");
}

export function whole(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function money(amount: number, currency: string | undefined): string {
  return `${Math.abs(amount) < 100 ? amount.toFixed(2) : whole(amount)} ${currency ?? "in account currency"}`;
}

export function decimal(value: number, places: number): string {
  return String(Number(value.toFixed(places)));
}

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)}ms`;
  if (ms < 600_000) return `${decimal(ms / 1000, ms < 10_000 ? 2 : 1)}s`;
  if (ms >= 172_800_000) return `${decimal(ms / 86_400_000, 1)} days`;
  return ms < 7_200_000 ? `${decimal(ms / 60_000, 1)}m` : `${decimal(ms / 3_600_000, 1)}h`;
}

/** A moment of the run, to the millisecond. */
export function moment(atMs: number): string {
  return `${(atMs / 1000).toFixed(3)}s`;
}

/** Never rounded to all or nothing: one miss in a million is not 100%. */
export function percent(ratio: number): string {
  if (ratio > 0 && ratio < 0.001) return "<0.1%";
  if (ratio < 1 && ratio > 0.999) return ">99.9%";
  return `${decimal(ratio * 100, 1)}%`;
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${whole(count)} ${count === 1 ? noun : plural}`;
}

/** "a, b, c and 4 more". */
export function listed(items: readonly string[], most = Number.POSITIVE_INFINITY): string {
  const shown = items.length > most ? [...items.slice(0, most), `${whole(items.length - most)} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}
