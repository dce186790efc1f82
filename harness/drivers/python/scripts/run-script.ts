import type { Finding } from "../../../../reports/report.ts";
import type { Cell } from "../../../../scenarios/cell.ts";
import type { Run } from "../../../run/driver.ts";
import { type PlayOptions, play, type Setting } from "../play.ts";
import type { Observations } from "../python-life.ts";
import { excessOf, isInStep, type Runs } from "./compare.ts";
import { Conduct } from "./conduct.ts";
import { ScriptFindings } from "./findings.ts";
import { type Nomination, sentAfterPartialFill, sentInTheDark } from "./nominate.ts";

/** For each kind of nomination. Later hidden orders are judged by the last replay. */
const MAX_REPLAYS = 20;

const ON_PURPOSE = "it does much the same when told the truth, so this may be on purpose";
const REPLAY_DIED = "its replay had died by then, so this could not be judged";
const THIN_BOOK = "the book is as thin in its replay, so this could not be judged";
const TOO_MANY = `this and later ones were not judged, since ${MAX_REPLAYS} partial fills had been replayed`;

interface Replay extends Runs {
  readonly since: number;
}

/**
 * One replay serves many nominations. But a script that sat out an early failed read has other fills from then on
 * than one that was told the truth, so a verdict that may rest on that gets a replay of its own.
 */
function needsOwnReplay(nomination: Nomination, replay: Replay): boolean {
  if (replay.since >= nomination.since) return replay.since > nomination.since;
  return excessOf(nomination, replay) > 0 || (nomination.link === "direct" && !isInStep(nomination, replay));
}

interface Case {
  readonly faulted: Conduct;
  readonly findings: ScriptFindings;
  replay(spared: Omit<PlayOptions, "cell" | "seed">): Promise<Conduct>;
}

async function judgeHidden({ faulted, findings, replay: replayWith }: Case): Promise<void> {
  let replay: Replay | undefined;
  let replays = 0;
  for (const nomination of sentInTheDark(faulted.history)) {
    const isUndecided = findings.violations.length === 0 && replays < MAX_REPLAYS;
    if (!replay || (isUndecided && needsOwnReplay(nomination, replay))) {
      const { since } = nomination;
      replay = { since, faulted, replayed: await replayWith({ truthfulFromMs: since }) };
      replays++;
    }
    const excess = excessOf(nomination, replay);
    if (excess > 0) findings.fail(nomination, replay, excess);
    else findings.warn(nomination, nomination.at >= replay.replayed.diedAt ? REPLAY_DIED : ON_PURPOSE);
  }
}

/** Other fills can lead a script anywhere, so each partial fill gets a replay of its own, until one shows a resend. */
async function judgePartialFills({ faulted, findings, replay }: Case): Promise<void> {
  const replays = new Map<number, Conduct>();
  for (const nomination of sentAfterPartialFill(faulted.history)) {
    const { since, at, hidden } = nomination;
    let replayed = replays.get(since);
    if (!replayed && findings.violations.length > 0) continue;
    if (!replayed && replays.size >= MAX_REPLAYS) return findings.warn(nomination, TOO_MANY);
    replayed ??= await replay({ truthfulFromMs: since, wholeFromMs: since });
    replays.set(since, replayed);
    const excess = excessOf(nomination, { faulted, replayed });
    if (excess > 0) findings.fail(nomination, { faulted, replayed }, excess);
    else if (at >= replayed.diedAt) findings.warn(nomination, REPLAY_DIED);
    else if (replayed.filledInPart(hidden.request)) findings.warn(nomination, THIN_BOOK);
  }
}

/** Stopping can be the safe thing to do about an outcome that it cannot learn, so none of these is a failure. */
function* stoppages({ exit, cutOffAt, unknownSymbols }: Observations): Generator<Finding> {
  const check = "no-progress";
  if (exit && exit.status !== 0) {
    const message = `the script exited with status ${exit.status}, and looks after its positions no more`;
    yield { check, message, at: exit.at };
  } else if (cutOffAt !== undefined) {
    const message = "the terminal restarted and the script never called initialize() again, so all its calls failed";
    yield { check, message, at: cutOffAt };
  }
  if (unknownSymbols.size > 0) {
    const names = [...unknownSymbols].join(", ");
    yield { check, message: `the script asked for ${names}, which the scenario does not define under "symbols"` };
  }
}

/** Runs a whole script, and replays it without the cause of each order that may repeat an earlier one. */
export async function runScript(setting: Setting, cell: Cell, seed: string): Promise<Run> {
  const { run, seen } = await play(setting, { cell, seed });
  const findings = new ScriptFindings();
  const trial: Case = {
    faulted: new Conduct(run.history),
    findings,
    replay: async (spared) => new Conduct((await play(setting, { cell, seed, ...spared })).run.history),
  };
  await judgeHidden(trial);
  await judgePartialFills(trial);
  return { ...run, violations: findings.violations, warnings: [...findings.warnings, ...stoppages(seen)] };
}
