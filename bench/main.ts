/** `npm run bench [-- PART ...]` prints the table of docs/performance.md. */

import { availableParallelism, cpus } from "node:os";
import { measureFakeTimers } from "./fake-timers.ts";
import { type Figure, figureRow } from "./figure.ts";
import { mql5Figures } from "./mql5.ts";
import { benchPython } from "./python.ts";
import { scriptFigures } from "./scripts.ts";
import { costFigures, deepFigures, shallowFigures } from "./search/figures.ts";
import { memoryFigures, workersFigures } from "./search/scaling.ts";
import { sigkillFigures } from "./sigkill.ts";
import { gateFigures, scaleFigures } from "./whole-command.ts";

async function fakeTimersFigures(): Promise<Figure[]> {
  return (await measureFakeTimers()).flatMap(({ client, driverRunsPerSecond, ratio }) => [
    { name: `\`fake-timers\`, a bot on ${client}`, value: driverRunsPerSecond, unit: "runs/s" },
    { name: "The same ÷ plain msw with `runAllAsync`", value: ratio, unit: "×", goal: { min: 1 } },
  ]);
}

async function pythonFigures(): Promise<Figure[]> {
  const figures = await benchPython();
  return [
    { name: "A polling Python script's hour", value: figures.pollingHourSeconds, unit: "s", goal: { max: 1 } },
    { name: "A Python `on_signal` bot", value: figures.onSignalRunsPerSecond, unit: "runs/s" },
    { name: "The same without `fork`", value: figures.onSignalRunsPerSecondWithoutFork, unit: "runs/s" },
  ];
}

const PARTS: Record<string, () => Figure[] | Promise<Figure[]>> = {
  gate: gateFigures,
  direct: costFigures,
  scale: scaleFigures,
  python: pythonFigures,
  scripts: scriptFigures,
  mql5: mql5Figures,
  "fake-timers": fakeTimersFigures,
  deep: deepFigures,
  shallow: shallowFigures,
  workers: workersFigures,
  search: memoryFigures,
  sigkill: sigkillFigures,
  mutation: async () => (await import("./mutation/score.ts")).mutationFigures(),
};

const asked = process.argv.slice(2);
const unknown = asked.filter((name) => !Object.hasOwn(PARTS, name));
if (unknown.length > 0) {
  console.error(`There is no part "${unknown[0]}". Choose from: ${Object.keys(PARTS).join(", ")}.`);
  process.exit(2);
}
console.log(`Node ${process.versions.node}, ${availableParallelism()} cores, ${cpus()[0]?.model}\n`);
console.log("| Figure | Measured | Goal |\n|---|---|---|");
for (const [name, measure] of Object.entries(PARTS)) {
  if (asked.length === 0 || asked.includes(name)) console.log((await measure()).map(figureRow).join("\n"));
}
