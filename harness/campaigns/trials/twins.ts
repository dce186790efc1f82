/** Runs one trial, and as many of its twins as it takes to tell whether the fault left the bot worse off. */
import type { Cell } from "../../../scenarios/cell.ts";
import {
  firstBacklog,
  firstOmission,
  firstRepetition,
  type Harm,
  type Omission,
  type Twins,
} from "../../judge/twins/compare.ts";
import { Conduct } from "../../judge/twins/conduct.ts";
import type { Driver, Progress, Run, RunOptions } from "../../run/driver.ts";
import { longestPauseMs, pauseAround, workBy } from "../../run/pace.ts";
import { graceMsOf } from "./aim.ts";

/** Twins' delays divide the longest wait into this many steps, or fewer where those would be too short to matter. */
const STEPS = 4;
const SHORTEST_STEP_MS = 500;
/** A trial goes on this long after its failure, so that the story has its end. */
const AFTERMATH_MS = 1000;
/** Where a bot dozes, a run that takes this much more work than the one with no fault has run away, and is ended. */
const RUNAWAY = { times: 2, plus: 10_000 };
const NO_LATENCY = { minMs: 1, maxMs: 1 };

/** The first twin: a run in which nothing goes wrong at all. */
export interface Calm {
  readonly run: Run;
  readonly conduct: Conduct;
}

export interface Compared {
  readonly run: Run;
  readonly conduct: Conduct;
  readonly harm?: Harm;
  /** Something left undone because its request did not execute, as it also is when the request is plainly refused. */
  readonly givenUp?: Omission;
}

export class Comparison {
  private readonly twins = new Map<number, Conduct>();
  /** The delays whose twins have been run to the end. */
  private readonly isWhole = new Set<number>();
  private readonly options: RunOptions;
  private readonly mostWork: number;
  private stepMs = 0;
  private hurried: Conduct | undefined;

  constructor(
    private readonly driver: Pick<Driver, "run">,
    private readonly cell: Cell,
    private readonly seed: string,
    private readonly calm: Calm,
  ) {
    const { effort, history } = calm.run;
    this.options = { isScheduled: history.some(({ type }) => type === "exit") };
    const isBudgeted = effort && cell.dozeMs !== undefined;
    this.mostWork = isBudgeted
      ? RUNAWAY.times * (cell.copies ?? 1) * workBy(effort, cell.durationMs) + RUNAWAY.plus
      : Infinity;
  }

  /** Most trials look no worse than the calm run, and need no other twin. */
  async run(): Promise<Compared> {
    const early = await this.runTrial({ stopsEarly: true });
    const harm = await this.harmIn(early);
    if (harm || !early.wasStopped) return { ...early, harm, givenUp: this.givenUpIn(early) };
    const whole = await this.runTrial({ stopsEarly: false });
    return { ...whole, harm: await this.harmIn(whole), givenUp: this.givenUpIn(whole) };
  }

  private get compared(): Twins {
    const { conduct, run } = this.calm;
    const pauseMsAt = (at: number): number => (run.effort ? pauseAround(run.effort, at) : 0);
    return { runs: [conduct, ...this.twins.values()], hurried: this.hurried, stepMs: this.stepMs, pauseMsAt };
  }

  private get graceMs(): number {
    return graceMsOf(this.calm.run);
  }

  private givenUpIn({ run, conduct }: Compared): Omission | undefined {
    const sent = conduct.requests.get(conduct.troubles[0]?.request ?? 0);
    const wasExecuted = run.history.some((event) => event.type === "execution" && event.request === sent?.request);
    if (!sent || sent.op === "open" || wasExecuted) return undefined;
    return firstOmission(conduct, { ...this.compared, runs: [this.calm.conduct] }, this.graceMs);
  }

  private async runTrial({ stopsEarly }: { stopsEarly: boolean }) {
    const stopRule = () => {
      const hasFailed = stopsEarly ? this.watchForRepetition() : () => false;
      return (progress: Progress) => hasFailed(progress) || progress.work > this.mostWork;
    };
    const run = await this.driver.run(this.cell, this.seed, { ...this.options, stopRule });
    const conduct = new Conduct(run.history);
    const isShort = conduct.endAt < this.cell.durationMs && !run.history.some(({ type }) => type === "died");
    return { run, conduct, wasStopped: isShort && (run.effort?.work ?? 0) <= this.mostWork };
  }

  private watchForRepetition(): (progress: Progress) => boolean {
    let growing: Conduct | undefined;
    let eventsSeen = 0;
    let clearUntil = 0;
    let stopAt = Infinity;
    return ({ history, at }) => {
      const hasTraded = history.slice(eventsSeen).some(({ type }) => type === "order" || type === "position");
      eventsSeen = history.length;
      if (hasTraded && stopAt === Infinity) {
        growing ??= new Conduct(history);
        growing.catchUp();
        if (growing.cancelsUnderWay.size > 0) return false;
        stopAt = (firstRepetition(growing, this.compared, clearUntil)?.at ?? Infinity) + AFTERMATH_MS;
        clearUntil = at;
      }
      return at >= stopAt;
    };
  }

  /** A trial is cut off at no moment in particular. A twin that is a step behind never gets to an order at its very end. */
  private inSight(harm: Harm | undefined): Harm | undefined {
    const { dozeMs, durationMs, settleMs } = this.cell;
    const lastAt = durationMs + settleMs - Math.max(this.stepMs, SHORTEST_STEP_MS);
    return harm && dozeMs !== undefined && harm.at > lastAt ? undefined : harm;
  }

  private async harmIn(trial: Compared): Promise<Harm | undefined> {
    const { graceMs } = this;
    for (;;) {
      const harm =
        this.inSight(firstRepetition(trial.conduct, this.compared)) ??
        firstOmission(trial.conduct, this.compared, graceMs) ??
        firstBacklog(trial.conduct, this.compared, graceMs);
      if (!harm) return undefined;
      const { delaysMs, stepMs } = delaysFor(trial, harm.at);
      const untilAt = "holding" in harm ? trial.conduct.endAt : (harm.aheadUntil ?? harm.at) + stepMs;
      const delayMs = delaysMs.find((each) => (this.twins.get(each)?.endAt ?? -1) < untilAt && !this.isWhole.has(each));
      if (stepMs > this.stepMs) this.stepMs = stepMs;
      else if (delayMs !== undefined) await this.runTwin(delayMs, untilAt);
      else if (!this.hurried && mayBeSparedModifies(trial.conduct, this.calm.conduct, harm))
        await this.runHurriedTwin();
      else return harm;
    }
  }

  private async runHurriedTwin(): Promise<void> {
    const { world } = this.cell;
    const cell = { ...this.cell, world: { ...world, venue: { ...world.venue, latency: NO_LATENCY } } };
    const stopRule = () => (progress: Progress) => progress.work > this.mostWork;
    const { history } = await this.driver.run(cell, this.seed, { ...this.options, twinDelayMs: 0, stopRule });
    this.hurried = new Conduct(history);
  }

  /** Only as far as the harm at first, since a real failure needs every twin. */
  private async runTwin(twinDelayMs: number, neededUntilAt: number): Promise<void> {
    const isAgain = this.twins.has(twinDelayMs);
    if (isAgain) this.isWhole.add(twinDelayMs);
    const untilAt = isAgain ? Infinity : neededUntilAt;
    const { history } = await this.driver.run(this.cell, this.seed, {
      ...this.options,
      twinDelayMs,
      stopRule:
        () =>
        ({ at, work }) =>
          at > untilAt || work > this.mostWork,
    });
    const twin = new Conduct(history);
    if (twin.endAt <= neededUntilAt) this.isWhole.add(twinDelayMs);
    this.twins.set(twinDelayMs, twin);
  }
}

/**
 * A bot that adds on every tick misses ticks while it waits for its modifies. A list that hides positions spares it some
 * of those, so it adds faster, and no delay in a twin can match that. A quicker link can.
 */
function mayBeSparedModifies(trial: Conduct, calm: Conduct, { kind, at }: Harm): boolean {
  const hasModified = [...calm.requests.values()].some((sent) => sent.op === "modify" && sent.at <= at);
  const hasHidden = trial.history.some((event) => event.type === "read-reply" && event.page?.hidden?.length);
  return kind === "stacked" && hasHidden && hasModified;
}

/**
 * From none up to the longest that the bot waited between the first fault and the harm, its own back-off included. The
 * exact wait for the first faulted request comes first: a bot that ignores replies does just the same in that twin.
 */
function delaysFor({ run, conduct }: Compared, harmAt: number): { delaysMs: number[]; stepMs: number } {
  const [trouble] = conduct.troubles;
  const sent = conduct.requests.get(trouble?.request ?? 0);
  const reply = run.history.find((event) => event.type === "reply" && event.request === sent?.request);
  const waitedMs = sent && reply ? reply.at - sent.at : 0;
  const pausedMs = run.effort ? longestPauseMs(run.effort, trouble?.at, harmAt) : 0;
  // Whole powers of two, so that a later harm can use the same twins.
  const longestMs =
    SHORTEST_STEP_MS * 2 ** Math.ceil(Math.log2(Math.max(1, Math.max(waitedMs, pausedMs) / SHORTEST_STEP_MS)));
  const stepMs = Math.max(SHORTEST_STEP_MS, longestMs / STEPS);
  const evenMs = Array.from({ length: longestMs / stepMs + 1 }, (_, step) => step * stepMs);
  return { delaysMs: waitedMs >= SHORTEST_STEP_MS ? [waitedMs, ...evenMs] : evenMs, stepMs };
}
