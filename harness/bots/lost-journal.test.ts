/** Generated runs, at whose end the engine loses its journal and gets every signal again. */
import { expect, test } from "vitest";
import { MemoryJournal, sleep } from "../../engine/index.ts";
import { loadJournal } from "../../engine/owner.ts";
import { StoppableClock } from "../../engine/stoppable-clock.ts";
import { generator } from "../../scenarios/generate/generate.ts";
import { directDriver } from "../drivers/direct/driver.ts";
import { judge } from "../judge/judge.ts";
import { startEngineBot, supports } from "./engine.ts";

const generate = generator({ seed: "loss", supports, isEngine: true, unreachableFaults: [], dishonest: false });
const EXCESS = ["duplicate-fill", "duplicate-order", "over-close"];

function losingItsJournal(atMs) {
  return async (context) => {
    const { venue } = context;
    const signals = [];
    const clock = new StoppableClock(context.clock);
    const subscribe = (listener) => venue.subscribe((event) => clock.stopped || listener(event));
    const first = await startEngineBot({ ...context, clock }, { ...venue, subscribe });
    context.clock.after(atMs, async () => {
      clock.stop();
      const journal = new MemoryJournal();
      await loadJournal(journal, venue.accountId);
      const second = await startEngineBot({ ...context, journal }, venue);
      for (const signal of signals) void second.onSignal(signal);
      await sleep(context.clock, 120_000);
    });
    return {
      onSignal(signal) {
        signals.push(signal);
        return first.onSignal(signal);
      },
    };
  };
}

async function excessIn(number, commentLength) {
  const drawn = generate(number);
  const faults = drawn.world.faults.filter(({ kind }) => !/crash|comment/.test(kind));
  const world = { ...drawn.world, faults, venue: { ...drawn.world.venue, commentLength } };
  const cell = { ...drawn, world, settleMs: 400_000 };
  const driver = directDriver({ supports, default: losingItsJournal(cell.durationMs + 200_000) }, { isBundled: true });
  const run = await driver.run(cell, cell.seed).finally(() => driver.close());
  const { lies, violations } = judge(cell, run, { profile: driver.profile, strict: false, dishonest: false });
  expect(run.history.find(({ type }) => type === "died")).toBeUndefined();
  return lies.length > 0 ? [] : violations.filter(({ check }) => EXCESS.includes(check));
}

const numbers = (count) => Array.from({ length: count }, (_, index) => index + 1);

test("no signal trades more than it asked", async () => {
  for (const number of numbers(150)) expect(await excessIn(number, 31), `run ${number}`).toEqual([]);
});

test("at a broker that keeps no comments, the same runs do find duplicates", async () => {
  const excess = [];
  for (const number of numbers(10)) excess.push(...(await excessIn(number, 0)));
  expect(excess).not.toEqual([]);
});
