import { openPythonDriver } from "../harness/drivers/python/driver.ts";
import { VOCABULARY } from "../harness/judge/vocabulary.ts";
import type { Driver } from "../harness/run/driver.ts";
import type { Cell } from "../scenarios/cell.ts";
import { cellsOf, type ScenarioInput } from "../scenarios/load.ts";
import { packagePath } from "../scenarios/package-path.ts";

export interface PythonFigures {
  /** Real seconds for a simulated hour of a script that reads its positions and a quote every second. The median. */
  readonly pollingHourSeconds: number;
  /** Whole runs of the corrected example: 3 signals and 3 faults. */
  readonly onSignalRunsPerSecond: number;
  /** The same with a new interpreter for each run, as on Windows and macOS. */
  readonly onSignalRunsPerSecondWithoutFork: number;
}

const HOUR: ScenarioInput = { name: "hour", duration: "1h", settle: "0s" };

const TYPICAL: ScenarioInput = {
  name: "typical",
  signals: [{ at: "0s", action: "buy", symbol: "EURUSD", volume: 1, repeat: 3, every: "5s" }],
  faults: [
    { kind: "timeout", op: "open", executes: true },
    { kind: "requote", op: "open", nth: 2 },
    { kind: "stale-read", lag: "2s" },
  ],
};

/** The seconds that each run took, after one that is not counted, for about `forMs` in all. */
async function timeRuns(opening: Promise<Driver>, scenario: ScenarioInput, forMs: number): Promise<number[]> {
  const driver = await opening;
  try {
    const cell = cellsOf(scenario, { vocabulary: VOCABULARY })[0] as Cell;
    const { history } = await driver.run(cell, "warm-up");
    if (!history.some(({ type }) => type === "deal")) throw new Error("The bot under measurement did not trade");
    const seconds: number[] = [];
    const until = performance.now() + forMs;
    while (seconds.length < 3 || performance.now() < until) {
      const start = performance.now();
      await driver.run(cell, String(seconds.length));
      seconds.push((performance.now() - start) / 1000);
    }
    return seconds;
  } finally {
    await driver.close();
  }
}

function perSecond(seconds: readonly number[]): number {
  return seconds.length / seconds.reduce((sum, each) => sum + each, 0);
}

export async function benchPython({
  forMs = 3000,
  python,
}: {
  forMs?: number;
  python?: string;
} = {}): Promise<PythonFigures> {
  const open = (bot: string, fork?: boolean): Promise<Driver> =>
    openPythonDriver({ bot: packagePath(bot), driver: "python", python }, { fork });
  const hours = (await timeRuns(open("bench/python/polling_hour.py"), HOUR, forMs)).sort((a, b) => a - b);
  const corrected = "examples/python/corrected.py";
  return {
    pollingHourSeconds: hours[hours.length >> 1] as number,
    onSignalRunsPerSecond: perSecond(await timeRuns(open(corrected), TYPICAL, forMs)),
    onSignalRunsPerSecondWithoutFork: perSecond(await timeRuns(open(corrected, false), TYPICAL, forMs)),
  };
}
