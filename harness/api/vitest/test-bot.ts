import { basename, relative } from "node:path";
import { afterAll, describe, test } from "vitest";
import type { CellReport, CellVerdict } from "../../../reports/report.ts";
import { formatFailure } from "../../../reports/terminal.ts";
import { shellWord } from "../../campaigns/cells/shell-word.ts";
import { type BotTestOptions, pathOf, planRuns } from "./run-scenarios.ts";

/** In real time. A cell takes milliseconds, but the first also loads the bot's packages. */
const TIMEOUT_MS = 60_000;

/** The command can replay only a scenario that it can read, so one written in code is replayed by its test. */
function replayCommand({ pack, source, name, replay }: CellReport, testFile: string): string {
  if (pack !== undefined || source !== undefined) return replay;
  const pattern = ` ${name.replace(/[^\w =,-]/g, "\\$&")}$`;
  return `npx vitest run ${shellWord(relative(".", testFile))} -t ${shellWord(pattern)}`;
}

function failure(report: CellReport): Error {
  const error = new Error(formatFailure(report, { color: false, width: 110 }));
  error.name = report.verdict === "fail" ? "ScenarioFailed" : "ScenarioInconclusive";
  // Our own frames would only push the timeline off the screen.
  error.stack = `${error.name}: ${error.message}`;
  return error;
}

/** Declares a suite with one test for each cell. Only a pass is green; a cell that does not suit the bot is skipped. */
export function testBot(options: BotTestOptions): void {
  describe(basename(pathOf(options.bot)), async () => {
    const { cells, run } = await planRuns(options);
    const verdicts: CellVerdict[] = [];
    for (const cell of cells) {
      test(cell.name, { timeout: TIMEOUT_MS }, async ({ skip, task }) => {
        const report = await run(cell);
        verdicts.push(report.verdict);
        if (report.verdict === "skipped") skip(report.reason);
        if (report.verdict !== "pass") throw failure({ ...report, replay: replayCommand(report, task.file.filepath) });
      });
    }
    afterAll(() => {
      if (verdicts.length === cells.length && verdicts.every((verdict) => verdict === "skipped")) {
        throw new Error(
          "Inconclusive: every cell was skipped, so nothing was tested. Choose scenarios that suit this bot.",
        );
      }
    });
  });
}
