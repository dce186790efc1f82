/** Scout, aim, compare: how a bot that decides for itself is tested, through any driver. */
import type { Scouting } from "../../../reports/report.ts";
import type { Cell } from "../../../scenarios/cell.ts";
import { withFaults } from "../../../scenarios/generate/generate.ts";
import type { Fault } from "../../../simulator/faults/fault.ts";
import { MINUTE_MS } from "../../../simulator/market/calendar.ts";
import { Conduct } from "../../judge/twins/conduct.ts";
import type { Driver, Run } from "../../run/driver.ts";
import { type AimedFaults, aimFaults, trialDurationMs } from "./aim.ts";
import { entriesAtBarEnd } from "./bar-end.ts";
import { CalmRuns, TrialJudge } from "./judge-trial.ts";
import { besideFirstOrder } from "./leader.ts";
import { type Moment, momentPhrase, momentsOf } from "./moments.ts";
import { Retrials } from "./retrials.ts";
import { isHopeless, raises, type Scouted, scout, scoutAccount } from "./scout.ts";
import { calmScouting, fruitlessScouting } from "./scouting.ts";
import { notesOnUnreached, whyEntriesUntested } from "./unreached.ts";

/** Of requests, and of reads. The first of each kind of request is among them. */
const MOST_MOMENTS = 8;
const LONGEST_LAG_MS = MINUTE_MS;

/** What has been learnt of one bot. It can outlive a driver. */
export class TrialMemory {
  readonly scouted = new Map<string, Scouted>();
  readonly calms = new CalmRuns();
}

function chooseMoments(all: readonly Moment[]): Moment[] {
  const place = (moment: Moment): number => all.filter(({ kind, at }) => kind === moment.kind && at < moment.at).length;
  const firstsFirst = all.toSorted((one, other) => place(one) - place(other));
  const kept = [true, false].flatMap((isRead) =>
    firstsFirst.filter(({ kind }) => (kind === "read") === isRead).slice(0, MOST_MOMENTS),
  );
  return all.filter((moment) => kept.includes(moment));
}

function hasFired({ history }: Run): boolean {
  return history.some(({ type }) => type === "fault");
}

/** The higher, the more a reader needs to see this trial rather than another of its scenario. */
function gravityOf(run: Run): number {
  if (run.violations?.length) return 4;
  if (raises(run)) return 3;
  return run.warnings?.length ? 2 : Number(hasFired(run));
}

export class Trials implements Driver {
  readonly profile: Driver["profile"];
  private readonly judge: TrialJudge;

  constructor(
    private readonly driver: Driver,
    private readonly memory: TrialMemory,
  ) {
    this.profile = driver.profile;
    this.judge = new TrialJudge(driver, memory.calms);
  }

  async run(cell: Cell, seed: string): Promise<Run> {
    if (cell.signals.length > 0) return this.driver.run(cell, seed);
    if (cell.scout) {
      const workBefore = this.judge.work;
      const run = await this.runTrials(cell, seed);
      return { ...run, trialWork: this.judge.work - workBefore };
    }
    const run = await this.judge.judge(cell, seed);
    return { ...run, scouting: calmScouting((await this.memory.calms.of(this.driver, cell, seed)).run.history) };
  }

  close(): Promise<void> {
    return this.driver.close();
  }

  /** A scenario that scouts, as one that does not: it begins shortly before the bot trades, and covers its moments. */
  async scoutedCell(cell: Cell, seed: string): Promise<Cell | undefined> {
    const scouted = await this.scout(cell, seed);
    const moments = chooseMoments(momentsOf(scouted.run.history));
    return moments.length > 0 ? this.trialOf(cell, scouted, { faults: [], moments }) : undefined;
  }

  /** Scouting is dear, so a netting account is tried from where the bot traded on a hedging one, if it did. */
  private async scout(cell: Cell, seed: string): Promise<Scouted> {
    const { world } = withFaults(cell, []);
    const key = JSON.stringify([world, seed]);
    let scouted = this.memory.scouted.get(key);
    if (scouted) return scouted;
    if (world.venue.account === "netting") {
      const hedging = await this.scout(
        { ...cell, world: { ...world, venue: { ...world.venue, account: "hedging" } } },
        seed,
      );
      if (hedging.firstOrderAt !== undefined) {
        scouted = (await scoutAccount(this.driver, hedging, "netting", seed)) ?? { ...hedging, shunsAccount: true };
      } else if (!isHopeless(hedging.run)) scouted = hedging;
    }
    scouted ??= await scout(this.driver, cell, seed);
    this.memory.scouted.set(key, scouted);
    this.memory.calms.addScouted(scouted.base, seed, scouted.run);
    return scouted;
  }

  private trialOf(cell: Cell, { base, run, followsUntilAt = 0 }: Scouted, { faults, moments }: AimedFaults): Cell {
    const durationMs = Math.max(followsUntilAt, trialDurationMs({ faults, moments }, run));
    return {
      ...cell,
      scout: undefined,
      world: { ...base.world, faults },
      dozeMs: base.dozeMs,
      durationMs,
      settleMs: 0,
    };
  }

  /** The scenario's fault on each moment in turn, until one fails. */
  private async runTrials(given: Cell, seed: string): Promise<Run> {
    // The pack's other traders join a bot that has been scouted alone: with them there, it might never begin.
    const joiners = given.pack === undefined ? undefined : given.world.outside;
    const cell = joiners ? { ...given, world: { ...given.world, outside: undefined } } : given;
    const scouted = await this.scout(cell, seed);
    const calm = { ...scouted.run, trial: scouted.base };
    if (scouted.firstOrderAt === undefined) {
      const { reason, scouting } = fruitlessScouting(scouted, this.profile.adviceOnSilence);
      return { ...calm, scouting, untried: { verdict: "inconclusive", reason } };
    }
    if (scouted.shunsAccount) {
      return { ...calm, untried: { verdict: "skipped", reason: "the bot does not trade on a netting account" } };
    }
    // Where netting is the user's own kind of account, the cell with no fault fails the bot for this.
    if (scouted.breaksOnAccount && cell.world.faults.length > 0) {
      const reason = "the bot is written for a hedging account: on a netting one it raises an error with no fault";
      return { ...calm, untried: { verdict: "skipped", reason } };
    }
    const readsCanFail = !this.profile.unreachableFaults.includes("failed-read");
    const all = momentsOf(calm.history).filter(({ kind }) => readsCanFail || kind !== "read");
    const moments = chooseMoments(all);
    const untried = all.filter((moment) => !moments.includes(moment)).map(({ kind, aim }) => `${kind} at ${aim.line}`);
    const notes = [
      ...scouted.notes,
      ...notesOnUnreached(this.profile.orderLines ?? [], calm.history),
      ...(untried.length > 0 ? [`No fault was aimed at: ${untried.join("; ")}.`] : []),
    ];
    const scouting: Scouting = {
      ...calmScouting(calm.history),
      moments: [...new Set(moments.map(momentPhrase))],
      notes,
    };
    const [fault] = cell.world.faults;
    if (!fault && (joiners || cell.copies)) {
      const alone = this.trialOf(cell, scouted, { faults: [], moments });
      const trial = joiners ? besideFirstOrder(alone, joiners, calm.history) : alone;
      const run = joiners
        ? (await this.memory.calms.of(this.driver, trial, seed)).run
        : await this.judge.judge(trial, seed);
      return { ...run, trial, scouting };
    }
    if (!fault) return this.runByItself(cell, scouted, scouting, seed);

    let gravest: Run | undefined;
    const retrials = new Retrials((trial) => this.judge.judge(trial, seed), scouted.run, this.profile);
    const atBarEnd = this.profile.isQuick ? entriesAtBarEnd(fault, scouted.base, scouted.run) : [];
    for (const aimed of aimFaults(cell, [...moments, ...atBarEnd])) {
      const run = await retrials.run(this.trialOf(cell, scouted, aimed), aimed);
      if (gravityOf(run) > (gravest ? gravityOf(gravest) : 0)) gravest = run;
      if (run.violations?.length) break;
    }
    const isLag = fault.kind === "stale-read" && cell.pack !== undefined && !gravest?.violations?.length;
    const lag = isLag && {
      leastLagMs: await this.leastLagMs(
        this.trialOf(cell, scouted, aimFaults(cell, moments)[0] as AimedFaults),
        fault,
        seed,
      ),
    };
    if (gravest) return { ...gravest, scouting: { ...scouting, ...lag } };
    return { ...calm, scouting: { ...scouting, ...lag }, untried: { verdict: "skipped", reason: whyUnmet(fault) } };
  }

  /** A bot that counts its polls trades less while it dozes, so a limit on what it holds is also tried at its own pace. */
  private async runByItself(cell: Cell, { base, run }: Scouted, scouting: Scouting, seed: string): Promise<Run> {
    const trial = { ...cell, world: base.world };
    const watched = { ...base, durationMs: scouting.watchedMs };
    const violations = base.world.outside ? await this.judge.badCopiesIn(new Conduct(run.history), watched, seed) : [];
    if (violations.length > 0) return { ...run, trial, scouting, violations };
    const reason = !raises(run) && whyEntriesUntested(this.profile.orderLines ?? [], run.history);
    if (reason) return { ...run, trial, scouting, untried: { verdict: "inconclusive", reason } };
    if (cell.maxExposure === undefined) return { ...run, trial, scouting };
    const awakeCell = { ...base, dozeMs: 1, durationMs: scouting.watchedMs };
    const awake = (await this.memory.calms.of(this.driver, awakeCell, seed)).run;
    const { heldMost, watchedMs } = calmScouting(awake.history);
    const holdsMore = (heldMost[0]?.lots ?? 0) > (scouting.heldMost[0]?.lots ?? 0);
    return holdsMore
      ? { ...awake, trial, scouting: { ...scouting, heldMost, watchedMs } }
      : { ...run, trial, scouting };
  }

  /** To the second, or null if even the longest does no harm. A longer lag hides all that a shorter one does. */
  private async leastLagMs(trial: Cell, fault: Fault, seed: string): Promise<number | null> {
    const doubles = async (lagMs: number): Promise<boolean> => {
      const lagging = withFaults(trial, [{ ...fault, parameters: { ...fault.parameters, lagMs } }]);
      return (await this.judge.judge(lagging, seed)).violations?.some(({ excessVolume }) => excessVolume) ?? false;
    };
    if (!(await doubles(LONGEST_LAG_MS))) return null;
    let [safeMs, fatalMs] = [Number(fault.parameters.lagMs), LONGEST_LAG_MS];
    while (fatalMs - safeMs > 1000) {
      const middleMs = Math.round((safeMs + fatalMs) / 2000) * 1000;
      if (await doubles(middleMs)) fatalMs = middleMs;
      else safeMs = middleMs;
    }
    return fatalMs;
  }
}

function whyUnmet({ kind, aim }: Fault): string {
  if (kind === "partial-fill")
    return "the bot sent no such order that can fill in part: it would be IOC or RETURN, and above the least volume";
  if (kind === "stale-read") return "the bot read no list soon enough after a trade for the lag to show";
  if (kind === "failed-read") return "the bot read no list while it held something";
  return aim.op ? `the bot sent no ${aim.op} request` : `the bot did nothing that ${kind} could meet`;
}

/** A bot that takes signals is judged by them, and needs none of this. */
export function withTrials(driver: Driver, memory = new TrialMemory()): Driver {
  return driver.profile.isScript ? new Trials(driver, memory) : driver;
}
