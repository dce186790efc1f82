import type { Verdict } from "../../../reports/report.ts";
import { formatFailure } from "../../../reports/terminal.ts";
import { counted, whole } from "../../../reports/text/quantities.ts";
import { bare } from "../../../scenarios/generate/generate.ts";
import { chooseParameter } from "../../../scenarios/generate/sweep-parameters.ts";
import { InputError } from "../../../scenarios/input-error.ts";
import { formatDuration } from "../../../scenarios/schema/duration.ts";
import { filterCells } from "../../campaigns/gate/select.ts";
import { findMargin, type Margin } from "../../campaigns/search/margin.ts";
import { Runner } from "../../campaigns/search/runner.ts";
import { confirm, save } from "../../campaigns/search/save.ts";
import { EXIT_CODE } from "../exit-code.ts";
import type { Flags } from "../flags.ts";
import { interruptible } from "../interrupt.ts";
import { readProfile, suitableCells } from "../search-settings.ts";
import { outFolder, readCells, readSettings, warnOfRealTime, withPool } from "../settings.ts";
import { inertLines, Progress, print, terminalStyle } from "../terminal.ts";

interface MarginFlags extends Flags {
  readonly vary?: string;
  readonly max?: number;
  readonly step?: number;
}

const DEFAULT_MAX_MS = 30_000;
const DEFAULT_STEPS = 60;
const MAX_STEPS = 100_000;

function verdictOf({ first, passed }: Margin, stopped: string | undefined): Verdict {
  if (first) return "fail";
  return passed > 0 && stopped === undefined ? "pass" : "inconclusive";
}

function answerOf(margin: Margin, label: string, stopped: string | undefined): string {
  const { first, passed, spared, dishonest, inconclusive, clearMs = 0, doubt } = margin;
  const found = first
    ? `first ${first.failure.check} at ${formatDuration(first.ms)} of ${label}`
    : passed > 0
      ? `no failure up to ${formatDuration(clearMs)} of ${label}, at ${counted(passed, "value")}`
      : `no value of ${label} tested the bot`;
  return [
    found,
    first && passed + spared > 0 && `none at ${counted(passed + spared, "smaller value")}`,
    !first && spared > 0 && `no fault fired at ${counted(spared, "value")}`,
    inconclusive > 0 && `${whole(inconclusive)} inconclusive (${doubt})`,
    dishonest > 0 && `${whole(dishonest)} discarded as dishonest`,
    stopped,
  ]
    .filter(Boolean)
    .join("; ");
}

function readRange({ max: maxMs = DEFAULT_MAX_MS, step }: MarginFlags): { maxMs: number; stepMs: number } {
  const stepMs = step ?? Math.ceil(maxMs / DEFAULT_STEPS);
  if (maxMs / stepMs <= MAX_STEPS) return { maxMs, stepMs };
  throw new InputError(`That is over ${whole(MAX_STEPS)} values to try. Give a larger --step or a smaller --max.`);
}

export default async function margin(target: string, flags: MarginFlags): Promise<number> {
  const range = readRange(flags);
  const settings = await readSettings(flags);
  const { config, bot, cellOptions } = settings;
  const shelf = { out: outFolder(flags, config), bot: bot.label, naming: cellOptions };
  const cells = filterCells(await readCells([target], config), flags.filter);
  const progress = new Progress();
  const answers: { verdict: Verdict; text: string }[] = [];

  await interruptible((interrupt) =>
    withPool(settings, async (pool) => {
      const scans = suitableCells(cells, await readProfile(pool, bot.label), bot.label).map((cell) => ({
        name: cell.name,
        parameter: chooseParameter(bare(cell, cellOptions.seed), cell.name, flags.vary),
      }));
      const values = Math.ceil(range.maxMs / range.stepMs) + 1;
      warnOfRealTime(
        settings,
        scans.flatMap(({ parameter }) => Array(values).fill(parameter.cellAt(0))),
      );
      const runner = new Runner(pool, cellOptions, interrupt);
      for (const { name, parameter } of scans) {
        const onProgress = (ms: number): void => progress.show(`${name}: ${formatDuration(ms)} of ${parameter.label}`);
        const found = await findMargin(runner, { ...range, cellAt: parameter.cellAt, onProgress }).finally(() =>
          progress.clear(),
        );
        const saved = found.first && (await save(await confirm(runner, found.first.failure), shelf));
        const isFirstFailure = answers.every(({ verdict }) => verdict !== "fail");
        if (saved && isFirstFailure) print(`${formatFailure(saved.report, terminalStyle())}\n`);
        const verdict = verdictOf(found, runner.stopped);
        const answer = answerOf(found, parameter.label, runner.stopped);
        answers.push({
          verdict,
          text: `${verdict.toUpperCase()} ${bot.label} in ${name}: ${answer}${saved ? `; saved as ${saved.file}` : ""}`,
        });
        if (runner.stopped !== undefined) break;
      }
    }),
  );
  for (const { text } of answers) print(inertLines(text));
  const worst = (["fail", "inconclusive"] as const).find((each) => answers.some(({ verdict }) => verdict === each));
  return EXIT_CODE[worst ?? "pass"];
}
