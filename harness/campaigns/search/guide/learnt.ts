/** What the batches of a search have learnt. It adds up to the same however they are divided and ordered. */
import type { SearchReport } from "../../../../reports/report.ts";

/** The smallest scenario that showed a behaviour. */
export interface Sample {
  readonly id: number;
  /** The lowest are kept. */
  readonly rank: number;
  readonly size: number;
  readonly run: number;
  readonly scenario: string;
}

/** Plain JSON. */
export interface Lesson {
  /** Each behaviour, followed by the first run that showed it. */
  readonly firstRuns: readonly number[];
  readonly samples: readonly Sample[];
}

export const MOST_SAMPLES = 1000;
const CURVE_POINTS = 10;

/** One for each behaviour, lowest rank first. */
export function bestSamples(samples: readonly Sample[]): Sample[] {
  return samples
    .toSorted((a, b) => a.rank - b.rank || a.id - b.id || a.size - b.size || a.run - b.run)
    .filter(({ id }, place, all) => id !== all[place - 1]?.id)
    .slice(0, MOST_SAMPLES);
}

export class Learnt {
  private readonly firstRuns = new Map<number, number>();
  private samples: readonly Sample[] = [];

  add({ firstRuns, samples }: Lesson): void {
    for (let place = 0; place < firstRuns.length; place += 2) {
      const [id, run] = [firstRuns[place] as number, firstRuns[place + 1] as number];
      if (run < (this.firstRuns.get(id) ?? Infinity)) this.firstRuns.set(id, run);
    }
    this.samples = bestSamples([...this.samples, ...samples]);
  }

  get behaviours(): number {
    return this.firstRuns.size;
  }

  lesson(): Lesson {
    return { firstRuns: [...this.firstRuns].sort(([one], [other]) => one - other).flat(), samples: this.samples };
  }
}

/** `known` are the behaviours of the corpus that the search was given, if it was given one. */
export function noveltyOf(
  { firstRuns }: Lesson,
  lastRun: number,
  known: readonly number[] | undefined,
): NonNullable<SearchReport["behaviours"]> {
  const old = new Set(known);
  const newRuns = firstRuns.filter((_, place) => place % 2 === 1 && !old.has(firstRuns[place - 1] as number));
  const ends = Array.from({ length: CURVE_POINTS }, (_, place) => Math.ceil((lastRun * (place + 1)) / CURVE_POINTS));
  return {
    seen: firstRuns.length / 2,
    ...(known && { known: old.size }),
    lastNewRun: newRuns.reduce((last, run) => Math.max(last, run), 0),
    growth: [...new Set(ends)].map((run) => ({ run, count: newRuns.filter((first) => first <= run).length })),
  };
}
