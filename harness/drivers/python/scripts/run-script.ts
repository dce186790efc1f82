import type { Finding } from "../../../../reports/report.ts";
import type { Cell } from "../../../../scenarios/cell.ts";
import type { History } from "../../../../simulator/history.ts";
import type { Run } from "../../driver.ts";
import { play, type Setting } from "../play.ts";
import type { Observations } from "../python-life.ts";
import { excessOf, isInStep, type Runs } from "./compare.ts";
import { Conduct } from "./conduct.ts";
import { ScriptFindings } from "./findings.ts";
import { type Nomination, nominate } from "./nominate.ts";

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

async function findDuplicates(history: History, replayFrom: (since: number) => Promise<History>) {
  const findings = new ScriptFindings();
  let replay: Replay | undefined;
  let replays = 0;
  for (const nomination of nominate(history)) {
    const isUndecided = findings.violations.length === 0 && replays < MAX_REPLAYS;
    if (!replay || (isUndecided && needsOwnReplay(nomination, replay))) {
      const { since } = nomination;
      const faulted: Conduct = replay?.faulted ?? new Conduct(history);
      replay = { since, faulted, replayed: new Conduct(await replayFrom(since)) };
      replays++;
    }
    const excess = excessOf(nomination, replay);
    if (excess > 0) findings.fail(nomination, replay, excess);
    else findings.warn(nomination, replay);
  }
  return findings;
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

/** Runs a whole script, and again with truthful answers if it sent an order while an earlier one was hidden. */
export async function runScript(setting: Setting, cell: Cell, seed: string): Promise<Run> {
  const { run, seen } = await play(setting, { cell, seed });
  const { violations, warnings } = await findDuplicates(
    run.history,
    async (truthfulFromMs) => (await play(setting, { cell, seed, truthfulFromMs })).run.history,
  );
  return { ...run, violations, warnings: [...warnings, ...stoppages(seen)] };
}
