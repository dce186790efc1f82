import { expect, test } from "vitest";
import { BUY, bench, fault } from "../testing/bench.ts";
import type { Aim, Fault } from "./fault.ts";

/** The requests that one fault hits, out of `count` sent 100 ms apart from time 0. */
function hits(faults: Fault[], count = 8, index = 0) {
  const run = bench(faults);
  for (let sent = 0; sent < count; sent++) run.trade();
  return run.events("fault").flatMap((event) => (event.index === index ? [event.request] : []));
}

test.each<[Aim, number[]]>([
  [{}, [1]],
  [{ nth: 3 }, [3]],
  [{ nth: 2, times: 3 }, [2, 3, 4]],
  [{ every: 3 }, [3, 6]],
  [{ every: 3, nth: 1 }, [1, 4, 7]],
  [{ every: 2, times: 2 }, [2, 4]],
  [{ chance: 1 }, [1, 2, 3, 4, 5, 6, 7, 8]],
  [{ atMs: 250 }, [4]],
  [{ atMs: 200, forMs: 300 }, [3, 4, 5]],
  [{ atMs: 200, forMs: 300, nth: 2 }, [4]],
  [{ nth: 2, forMs: 250 }, [2, 3, 4]],
  [{ op: "close" }, []],
  [{ symbol: "GBPUSD" }, []],
])("%j hits %j", (aim, expected) => {
  expect(hits([fault("refused", {}, aim)])).toEqual(expected);
});

test("after starts the count once the other fault has fired", () => {
  expect(hits([fault("timeout", {}, { after: "a", nth: 2 }), fault("refused", {}, { nth: 3 }, "a")])).toEqual([5]);
});

test("an episode whose time has come waits for the fault it follows", () => {
  const run = bench([fault("disconnect", {}, { atMs: 0, after: "a" }), fault("timeout", {}, { nth: 2 }, "a")]);
  expect([1, 2, 3].map(() => run.trade().value?.retcode)).toEqual([10009, 10012, undefined]);
});

test("the first listed decides, and the loser does not fire", () => {
  const run = bench([
    fault("retcode", { code: 10021 }),
    fault("lost-response"),
    fault("slow-response", { delayMs: 5 }),
  ]);
  expect(run.trade()).toMatchObject({ at: 25, value: { retcode: 10021 } });
  expect(run.fired()).toEqual(["retcode", "slow-response"]);
});

test("a signal is found by its token, else by the request's origin", () => {
  const run = bench([fault("refused", {}, { signal: "s1", chance: 1 })]);
  for (const id of ["s1", "s10"]) run.announce(id);
  const calls = [
    run.trade(BUY, "bot-s1.2"),
    run.trade({ ...BUY, comment: "s10" }, undefined, "s1"),
    run.trade(BUY, "k", "s1"),
  ];
  expect(calls.map(({ answer }) => answer?.ok)).toEqual([false, true, false]);
});

test("a chance is about what it says, and does not change when another fault is removed", () => {
  const chancy = fault("slow-response", { delayMs: 1 }, { chance: 0.25 });
  const alone = hits([chancy], 400);
  // The mean is 100 and the standard deviation 8.7.
  expect(Math.abs(alone.length - 100)).toBeLessThan(30);
  expect(hits([fault("timeout", {}, { chance: 0.5 }), chancy], 400, 1)).toEqual(alone);
});

test("a fault added mid-run counts and keeps time from then", () => {
  const run = bench();
  run.trade();
  run.simulation.addFault(fault("refused", {}, { atMs: 100, times: 2 }));
  expect([1, 2, 3, 4].map(() => run.trade().answer?.ok)).toEqual([true, false, false, true]);
});

test("an unknown kind is refused by name", () => {
  expect(() => bench([fault("lost-reply")])).toThrow(/"lost-reply".*lost-response/);
});
