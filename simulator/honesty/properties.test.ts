import fc from "fast-check";
import { expect, test } from "vitest";
import type { Order } from "../../engine/ports/index.ts";
import { FAULT_KINDS } from "../faults/catalogue.ts";
import type { Fault, Parameter, ParameterValue } from "../faults/fault.ts";
import { BUY, bench, LIMIT } from "../testing/bench.ts";

const SETTLE_WITHIN_MS = 1000;
const RUNS = { seed: 1, numRuns: 1000 };

function values({ type, choices, samples, default: initial }: Parameter): fc.Arbitrary<ParameterValue> {
  if (type === "flag") return fc.boolean();
  if (type === "duration") return fc.integer({ min: 0, max: 1500 });
  return fc.constantFrom(...(choices ?? samples ?? [initial ?? "not_connected"]));
}

const aims = fc.record(
  {
    nth: fc.integer({ min: 1, max: 3 }),
    times: fc.integer({ min: 1, max: 4 }),
    atMs: fc.nat(2000),
    forMs: fc.nat(2000),
  },
  { requiredKeys: [] },
);

function faultsOf(isIncluded: (kind: string) => boolean): fc.Arbitrary<Fault[]> {
  const kinds = FAULT_KINDS.filter(({ kind }) => isIncluded(kind)).map(({ kind, parameters }) =>
    fc.record({
      kind: fc.constant(kind),
      aim: aims,
      parameters: fc.record(Object.fromEntries(Object.entries(parameters).map(([name, each]) => [name, values(each)]))),
    }),
  );
  return fc.array(fc.oneof(...kinds), { maxLength: 6, size: "max" });
}

const lag = fc.constantFrom(0, 0, 300, 900);
const venues = fc.record({
  idempotency: fc.constantFrom("none", "open-orders", "keyed"),
  transitMs: lag,
  lagMs: fc.record({ positions: lag, orders: lag, "history-orders": lag, deals: lag }),
});

test("at a venue judged honest, an order that both lists lack after settleWithin never executes", () => {
  const hiding = ["stale-read", "empty-read", "late-execution", "placed-then-filled", "placed-then-rejected"];
  const moving = ["partial-fill", "terminal-restart", "slow-response"];
  const seen = { honest: 0, missed: 0 };
  const faults = faultsOf((kind) => hiding.includes(kind) || moving.includes(kind));
  fc.assert(
    fc.property(faults, venues, fc.constantFrom(BUY, LIMIT), fc.nat(2500), (listed, venue, body, fillAtMs) => {
      const fill = { kind: "price-gap", parameters: { points: -2000 }, aim: { atMs: fillAtMs + 20 } };
      const run = bench([...listed, fill], { ...venue, settleWithinMs: SETTLE_WITHIN_MS });
      run.send(body);
      run.pass(SETTLE_WITHIN_MS);
      const lacks = (rows?: readonly Order[]) => rows?.length === 0;
      let seemedAbsent = false;
      for (let round = 0; round < 10; round++) {
        const active = run.read("orders").value;
        const ended = run.read("history-orders").value;
        seemedAbsent ||= lacks(active) && lacks(ended);
      }
      run.pass(5000);
      const wasMissed = seemedAbsent && run.events("order").length > 0;
      const lies = run.lies();
      if (lies.length === 0) seen.honest++;
      if (wasMissed) seen.missed++;
      return !wasMissed || lies.length > 0;
    }),
    RUNS,
  );
  expect(Math.min(seen.honest, seen.missed)).toBeGreaterThan(RUNS.numRuns / 20);
});

test("faults that cannot lie never make a lie together, answer no request twice, and fill no key twice", () => {
  const faults = faultsOf((kind) => !["retcode", "http-error", "false-cancel", "key-expiry"].includes(kind));
  fc.assert(
    fc.property(faults, venues, (listed, venue) => {
      const run = bench(listed, venue);
      run.listen();
      run.announce("s1");
      for (let round = 0; round < 3; round++) {
        if (!run.connection.open) run.reconnect();
        const position = run.trade(BUY, "buy").value?.position ?? 0;
        const order = run.trade(LIMIT, "limit").value?.order ?? 0;
        run.read("snapshot", undefined);
        run.trade({ action: "cancel", order }, `cancel ${round}`);
        run.trade({ action: "close", position }, `close ${round}`);
        run.read("history-orders");
      }
      run.pass(10_000);
      expect(run.lies()).toEqual([]);
      const answered = run.events("reply").map(({ request }) => request);
      expect(new Set(answered).size).toBe(answered.length);
      const entries = run.events("deal").filter(({ deal }) => deal.entry === "in");
      if (venue.idempotency === "keyed") expect(new Set(entries.map(({ deal }) => deal.order)).size).toBeLessThan(3);
    }),
    RUNS,
  );
});
