/** Deals batches out to the workers, adds up what they find, and shrinks each new kind of failure as it turns up. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Shard } from "../gate/select.ts";
import type { News } from "./batch.ts";
import { type Span, spansOf } from "./batches.ts";
import { addFindings, addGroup, type Findings, noFindings, STUCK } from "./findings.ts";
import { Learnt, type Lesson } from "./guide/learnt.ts";
import type { Runner } from "./runner.ts";
import { confirm } from "./save.ts";
import { type ShrinkRules, shrink } from "./shrink.ts";
import type { Space } from "./space.ts";

export interface SearchOptions {
  readonly shrinking: ShrinkRules;
  /** Whether to spend runs on finding which faults each failure needs. */
  readonly tellsApart: boolean;
  readonly shard?: Shard;
  /** Real time after which no more runs start. */
  readonly forMs?: number;
  readonly onProgress?: (progress: SearchProgress) => void;
}

export interface SearchProgress {
  readonly findings: Findings;
  readonly behaviours: number;
  readonly planned: number;
}

export interface SearchResult {
  readonly findings: Findings;
  /** For a guided search. Its samples are as a corpus holds them. */
  readonly lesson?: Lesson;
}

interface Running {
  left: number;
  reportedAt: number;
  readonly stop: AbortController;
}

const LOOK_AGAIN_MS = 100;

function* spansOfShard({ sizes, runs }: Space, { index, count }: Shard = { index: 1, count: 1 }): Generator<Span> {
  let place = 0;
  for (const span of spansOf(sizes, runs)) if (place++ % count === index - 1) yield span;
}

function plannedRuns(space: Space, shard: Shard | undefined): number {
  let runs = 0;
  if (Number.isFinite(space.runs)) for (const { count } of spansOfShard(space, shard)) runs += count;
  return Number.isFinite(space.runs) ? runs : space.runs;
}

export async function search(runner: Runner, space: Space, options: SearchOptions): Promise<SearchResult> {
  const { shard, tellsApart, forMs = Number.POSITIVE_INFINITY } = options;
  const shrinking = { ...options.shrinking, keepsCause: tellsApart };
  const planned = plannedRuns(space, shard);
  const spans = spansOfShard(space, shard);
  const endsAt = performance.now() + forMs;
  const findings = noFindings();
  const learnt = new Learnt();
  /** By group, the first run of the failure that was last taken up to be shrunk. */
  const shrunk = new Map<string, number>();
  const running = new Set<Running>();
  let newest: Running | undefined;
  let msPerRun = 0;

  /**
   * The clock may cut only the newest batch short, or the runs made would not be the first so many, and `--runs` could
   * not repeat them. So a batch waits until those before it are on course to end in time.
   */
  async function mayBegin(): Promise<boolean> {
    for (; runner.stopped === undefined; await sleep(LOOK_AGAIN_MS)) {
      if (newest && performance.now() >= endsAt) return false;
      if ([...running].every(({ left, reportedAt }) => reportedAt + left * msPerRun <= endsAt)) return true;
    }
    return false;
  }

  async function run(span: Span): Promise<void> {
    const batch: Running = { left: span.count, reportedAt: performance.now(), stop: new AbortController() };
    const onReport = ({ findings: found, lesson }: News): void => {
      const now = performance.now();
      if (found.counts.runs > 0) msPerRun = (now - batch.reportedAt) / found.counts.runs;
      batch.left -= found.counts.runs;
      batch.reportedAt = now;
      addFindings(findings, found);
      if (lesson) learnt.add(lesson);
      options.onProgress?.({ findings, behaviours: learnt.behaviours, planned });
    };
    newest = batch;
    running.add(batch);
    const { first, count } = span;
    const source = space.sourceOf(span);
    await runner.batch({ first, count, source, tellsApart }, space.cellOf, { onReport, stop: batch.stop.signal });
    running.delete(batch);
  }

  /** Another worker may find an earlier failure of a group while this one shrinks, and will then shrink that. */
  async function shrinkEarliest(): Promise<void> {
    for (const key of Object.keys(findings.groups)) {
      const group = findings.groups[key];
      if (!group || shrunk.get(key) === group.firstRun) continue;
      const { firstRun } = group;
      shrunk.set(key, firstRun);
      const failure = await confirm(runner, await shrink(runner, group, shrinking), firstRun);
      if (findings.groups[key]?.firstRun === firstRun) addGroup(findings.groups, key, { count: 0, firstRun, failure });
    }
  }

  // A timer cannot wait longer than 24 days, so it looks.
  const clock = setInterval(() => performance.now() >= endsAt && newest?.stop.abort(), LOOK_AGAIN_MS);
  try {
    await runner.onEachWorker(async () => {
      while (await mayBegin()) {
        const { done, value: span } = spans.next();
        if (done) return;
        await run(span);
        await shrinkEarliest();
      }
    });
  } finally {
    clearInterval(clock);
  }

  if (runner.stuck) {
    findings.counts.runs++;
    findings.counts.failed++;
    addGroup(findings.groups, STUCK, { count: 1, firstRun: runner.stuck.run, failure: runner.stuck.failure });
  }
  const { entryOf } = space;
  if (!entryOf) return { findings };
  const { firstRuns, samples } = learnt.lesson();
  const entries = new Map([...new Set(samples.map(({ scenario }) => scenario))].map((text) => [text, entryOf(text)]));
  const saved = samples.map((sample) => ({ ...sample, scenario: entries.get(sample.scenario) ?? "" }));
  return { findings, lesson: { firstRuns, samples: saved } };
}
