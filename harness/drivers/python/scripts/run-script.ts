import type { Finding } from "../../../../reports/report.ts";
import type { Cell } from "../../../../scenarios/cell.ts";
import type { History } from "../../../../simulator/history.ts";
import type { Run } from "../../driver.ts";
import { type PlayOptions, play, type Setting } from "../play.ts";
import type { Observations } from "../python-life.ts";
import { excessOf, isInStep, type Runs } from "./compare.ts";
import { Conduct } from "./conduct.ts";
import { ScriptFindings } from "./findings.ts";
import { type Nomination, sentAfterPartialFill, sentInTheDark } from "./nominate.ts";

/** Later nominations are judged by the last of these. */
const MAX_REPLAYS = 20;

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

async function decide(
  nominations: readonly Nomination[],
  faulted: Conduct,
  findings: ScriptFindings,
  replayFrom: (since: number) => Promise<History>,
): Promise<void> {
  let replay: Replay | undefined;
  let replays = 0;
  for (const nomination of nominations) {
    const isUndecided = findings.violations.length === 0 && replays < MAX_REPLAYS;
    if (!replay || (isUndecided && needsOwnReplay(nomination, replay))) {
      const { since } = nomination;
      replay = { since, faulted, replayed: new Conduct(await replayFrom(since)) };
      replays++;
    }
    const excess = excessOf(nomination, replay);
    if (excess > 0) findings.fail(nomination, replay, excess);
    else findings.warn(nomination, replay);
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
  const replay = async (spared: Omit<PlayOptions, "cell" | "seed">): Promise<History> =>
    (await play(setting, { cell, seed, ...spared })).run.history;
  const faulted = new Conduct(run.history);
  const findings = new ScriptFindings();
  await decide(sentInTheDark(run.history), faulted, findings, (truthfulFromMs) => replay({ truthfulFromMs }));
  // Other fills can lead a script anywhere, so none of these may be left to be judged by another's replay.
  const resends = sentAfterPartialFill(run.history).slice(0, MAX_REPLAYS);
  await decide(resends, faulted, findings, (wholeFromMs) => replay({ wholeFromMs }));
  return { ...run, violations: findings.violations, warnings: [...findings.warnings, ...stoppages(seen)] };
}
