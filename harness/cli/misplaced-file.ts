/** Files that MT5 users have at hand, and what to do with one that was given in place of a file of ours. */
import { statSync } from "node:fs";
import { extname } from "node:path";
import { InputError } from "../../scenarios/input-error.ts";
import { shellWord } from "../campaigns/cells/shell-word.ts";

const RUN_THE_BOT = 'fillproof runs the bot itself: "fillproof run --bot MyEA.mq5".';

/** By their endings: what such a file is, and the advice for one of that name. */
const KINDS: readonly (readonly [endings: RegExp, advice: (name: string) => string])[] = [
  [/^(mq5|py|[cm]?[jt]s)$/, (name) => `a bot's source. Give it as --bot ${name}.`],
  [/^mq4$/, () => "MQL4 source, and fillproof runs MQL5."],
  [
    /^ex[45]$/,
    (name) =>
      `a compiled program. fillproof needs its MQL5 source: give --bot ${name.replace(/ex[45](?='?$)/i, "mq5")}.`,
  ],
  [/^mqh$/, () => "an MQL5 header. Give the .mq5 file that includes it as --bot, and its folder as --include."],
  [/^set$/, (name) => `an Expert Advisor's inputs. Give it with the source: --bot MyEA.mq5 --set ${name}.`],
  [
    /^log$/,
    () =>
      `a log, such as the terminal writes. ${RUN_THE_BOT} ` +
      'To repeat an incident from a log, write its fault in a scenario: "fillproof list faults" shows the kinds.',
  ],
  [/^(html?|xlsx)$/, () => `a report, such as the Strategy Tester's, in which no reply is ever lost. ${RUN_THE_BOT}`],
  [
    /^(ini|tpl|chr)$/,
    () =>
      "settings of the terminal or its tester. Give the chart as --symbol and --timeframe, and inputs as --set FILE.set.",
  ],
  [/^csv$/, () => 'a table. If it holds ticks, name it in a scenario, as "market: { EURUSD: { ticks: FILE } }".'],
];

/** `role` is what it was given as, such as "a scenario". */
export function refuseMisplaced(path: string, role: string): void {
  const ending = extname(path).slice(1).toLowerCase();
  const advice = KINDS.find(([endings]) => endings.test(ending))?.[1];
  if (advice && statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new InputError(`${path} is not ${role}. It looks like ${advice(shellWord(path))}`);
}
