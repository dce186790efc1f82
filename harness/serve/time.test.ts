import { expect, onTestFinished, test, vi } from "vitest";
import { cellsOf } from "../../scenarios/load.ts";
import { createSimulation } from "../../simulator/simulation.ts";
import { VirtualClock } from "../../simulator/virtual-clock.ts";
import { VOCABULARY } from "../judge/vocabulary.ts";
import { PacedClock } from "../run/real-time/paced-clock.ts";
import { atPresentDay } from "../run/real-time/present-day.ts";

const HOUR_MS = 3_600_000;

function paced(...delaysMs) {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const real = { ms: 0 };
  vi.spyOn(performance, "now").mockImplementation(() => real.ms);
  onTestFinished(() => void vi.useRealTimers().restoreAllMocks());
  const clock = new PacedClock(0);
  const fired = [];
  for (const delayMs of delaysMs) clock.after(delayMs, () => fired.push(clock.monotonicMs()));
  return { clock, fired, real };
}

test("after a stall, timers fire in order, each at its own time", () => {
  const { clock, fired, real } = paced(30, 10, 900);
  real.ms = 500;
  vi.runOnlyPendingTimers();
  expect([fired, clock.monotonicMs()]).toEqual([[10, 30], 500]);
});

test("a skip halts where it is told to, and real time goes on from there", () => {
  const { clock, fired, real } = paced(1000, 2000, 3000);
  clock.skipTo(5000, () => fired.length === 1);
  real.ms = 1500;
  clock.catchUp();
  expect([fired, clock.monotonicMs()]).toEqual([[1000, 2000], 2500]);
});

/** The broker's code for a buy every five hours of a week. */
function codesOfAWeek({ world }) {
  const clock = new VirtualClock(world.startMs);
  const connection = createSimulation({ world, seed: "1", clock }).connect();
  const body = { action: "open", symbol: "EURUSD", side: "buy", type: "market", volume: 0.01 };
  const codes = [];
  for (let hour = 0.5; hour < 168; hour += 5) {
    clock.after(hour * HOUR_MS, () => connection.trade({ body }, ({ value }) => codes.push(value.retcode)));
  }
  while (codes.length < 34) clock.step();
  return codes;
}

test.each(["2031-03-01T09:17:43.211Z", "2031-03-03T00:00:00Z", "2020-06-05T21:59:59.999Z"])(
  "a scenario begun at %s meets the trading hours that it meant",
  (now) => {
    const [cell] = cellsOf({ name: "week", duration: "168h" }, { vocabulary: VOCABULARY });
    const meant = codesOfAWeek(cell);
    expect(new Set(meant)).toEqual(new Set([10009, 10018]));
    expect(codesOfAWeek(atPresentDay(cell, Date.parse(now)))).toEqual(meant);
  },
);
