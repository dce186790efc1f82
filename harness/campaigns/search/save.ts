/** Failures as scenario files. */
import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "yaml";
import { complaintOf } from "../../../reports/digest/failures.ts";
import { formatCell } from "../../../scenarios/format.ts";
import { InputError } from "../../../scenarios/input-error.ts";
import { cellsOf, loadCells } from "../../../scenarios/load.ts";
import { VOCABULARY } from "../../judge/vocabulary.ts";
import { type CellNaming, describeCell } from "../cells/cell-report.ts";
import type { Failure } from "./play.ts";
import type { Runner } from "./runner.ts";

export interface Shelf {
  /** The folder of the reports. */
  readonly out: string;
  readonly bot: string;
  readonly naming: CellNaming;
}

export interface Saved extends Failure {
  readonly file: string;
}

/**
 * Writes a failure under `failures/`, and gives it back with the cell that the file loads as. It is named after its
 * content, so a later search never writes another failure over it.
 */
export async function save({ cell, report, check }: Failure, { out, bot, naming }: Shelf): Promise<Saved> {
  const digest = createHash("sha256").update(formatCell(cell)).digest("hex");
  const name = `${check}-${digest.slice(0, 8)}`;
  const file = join(out, "failures", `${name}.yaml`);
  const named = { ...cell, name, scenario: name };
  const { replay } = describeCell({ ...named, source: { file, line: 1 } }, naming);
  const header = `${bot} fails ${complaintOf(report)}\n${replay}`;
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, formatCell(named, { header }));
  } catch (cause) {
    const advice = `Choose another folder with --out. The scenario is:\n\n${formatCell(named)}`;
    throw new InputError(`Cannot save a failure of ${check} as ${file}: ${(cause as Error).message}. ${advice}`);
  }
  const [loaded = named] = await loadCells([file], { vocabulary: VOCABULARY });
  return { cell: loaded, check, file, report: { ...report, ...describeCell(loaded, naming) } };
}

/** Runs a failure as it reads back from YAML. If that does not fail again, the run that did fail stands, and says so. */
export async function confirm(runner: Runner, failure: Failure, run?: number): Promise<Failure> {
  const [cell = failure.cell] = cellsOf(parse(formatCell(failure.cell)), { vocabulary: VOCABULARY });
  const outcome = await runner.tryCell(cell, run);
  if (!outcome) return failure;
  if (outcome.failure?.check === failure.check) return outcome.failure;
  const caveats = [...failure.report.caveats, "it did not fail the same way when its saved form was run again"];
  return { ...failure, report: { ...failure.report, caveats, replayable: false } };
}
