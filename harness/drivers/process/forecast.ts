import type { Cell } from "../../../scenarios/cell.ts";
import { DEFAULT_IDLE_MS, lastPlannedMs } from "./idle-watch.ts";

function spanText(ms: number): string {
  if (ms < 90_000) return `${Math.ceil(ms / 1000)} s`;
  return ms < 5_400_000 ? `${Math.round(ms / 60_000)} min` : `${(ms / 3_600_000).toFixed(1)} h`;
}

/** What to tell the user before these cells are run in real time. */
export function forecast(cells: readonly Cell[], workers: number, idleMs = DEFAULT_IDLE_MS): string {
  const fullMs = (cell: Cell): number => cell.durationMs + cell.settleMs;
  const span = (lengthMs: (cell: Cell) => number): string => {
    const lengths = cells.map(lengthMs);
    return spanText(Math.max(...lengths, lengths.reduce((sum, ms) => sum + ms, 0) / workers));
  };
  const least = span((cell) => Math.min(fullMs(cell), lastPlannedMs(cell) + idleMs));
  const count = cells.length === 1 ? "1 cell runs" : `${cells.length} cells run, ${workers} at a time,`;
  return `${count} in real time: about ${least} if the bot settles every signal at once, and up to ${span(fullMs)}.`;
}
