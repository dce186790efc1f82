import { formatAnnotations } from "../../reports/annotations.ts";
import { writeReport } from "../../reports/files.ts";
import type { Report } from "../../reports/report.ts";
import { formatRun } from "../../reports/terminal.ts";
import { EXIT_CODE } from "./exit-code.ts";
import { inertLines, print, terminalStyle } from "./terminal.ts";

/** Prints a report, writes its files and gives its exit code. It prints first, so a full disk hides no finding. */
export async function publish(report: Report, out: string): Promise<number> {
  if (process.env.GITHUB_ACTIONS === "true") print(formatAnnotations(report));
  print(formatRun(report, terminalStyle()));
  await writeReport(report, out);
  if (process.stderr.isTTY)
    console.error(inertLines(`The reports are in ${out}; "fillproof view" or report.html shows them.`));
  return EXIT_CODE[report.verdict];
}
