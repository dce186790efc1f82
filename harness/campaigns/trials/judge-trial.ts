/** One trial, from its run to its findings. */
import type { Finding } from "../../../reports/report.ts";
import type { Cell } from "../../../scenarios/cell.ts";
import { KIND_BY_NAME } from "../../../simulator/faults/catalogue.ts";
import { isReplacedInTwin } from "../../../simulator/faults/twin.ts";
import type { History } from "../../../simulator/history.ts";
import { Conduct } from "../../judge/twins/conduct.ts";
import { abandonedCopy, orphanedCopy } from "../../judge/twins/copier.ts";
import { findingOf, givenUpFinding } from "../../judge/twins/findings.ts";
import type { Driver, Run } from "../../run/driver.ts";
import { longestPauseMs } from "../../run/pace.ts";
import { graceMsOf } from "./aim.ts";
import { type Calm, type Compared, Comparison } from "./twins.ts";

/** A calm run is cut off after this much work, where the bot dozes. */
const MOST_CALM_WORK = 60_000;
const CALM_RUNS_KEPT = 32;

type Variant = (cell: Cell, seed: string) => readonly [Cell, string];

/** The prices move against the clock, so the bot meets much the same bars and other ticks. */
function shifted(byMs: number): Variant {
  return (cell, seed) => {
    const { prices } = cell.world;
    return [{ ...cell, world: { ...cell.world, prices: { ...prices, skipMs: (prices?.skipMs ?? 0) + byMs } } }, seed];
  };
}

/** A restart can make a poll see a price that no twin saw. That does not happen again on other prices; a flaw does. */
const VARIANTS: readonly Variant[] = [shifted(23_000), (cell, seed) => [cell, `${seed}/again`], shifted(97_000)];

/** Swings begin at one entry, which any other prices would move. So they begin later instead. */
function swingingLater(byMs: number): Variant {
  return (cell, seed) => {
    const prices = { ...cell.world.prices, swingsFromMs: (cell.world.prices?.swingsFromMs ?? 0) + byMs };
    return [{ ...cell, world: { ...cell.world, prices } }, seed];
  };
}

const SWINGING_VARIANTS: readonly Variant[] = [23_000, 97_000, 311_000].map(swingingLater);

/** An order this soon after a fault, one pause of the bot's aside, is its answer to that fault. */
const PROMPT_MS = 30_000;

/** More than a round trip varies by. */
const LATENCY_MS = 1000;

const UNCONFIRMED = "it did not happen again on other prices, so it may be chance";

function withoutFaults(cell: Cell): Cell {
  const faults = cell.world.faults.filter(({ kind }) => !isReplacedInTwin({ kind: KIND_BY_NAME.get(kind) }));
  return { ...cell, world: { ...cell.world, faults } };
}

/**
 * Any fault moves a bot's polls, and from then on one that adds on purpose runs ahead of its twins as often as behind
 * them. So an order that comes long after the fault, or after the truth, and takes the bot to no more than it holds by
 * itself, is weak evidence.
 */
function mayBeDrift(found: Compared, calm: Calm): boolean {
  const { run, conduct, harm } = found;
  if (harm?.kind !== "stacked") return false;
  const sentAt = harm.aheadUntil ?? conduct.requests.get(harm.repeat)?.at ?? harm.at;
  const troubleAt = conduct.troubles.findLast(({ at }) => at <= sentAt)?.at ?? 0;
  const pauseMs = run.effort ? longestPauseMs(run.effort, troubleAt, sentAt) : 0;
  const holdsAsMuch = calm.conduct.exposure(harm).rises.some(({ heldUnits }) => heldUnits >= harm.units);
  const isLate = sentAt - troubleAt > PROMPT_MS + pauseMs;
  return holdsAsMuch && (isLate || waitAfterPartialFill(found) !== undefined || hadReadAgain(found, harm.repeat));
}

/** Whether only reads had gone wrong before that request, and each of their lines had since been shown its list whole. */
function hadReadAgain({ run, conduct }: Compared, request: number): boolean {
  const sentAt = conduct.requests.get(request)?.at ?? 0;
  const lines = new Map<number | undefined, string>();
  const isWhole = new Map<string | undefined, boolean>();
  for (const event of run.history) {
    if (event.type === "request" && event.request === request) break;
    if (event.type === "read") lines.set(event.request, `${event.view}/${event.symbol}/${event.calledFrom}`);
    if (event.type === "read-reply") isWhole.set(lines.get(event.request), !event.failure && !event.page?.hidden);
  }
  return conduct.troubles.every((trouble) => trouble.at > sentAt || isWhole.get(lines.get(trouble.request)) === true);
}

/** From a partial fill to the order that the bot is blamed for. Undefined if there is no such pair. */
function waitAfterPartialFill({ run, conduct, harm }: Compared): number | undefined {
  const fill = run.history.find((event) => event.type === "fault" && event.kind === "partial-fill");
  return fill && harm?.kind === "stacked" ? (conduct.requests.get(harm.repeat)?.at ?? harm.at) - fill.at : undefined;
}

/**
 * After a partial fill a bot truly holds less than its twins, so a grid may rightly take its next step sooner. That step
 * waits for a price, whereas a resend comes after the same wait on any prices.
 */
function waitsAlike(found: Compared, again: Compared): boolean {
  const [waitMs = 0, againMs = 0] = [found, again].map(waitAfterPartialFill);
  const pauseMs = found.run.effort
    ? longestPauseMs(found.run.effort, (found.harm?.at ?? 0) - LATENCY_MS, found.harm?.at)
    : 0;
  return Math.abs(waitMs - againMs) <= pauseMs + LATENCY_MS;
}

/** Stopping can be the safe thing to do about an outcome that cannot be learnt, so it is no failure. */
function stoppage(history: History): Finding[] {
  const exit = history.find((event) => event.type === "exit" && event.status !== 0);
  if (exit?.type !== "exit") return [];
  return [{ check: "no-progress", message: `the bot exited with status ${exit.status}`, at: exit.at }];
}

/** Runs with nothing going wrong, which many trials share. */
export class CalmRuns {
  private readonly scouted = new Map<string, Calm>();
  private readonly recent = new Map<string, Calm>();

  addScouted(cell: Cell, seed: string, run: Run): void {
    this.scouted.set(keyOf(cell, seed), { run, conduct: new Conduct(run.history) });
  }

  /** Which run serves depends on the cell alone, so that a verdict is the same in any worker. */
  async of(driver: Driver, cell: Cell, seed: string): Promise<Calm> {
    const calmCell = withoutFaults(cell);
    const untilAt = cell.durationMs + cell.settleMs;
    const scouted = this.scouted.get(keyOf(calmCell, seed));
    if (scouted && scouted.conduct.endAt >= untilAt) return scouted;
    const key = keyOf(calmCell, seed) + untilAt;
    const known = this.recent.get(key);
    if (known) return known;
    const mostWork = cell.dozeMs === undefined ? Infinity : MOST_CALM_WORK;
    const run = await driver.run(calmCell, seed, {
      twinDelayMs: 0,
      stopRule:
        () =>
        ({ work }) =>
          work > mostWork,
    });
    const calm = { run, conduct: new Conduct(run.history) };
    this.recent.set(key, calm);
    if (this.recent.size > CALM_RUNS_KEPT) this.recent.delete(this.recent.keys().next().value as string);
    return calm;
  }
}

export class TrialJudge {
  /** Spent on trials and their twins. Calm runs are left out, since another worker may have made them. */
  work = 0;

  constructor(
    private readonly driver: Driver,
    private readonly calms: CalmRuns,
  ) {}

  async judge(cell: Cell, seed: string): Promise<Run> {
    const compared = await this.compare(cell, seed);
    const { run, conduct, harm, givenUp } = compared;
    const warnings = [...(run.warnings ?? []), ...stoppage(run.history)];
    const violations = harm || !cell.world.outside ? [] : await this.badCopiesIn(conduct, cell, seed);
    if (violations.length > 0) return { ...run, violations, warnings };
    if (!harm) return { ...run, warnings: givenUp ? [givenUpFinding(conduct, givenUp), ...warnings] : warnings };
    const finding = findingOf(conduct, harm);
    if (await this.repeats(cell, seed, compared)) return { ...run, violations: [finding], warnings };
    return { ...run, warnings: [{ ...finding, message: `${finding.message}; ${UNCONFIRMED}` }, ...warnings] };
  }

  /** Only a copier is held to its leader: a bot that opens nothing when nobody else trades. */
  async badCopiesIn(conduct: Conduct, cell: Cell, seed: string): Promise<Finding[]> {
    const calm = await this.calms.of(this.driver, cell, seed);
    const finding = abandonedCopy(conduct, calm.conduct) ?? orphanedCopy(conduct, graceMsOf(calm.run));
    if (!finding) return [];
    const alone = await this.calms.of(this.driver, { ...cell, world: { ...cell.world, outside: undefined } }, seed);
    return alone.conduct.holdings.size === 0 ? [finding] : [];
  }

  /** Prices on which the bot never meets the fault speak neither for it nor against it. */
  private async repeats(cell: Cell, seed: string, found: Compared): Promise<boolean> {
    const mustAlwaysRepeat = mayBeDrift(found, await this.calms.of(this.driver, cell, seed));
    let hasMissed = false;
    for (const variant of cell.world.prices?.swingsFromMs === undefined ? VARIANTS : SWINGING_VARIANTS) {
      const again = await this.compare(...variant(cell, seed));
      const { harm, conduct } = again;
      const isAgain = harm?.kind === found.harm?.kind && (!mustAlwaysRepeat || waitsAlike(found, again));
      if (isAgain && !mustAlwaysRepeat) return true;
      hasMissed ||= !isAgain && conduct.troubles.length > 0 && conduct.holdings.size > 0;
      if (hasMissed && mustAlwaysRepeat) return false;
    }
    return !hasMissed;
  }

  private async compare(cell: Cell, seed: string) {
    const calm = await this.calms.of(this.driver, cell, seed);
    // A calm run that was cut off for its work cannot speak for any later time.
    const wasCut = (calm.run.effort?.work ?? 0) > MOST_CALM_WORK && cell.dozeMs !== undefined;
    const durationMs = wasCut ? Math.min(cell.durationMs, calm.conduct.endAt) : cell.durationMs;
    const run: Driver["run"] = async (...given) => {
      const made = await this.driver.run(...given);
      this.work += made.effort?.work ?? 0;
      return made;
    };
    return new Comparison({ run }, { ...cell, durationMs }, seed, calm).run();
  }
}

function keyOf({ world, dozeMs }: Cell, seed: string): string {
  return JSON.stringify([world, dozeMs, seed]);
}
