/** Deals runs out to the workers, adds up what they find, and shrinks each new kind of failure as it turns up. */
import type { Cell } from "../../../scenarios/cell.ts";
import { kindsFor } from "../../../scenarios/generate/faults.ts";
import { generator, type Recipe } from "../../../scenarios/generate/generate.ts";
import type { Shard } from "../gate/select.ts";
import { addFindings, addGroup, type Findings, noFindings, STUCK } from "./findings.ts";
import type { Runner } from "./runner.ts";
import { confirm } from "./save.ts";
import { type ShrinkRules, shrink } from "./shrink.ts";

/** The runs of a search, numbered from 1. */
export interface Space {
  /** Infinity for a search that ends by the clock. */
  readonly runs: number;
  /** The kinds of fault that they can hold. */
  readonly kinds: readonly string[];
  cellOf(run: number): Cell;
  /** Set if workers can generate the cells themselves. */
  readonly recipe?: Recipe;
}

export interface SearchOptions {
  readonly shrinking: ShrinkRules;
  readonly shard?: Shard;
  /** Real time after which no more runs start. */
  readonly forMs?: number;
  readonly onProgress?: (findings: Findings, planned: number) => void;
}

/** Long enough that handing back its counts costs little, and short enough that Ctrl-C loses little. */
const BATCH_MS = 1000;

export function generatedSpace(recipe: Recipe, runs: number): Space {
  return { runs, recipe, kinds: kindsFor(recipe).map(({ kind }) => kind), cellOf: generator(recipe) };
}

export async function search(runner: Runner, space: Space, options: SearchOptions): Promise<Findings> {
  const { shard: { index, count } = { index: 1, count: 1 }, forMs = Number.POSITIVE_INFINITY } = options;
  const planned = Math.floor((space.runs - index) / count) + 1;
  const endsAt = performance.now() + forMs;
  const findings = noFindings();
  let dealt = 0;

  async function shrinkEarliest(found: Findings): Promise<void> {
    for (const [key, group] of Object.entries(found.groups)) {
      const { firstRun } = group;
      // Another worker may have found an earlier one, or may do so while this one shrinks.
      const isEarliest = (): boolean => findings.groups[key]?.firstRun === firstRun;
      if (!isEarliest()) continue;
      const shrunk = await confirm(runner, await shrink(runner, group, options.shrinking), firstRun);
      if (isEarliest()) addGroup(findings.groups, key, { count: 0, firstRun, failure: shrunk });
    }
  }

  await runner.onEachWorker(async () => {
    let size = 1;
    while (dealt < planned && (dealt === 0 || performance.now() < endsAt)) {
      const length = Math.min(size, Math.ceil((planned - dealt) / runner.workers));
      const runs = Array.from({ length }, () => index + count * dealt++);
      const startedAt = performance.now();
      const found = await runner.batch({ runs, source: space.recipe ?? runs.map(space.cellOf) }, space.cellOf);
      if (!found) return;
      const now = performance.now();
      const fitting = (length * Math.min(BATCH_MS, endsAt - now)) / (now - startedAt);
      size = Math.max(1, Math.min(size * 4, Math.floor(fitting)));
      addFindings(findings, found);
      options.onProgress?.(findings, planned);
      await shrinkEarliest(found);
    }
  });

  if (runner.stuck) {
    findings.counts.runs++;
    findings.counts.failed++;
    addGroup(findings.groups, STUCK, { count: 1, firstRun: runner.stuck.run, failure: runner.stuck.failure });
  }
  return findings;
}
