import { inspect } from "node:util";
import { ReportFileError } from "../../reports/files.ts";
import { InputError } from "../../scenarios/input-error.ts";
import { EXIT_CODE } from "./exit-code.ts";
import { inertLines } from "./terminal.ts";

/** Prints an error that ended a command, and gives the exit code. A fault of ours says nothing about the bot. */
export function showError(error: unknown): number {
  if (error instanceof InputError || error instanceof ReportFileError) {
    console.error(inertLines(error.message));
    return EXIT_CODE.badInput;
  }
  console.error(`fillproof failed inside, so there is no verdict. Please report this:\n${inertLines(inspect(error))}`);
  return EXIT_CODE.inconclusive;
}
