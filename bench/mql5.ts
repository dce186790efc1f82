import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { openMql5Driver } from "../harness/drivers/mql5/driver.ts";
import { VOCABULARY } from "../harness/judge/vocabulary.ts";
import type { Progress } from "../harness/run/driver.ts";
import type { Cell } from "../scenarios/cell.ts";
import { cellsOf } from "../scenarios/load.ts";
import { packagePath } from "../scenarios/package-path.ts";
import type { History } from "../simulator/history.ts";
import { DAY_MS } from "../simulator/market/calendar.ts";
import type { Figure } from "./figure.ts";
import { runByHand } from "./mql5/by-hand.ts";

const SEED = "bench";
const CHART = { symbol: "EURUSD" };
const ROUNDS = 3;
/** Two days from the default start lie in one trading week, and the price ticks twice a second. */
const DAYS = 2;
const TICKS = DAYS * 24 * 3600 * 2;

function cellOf(days: number): Cell {
  const [cell] = cellsOf({ name: "quiet", duration: "1h", settle: "0s" }, { vocabulary: VOCABULARY });
  return { ...(cell as Cell), durationMs: days * DAY_MS };
}

/** In the processor's seconds, so that other work on the machine counts less. */
async function timed(run: () => History | Promise<History>): Promise<{ seconds: number; deals: number }> {
  const before = process.cpuUsage();
  const history = await run();
  const { user, system } = process.cpuUsage(before);
  return { seconds: (user + system) / 1e6, deals: history.filter(({ type }) => type === "deal").length };
}

/** What the heap gains between the end of the first day and that of the second, once the code is warm. */
async function bytesPerQuietTick(): Promise<number> {
  setFlagsFromString("--expose-gc");
  const collectGarbage = runInNewContext("gc") as () => void;
  const driver = await openMql5Driver({ bot: packagePath("bench/mql5/Quiet.mq5"), driver: "mql5", expert: CHART });
  const heapBytes: number[] = [];
  const weighEachDay = ({ at }: Progress): boolean => {
    if (at < (heapBytes.length + 1) * DAY_MS) return false;
    collectGarbage();
    return heapBytes.push(process.memoryUsage().heapUsed) === DAYS;
  };
  await driver.run(cellOf(DAYS + 1), SEED, { stopRule: () => weighEachDay });
  const [first, second] = heapBytes as [number, number];
  return (second - first) / (TICKS / DAYS);
}

export async function mql5Figures(): Promise<Figure[]> {
  const driver = await openMql5Driver({ bot: packagePath("bench/mql5/Crossing.mq5"), driver: "mql5", expert: CHART });
  const runCompiled = async (days: number) => (await driver.run(cellOf(days), SEED)).history;
  const best = { compiled: Infinity, byHand: Infinity };
  for (let round = 0; round < ROUNDS; round++) {
    const compiled = await timed(() => runCompiled(DAYS));
    const byHand = await timed(() => runByHand(cellOf(DAYS), SEED));
    if (compiled.deals === 0 || compiled.deals !== byHand.deals) {
      throw new Error(`The two must trade alike, but made ${compiled.deals} and ${byHand.deals} deals`);
    }
    best.compiled = Math.min(best.compiled, compiled.seconds);
    best.byHand = Math.min(best.byHand, byHand.seconds);
  }
  const month = await timed(() => runCompiled(30));
  return [
    { name: "A moving-average Expert Advisor", value: TICKS / best.compiled, unit: "ticks/s", goal: { min: 1e6 } },
    {
      name: "The same ÷ JavaScript written by hand",
      value: best.byHand / best.compiled,
      unit: "×",
      goal: { min: 0.5 },
    },
    { name: "Its simulated month, with every tick", value: month.seconds, unit: "s", goal: { max: 10 } },
    { name: "Memory kept for each quiet tick", value: await bytesPerQuietTick(), unit: "bytes", goal: { max: 1 } },
  ];
}
