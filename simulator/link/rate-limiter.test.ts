import { expect, test } from "vitest";
import { BUY, bench, http } from "../testing/bench.ts";
import type { RateLimit } from "../world.ts";

function limited(limit: Partial<RateLimit>) {
  return bench([], { rateLimit: { max: 2, perMs: 1000, scope: "account", excess: "refuse", ...limit } });
}

test("refuses until the oldest request leaves the window", () => {
  const run = limited({});
  run.trade();
  run.trade();
  expect(run.trade().answer).toEqual(http(429, { retryAfterMs: 800 }));
  run.pass(700);
  expect([run.send(), run.trade()].map(({ answer }) => answer?.ok)).toEqual([true, false]);
});

test("counts each symbol apart when told to", () => {
  const run = limited({ max: 1, scope: "symbol" });
  expect(["EURUSD", "GBPUSD", "EURUSD"].map((symbol) => run.trade({ ...BUY, symbol }).answer?.ok)).toEqual([
    true,
    true,
    false,
  ]);
});

test("can delay the excess", () => {
  const run = limited({ excess: "delay" });
  for (let sent = 0; sent < 5; sent++) run.send();
  run.pass(3000);
  expect(run.events("deal").map(({ at }) => at)).toEqual([10, 10, 1010, 1010, 2010]);
});

test("can ignore the excess", () => {
  const run = limited({ max: 1, excess: "ignore" });
  run.trade();
  expect([run.trade().answer, run.dealt()]).toEqual([undefined, [1]]);
});

test("bans a client that sends on after a refusal, but not for one burst", () => {
  const run = limited({ max: 1, banMs: 5000 });
  const burst = [run.send(), run.send(), run.trade()];
  expect(burst[2]?.answer).toEqual(http(429, { retryAfterMs: 1000 }));
  expect(run.trade().answer).toEqual(http(429, { retryAfterMs: 5000 }));
  run.pass(2900);
  expect(run.trade().answer).toEqual(http(429, { retryAfterMs: 2000 }));
  run.pass(1900);
  expect(run.trade().value?.retcode).toBe(10009);
});
