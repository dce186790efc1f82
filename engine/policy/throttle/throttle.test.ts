import fc from "fast-check";
import { expect, test } from "vitest";
import { systemClock as clock } from "../../adapters/system-clock.ts";
import { fakeTime } from "../../testing/time.ts";
import { TokenBucket } from "./bucket.ts";
import { PriorityQueue } from "./queue.ts";
import { Throttle } from "./throttle.ts";

const time = fakeTime();

function watched(options = {}) {
  const throttle = new Throttle({ clock, ...options });
  const log: string[] = [];
  const ask = async (id, more = {}) => {
    const outcome = await throttle.acquire({ id, ...more });
    log.push(`${id} ${outcome} ${clock.monotonicMs()}`);
  };
  return { throttle, log, ask };
}

test("a burst of 15 gives 5 at once, 10 queued, and the last at 5 s", async () => {
  const { throttle, log, ask } = watched();
  for (let index = 0; index < 15; index++) void ask(`s${index}`);
  await time.pass(0);
  expect(throttle.status()).toMatchObject({ tokens: 0, depth: 10, nextTokenMs: 500, dispatchedLastMinute: 5 });
  await time.pass(60_000);
  expect(log).toEqual(Array.from({ length: 15 }, (_, index) => `s${index} granted ${Math.max(0, index - 4) * 500}`));
  expect(throttle.status()).toMatchObject({
    dispatchedLastMinute: 10,
    waits: 10,
    totalWaitMs: 27_500,
    maxWaitMs: 5000,
  });
  expect(time.timers()).toBe(0);
});

test("each way out of the queue has its own outcome, and only a grant spends a token", async () => {
  const { throttle, log, ask } = watched({ capacity: 1, queueSize: 4, refuseSimilar: true });
  void ask("first");
  void ask("vetoed", { onRelease: () => false });
  void ask("stale", { ttlMs: 100 });
  void ask("gone");
  void ask("kept", { likeness: "x" });
  void ask("twin", { likeness: "x" });
  void ask("extra");
  expect(["gone", "first", "nobody"].map((id) => throttle.cancel(id))).toEqual([true, false, false]);
  await time.pass(1000);
  expect(log.toSorted()).toEqual([
    "extra queue-full 0",
    "first granted 0",
    "gone cancelled 0",
    "kept granted 500",
    "stale expired 100",
    "twin similar 0",
    "vetoed vetoed 500",
  ]);
  expect(throttle.status().drops).toBe(5);
});

test("a symbol out of tokens does not hold up another", async () => {
  const { log, ask } = watched({ perSymbol: { capacity: 1, perSecond: 1 } });
  for (const id of ["a1", "a2", "b1"]) void ask(id, { symbol: id[0] });
  await time.pass(1000);
  expect(log).toEqual(["a1 granted 0", "b1 granted 0", "a2 granted 1000"]);
});

test("reconfiguring clamps the tokens, grants no burst and drops nothing", async () => {
  const { throttle, log, ask } = watched();
  throttle.reconfigure({ capacity: 1 });
  for (const id of ["a", "b", "c"]) void ask(id);
  throttle.reconfigure({ capacity: 100, perSecond: 10, queueSize: 0 });
  await time.pass(1000);
  expect(log).toEqual(["a granted 0", "b granted 100", "c granted 200"]);
});

test("tokens, counters and a pause survive a restart", () => {
  const { throttle } = watched();
  for (const id of "abcde") void throttle.acquire({ id });
  throttle.recordFailure();
  throttle.pause(3000);
  const restore = throttle.snapshot();
  time.passSync(250);
  expect(new Throttle({ clock, restore }).status()).toMatchObject({
    tokens: 0.5,
    dispatched: 5,
    failures: 1,
    pausedMs: 3000,
  });
});

test("a dry run grants nothing", () => {
  expect(new Throttle({ clock, dryRun: true }).acquire({ id: "a" })).toBe("dry-run");
});

test("a bucket never gives more than its capacity plus its rate, and its wait is exact", () => {
  const settings = fc.record({ capacity: fc.integer({ min: 1, max: 8 }), perSecond: fc.constantFrom(0.1, 0.3, 2, 7) });
  fc.assert(
    fc.property(settings, fc.array(fc.nat(900), { maxLength: 60, size: "max" }), (given, gapsMs) => {
      const bucket = new TokenBucket(given, 0);
      const takenAt: number[] = [];
      let nowMs = 0;
      for (const gapMs of gapsMs) {
        nowMs += gapMs;
        const waitMs = bucket.waitMs(nowMs);
        if (waitMs > 0)
          expect([bucket.waitMs(nowMs + waitMs - 1) > 0, bucket.waitMs(nowMs + waitMs)]).toEqual([true, 0]);
        expect(bucket.take(nowMs)).toBe(waitMs === 0);
        if (waitMs === 0) takenAt.push(nowMs);
        const allowed = (fromMs) => given.capacity + ((nowMs - fromMs) * given.perSecond) / 1000 + 1e-6;
        expect(takenAt.every((fromMs, index) => takenAt.length - index <= allowed(fromMs))).toBe(true);
      }
    }),
    { seed: 1 },
  );
});

test("the queue is a stable sort by priority, in which 0.1 + 0.2 ties with 0.3", () => {
  const entry = fc.record({ priority: fc.constantFrom(-1, 0, 0.3, 0.1 + 0.2, 5), removed: fc.boolean() });
  fc.assert(
    fc.property(fc.array(entry, { maxLength: 30, size: "max" }), (entries) => {
      const queue = new PriorityQueue<string>();
      const named = entries.map((one, index) => ({ ...one, id: `e${index}` }));
      for (const { id, priority } of named) queue.add(id, id, priority);
      for (const { id, removed } of named) if (removed) queue.remove(id);
      const kept = named.filter(({ removed }) => !removed);
      const sorted = kept.toSorted((a, b) => Math.round(b.priority * 10) - Math.round(a.priority * 10));
      expect(kept.map(() => queue.remove(queue.find(() => true) ?? ""))).toEqual(sorted.map(({ id }) => id));
      expect(queue.size).toBe(0);
    }),
    { seed: 1 },
  );
});

test("a newcomer never jumps the queue", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(0, 1, 499, 500, 1500), { maxLength: 30, size: "max" }), (gapsMs) => {
      const throttle = new Throttle({ clock, capacity: 2 });
      const released: number[] = [];
      for (const [index, gapMs] of gapsMs.entries()) {
        time.passSync(gapMs);
        void throttle.acquire({ id: `e${index}`, onRelease: () => released.push(index) > 0 });
      }
      time.passSync(20_000);
      expect(released).toEqual([...gapsMs.keys()]);
    }),
    { seed: 1 },
  );
});
