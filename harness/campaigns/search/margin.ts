/** The least value of one duration at which a bot fails. */
import type { Cell } from "../../../scenarios/cell.ts";
import type { Failure, RunOutcome } from "./play.ts";
import type { Runner } from "./runner.ts";

export interface Scan {
  readonly cellAt: (ms: number) => Cell;
  readonly maxMs: number;
  /** The distance between the values of the first pass. */
  readonly stepMs: number;
  readonly onProgress?: (ms: number) => void;
}

/** Counts are of the values tried below the failure, or of all if there is none. */
export interface Margin {
  readonly first?: { readonly ms: number; readonly failure: Failure };
  readonly passed: number;
  /** Nothing failed, but then the fault changed nothing: a lag shorter than the time between two reads, say. */
  readonly spared: number;
  readonly dishonest: number;
  readonly inconclusive: number;
  /** The largest value that passed. */
  readonly clearMs?: number;
  /** Why the largest inconclusive value was so. */
  readonly doubt?: string;
}

const FINEST_STEP_MS = 10;

function countOf({ verdict, spared }: RunOutcome): "passed" | "spared" | "dishonest" | "inconclusive" {
  if (verdict === "pass") return "passed";
  if (verdict === "dishonest") return "dishonest";
  return spared ? "spared" : "inconclusive";
}

/** The multiples of `stepMs` strictly between two values. */
function between(fromMs: number, toMs: number, stepMs: number): number[] {
  const values: number[] = [];
  for (let ms = (Math.floor(fromMs / stepMs) + 1) * stepMs; ms < toMs; ms += stepMs) values.push(ms);
  return values;
}

/**
 * Failure need not grow with a delay: a reply can be fatal at 5 s and harmless at 8 s. So nothing is bisected. It scans
 * upwards to the first failure, then scans the step before that again, in ever finer powers of ten.
 */
export async function findMargin(runner: Runner, { cellAt, maxMs, stepMs, onProgress }: Scan): Promise<Margin> {
  const margin: { -readonly [Key in keyof Margin]: Margin[Key] } = {
    passed: 0,
    spared: 0,
    dishonest: 0,
    inconclusive: 0,
  };
  let belowMs: number | undefined;

  async function scan(values: readonly number[]): Promise<void> {
    for (let from = 0; from < values.length; from += runner.workers) {
      const round = values.slice(from, from + runner.workers);
      const cells = round.map(cellAt);
      onProgress?.(round[0] ?? 0);
      for (const [place, outcome] of (await runner.tryCells(cells)).entries()) {
        const ms = round[place] ?? 0;
        const { stuck } = runner;
        const failure = outcome?.failure ?? (stuck?.failure.cell === cells[place] ? stuck?.failure : undefined);
        if (failure) {
          margin.first = { ms, failure };
          return;
        }
        if (!outcome) continue;
        belowMs = ms;
        if (outcome.verdict === "pass") margin.clearMs = ms;
        const count = countOf(outcome);
        margin[count]++;
        if (count === "inconclusive") margin.doubt = outcome.reason;
      }
    }
  }

  await scan([0, ...between(0, maxMs, stepMs), maxMs]);
  for (let finerMs = 10 ** (Math.ceil(Math.log10(stepMs)) - 1); finerMs >= FINEST_STEP_MS; finerMs /= 10) {
    if (margin.first && belowMs !== undefined) await scan(between(belowMs, margin.first.ms, finerMs));
  }
  return margin;
}
