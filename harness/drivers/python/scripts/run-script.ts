import type { Cell } from "../../../../scenarios/cell.ts";
import type { Run } from "../../driver.ts";
import { play, type Setting } from "../play.ts";
import { compare, type ScriptFindings } from "./compare.ts";
import { nominate } from "./nominate.ts";

/** Runs a whole script, and again with truthful answers if it sent an order while an earlier one was hidden. */
export async function runScript(setting: Setting, cell: Cell, seed: string): Promise<Run> {
  const { run, seen } = await play(setting, { cell, seed });
  const nominations = nominate(run.history);
  let findings: ScriptFindings = { violations: [], warnings: [] };
  if (nominations.length > 0) {
    const replay = await play(setting, { cell, seed, truthful: true });
    findings = compare(nominations, run.history, replay.run.history);
  }
  // Stopping can be the safe thing to do about an outcome that it cannot learn, so this is no failure.
  if (seen.exit && seen.exit.status !== 0) {
    const message = `The script exited with status ${seen.exit.status}, and looks after its positions no more`;
    findings.warnings.push({ check: "no-progress", message, at: seen.exit.at });
  }
  return { ...run, ...findings };
}
