import { describe, expect, test } from "vitest";
import type { Fault } from "./faults/fault.ts";
import { BUY, bench, fault, http } from "./testing/bench.ts";
import { connectionVenue } from "./venue.ts";

const jittery = { latency: { minMs: 5, maxMs: 45 } };

function roundTrips(faults: Fault[], seed: string) {
  const run = bench(faults, jittery, { seed });
  return Array.from({ length: 20 }, (_, index) => (run.trade().at ?? Number.NaN) - index * 100);
}

test("latency keeps to its range, follows the seed, and is not reshuffled by a fault", () => {
  const plain = roundTrips([], "a");
  expect(plain.filter((ms) => ms < 10 || ms > 90)).toEqual([]);
  expect(roundTrips([], "b")).not.toEqual(plain);
  expect(roundTrips([fault("lost-request")], "a").slice(1)).toEqual(plain.slice(1));
});

test("a request under way lands after the heal, and later ones are spared", () => {
  const run = bench([fault("late-execution", { delayMs: 500 }, { times: 2 })]);
  run.trade();
  run.simulation.heal();
  run.trade();
  run.pass(1000);
  expect(run.events("deal").map(({ at }) => at)).toEqual([110, 510]);
});

test("the end is the last event, and leaves no timer", () => {
  const run = bench([fault("placed-then-filled"), fault("disconnect", {}, { atMs: 5000 })]);
  run.trade();
  run.send();
  run.simulation.end();
  run.send();
  run.simulation.record({ type: "restart" });
  expect([run.clock.nextAt(), run.simulation.history.at(-1)?.type]).toEqual([undefined, "end"]);
});

test("a bot that reuses its request object changes nothing already sent", () => {
  const run = bench();
  const body = { ...BUY };
  run.send(body);
  body.volume = 2;
  run.pass(100);
  expect([run.dealt(), run.events("request")[0]?.body]).toEqual([[1], BUY]);
});

test("a snapshot is recorded as a read of each list, and holds more than a page", () => {
  const run = bench();
  for (let sent = 0; sent < 1001; sent++) run.send();
  expect(run.read("snapshot", undefined).value?.positions).toHaveLength(1001);
  expect(run.events("read").map(({ view }) => view)).toEqual(["positions", "orders"]);
  expect(run.events("read-reply").map(({ page }) => page?.tickets.length)).toEqual([1001, 0]);
});

test("an unknown symbol is a 404", () => {
  expect(bench().read("quote", { symbol: "NOPE" }).answer).toEqual(http(404));
});

test("a connection serves as the engine's venue", async () => {
  const run = bench();
  const venue = connectionVenue(run.connection, "1001", () => "s1");
  const calls = [venue.trade(BUY), venue.positions(), venue.quote("EURUSD")];
  run.pass(100);
  expect(await Promise.all(calls)).toMatchObject([
    { value: { retcode: 10009 } },
    { value: [{ volume: 1 }] },
    { value: { bid: 1.1 } },
  ]);
  expect(run.events("request")[0]?.origin).toBe("s1");
});

describe("a twin", () => {
  const twin = (delayMs: number, ...faults: Fault[]) => bench(faults, {}, { twinDelayMs: delayMs });

  test.each([
    fault("timeout", { executes: true }),
    fault("lost-response"),
    fault("http-error", { executes: true }),
    fault("terminal-restart"),
    fault("disconnect", { executes: true }),
    fault("slow-response"),
    fault("partial-fill"),
    fault("crash"),
    fault("deploy", {}, { op: "open" }),
    fault("stream-outage", {}, { op: "open" }),
  ])("tells of the whole fill that $kind hid, after its own delay", (hiding) => {
    for (const [delayMs, at] of [
      [0, 20],
      [70, 70],
    ]) {
      const run = twin(delayMs, hiding);
      const call = run.trade({ ...BUY, filling: "ioc" });
      expect(call).toMatchObject({ at, value: { retcode: 10009, volume: 1 } });
      expect([run.trade().at, run.downtimes]).toEqual([120, []]);
    }
  });

  test.each([
    fault("timeout"),
    fault("lost-request"),
    fault("disconnect"),
    fault("retcode", { code: 10009 }),
    fault("placed-then-rejected", { delayMs: 50 }),
  ])("refuses plainly what $kind kept from executing", (stopping) => {
    const run = twin(0, stopping);
    expect([run.trade().value?.retcode, run.dealt()]).toEqual([10006, []]);
    expect(run.trade().value?.retcode).toBe(10009);
  });

  test("answers a deferred order once it has filled", () => {
    const call = twin(0, fault("placed-then-filled", { delayMs: 50 })).trade();
    expect(call).toMatchObject({ at: 70, value: { retcode: 10009 } });
  });

  test.each([
    fault("stale-read"),
    fault("empty-read"),
    fault("failed-read", { as: "silence" }),
    fault("disconnect", {}, { atMs: 50 }),
  ])("has fresh reads that succeed under $kind", (hiding) => {
    const run = twin(0, hiding);
    run.trade();
    expect(run.read("positions").value).toHaveLength(1);
  });
});
