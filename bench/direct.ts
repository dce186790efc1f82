/** The direct driver against the bare loop, and against the same runs under fake-timers' `runAllAsync`. */
import { createClock } from "@sinonjs/fake-timers";
import { MemoryJournal } from "../engine/adapters/memory-journal.ts";
import type { Clock } from "../engine/ports/index.ts";
import * as engine from "../harness/bots/engine.ts";
import { hashHistory } from "../harness/campaigns/cells/history-hash.ts";
import { directDriver } from "../harness/drivers/direct/driver.ts";
import { judge } from "../harness/judge/judge.ts";
import { VOCABULARY } from "../harness/judge/vocabulary.ts";
import { IncarnationContext } from "../harness/run/context.ts";
import type { Run } from "../harness/run/driver.ts";
import { Session } from "../harness/run/session.ts";
import { StateDir } from "../harness/run/state-dir.ts";
import type { Cell } from "../scenarios/cell.ts";
import { cellsOf } from "../scenarios/load.ts";
import { BARE_EVENTS_PER_RUN, bareRun } from "./bare-loop.ts";
import type { Figure } from "./figure.ts";
import { bestRates } from "./rate.ts";

const [TYPICAL] = cellsOf(
  {
    name: "typical",
    signals: [{ at: "0s", action: "buy", symbol: "EURUSD", volume: 1, repeat: 3, every: "10s" }],
    faults: [
      { kind: "requote", op: "open", nth: 1 },
      { kind: "lost-response", op: "open", nth: 3 },
      { kind: "stale-read", lag: "2s" },
    ],
  },
  { vocabulary: VOCABULARY },
) as [Cell];

const SEEDS_COMPARED = 100;

async function underFakeTimers(cell: Cell, seed: string): Promise<Run & { events: number }> {
  const timers = createClock(0);
  let events = 0;
  const clock: Clock = {
    monotonicMs: () => timers.now,
    wallMs: () => cell.world.startMs + timers.now,
    after(delayMs, callback) {
      const fire = (): void => {
        events++;
        // Otherwise a timer of 0 ms set from inside another would take 1 ms, and the runs would differ.
        timers.duringTick = false;
        callback();
      };
      const handle = timers.setTimeout(fire, Math.max(0, Math.ceil(delayMs)));
      return { cancel: () => timers.clearTimeout(handle) };
    },
  };
  const disk = new MemoryJournal();
  const stateDir = new StateDir();
  const session = new Session({
    cell,
    seed,
    clock,
    host: {
      start: (incarnation, simulation) =>
        engine.default(
          new IncarnationContext({ cell, seed, incarnation, simulation, clock, disk, stateDir, isBundled: true }),
        ),
    },
  });
  await timers.runAllAsync();
  return { ...session.run, events };
}

export async function directFigures(): Promise<Figure[]> {
  const driver = directDriver(engine, { isEngine: true, isBundled: true });
  const check = (run: Run): void => {
    const { verdict } = judge(TYPICAL, run, { profile: driver.profile, strict: true, dishonest: false });
    if (verdict !== "pass") throw new Error(`The workload's verdict is ${verdict}, so its speed means nothing.`);
  };
  let events = 0;
  for (let seed = 0; seed < SEEDS_COMPARED; seed++) {
    const faked = await underFakeTimers(TYPICAL, String(seed));
    events += faked.events;
    if (hashHistory(faked.history) !== hashHistory((await driver.run(TYPICAL, String(seed))).history)) {
      throw new Error(`With seed ${seed} the two sides do not make the same run.`);
    }
  }
  const rates = await bestRates(
    {
      bare: bareRun,
      direct: async (seed) => check(await driver.run(TYPICAL, String(seed))),
      faked: async (seed) => check(await underFakeTimers(TYPICAL, String(seed))),
    },
    { rounds: 5, roundMs: 1000 },
  );
  await driver.close();
  const bareEvents = rates.bare * BARE_EVENTS_PER_RUN;
  const directEvents = (rates.direct * events) / SEEDS_COMPARED;
  return [
    { name: "`direct`, typical workload", value: rates.direct, unit: "runs/s" },
    { name: "The same, in timers fired", value: directEvents, unit: "events/s" },
    { name: "The bare loop", value: bareEvents, unit: "events/s" },
    { name: "`direct` ÷ the bare loop", value: (100 * directEvents) / bareEvents, unit: "%", goal: { min: 25 } },
    { name: "`direct` ÷ `runAllAsync`", value: rates.direct / rates.faked, unit: "×", goal: { min: 3 } },
  ];
}
