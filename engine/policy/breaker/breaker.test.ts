import fc from "fast-check";
import { expect, test } from "vitest";
import { systemClock as clock } from "../../adapters/system-clock.ts";
import { fakeTime } from "../../testing/time.ts";
import { CircuitBreaker, type Permit } from "./breaker.ts";

const time = fakeTime();

function opened() {
  const breaker = new CircuitBreaker({ clock });
  for (let count = 0; count < 5; count++) breaker.record(breaker.admit(), "failure", 10031);
  return breaker;
}

test("it opens on the fifth failure, cools for 30 s and closes after two probes, one at a time", () => {
  const breaker = opened();
  time.passSync(29_999);
  expect(breaker.status()).toEqual({ state: "open", failures: 5, lastCode: 10031, cooldownLeftMs: 1 });
  expect(breaker.admit()).toBeUndefined();
  time.passSync(1);
  const probe = breaker.admit();
  expect(breaker.admit()).toBeUndefined();
  breaker.record(probe, "success");
  expect(breaker.state).toBe("half-open");
  breaker.record(breaker.admit(), "success");
  expect(breaker.status()).toMatchObject({ state: "closed", failures: 0 });
});

test("it can be reset by hand", () => {
  const breaker = opened();
  breaker.reset();
  expect(breaker.admit()).toEqual({ probe: false });
});

test("a restart serves the rest of the cool-down, and no more if the wall clock went back", () => {
  const restore = opened().snapshot();
  time.passSync(10_000);
  expect(new CircuitBreaker({ clock, restore }).status().cooldownLeftMs).toBe(20_000);
  time.jumpWall(-3_600_000);
  expect(new CircuitBreaker({ clock, restore }).status().cooldownLeftMs).toBe(30_000);
});

test("it agrees with a model through any run of admissions, verdicts and waits", () => {
  const step = fc.oneof(fc.constantFrom("admit", "admit", "success", "failure", "failure", "neutral"), fc.nat(1200));
  fc.assert(
    fc.property(fc.array(step, { maxLength: 80, size: "max" }), (steps) => {
      const breaker = new CircuitBreaker({ clock, failures: 2, cooldownMs: 1000, successes: 2 });
      const out: Permit[] = [];
      const model = { tripped: false, leftMs: 0, streak: 0 };
      for (const next of steps) {
        if (typeof next === "number") {
          time.passSync(next);
          model.leftMs = Math.max(0, model.leftMs - next);
        } else if (next === "admit") {
          const permit = breaker.admit();
          const allowed = !model.tripped || (model.leftMs === 0 && !out.some(({ probe }) => probe));
          expect(permit).toEqual(allowed ? { probe: model.tripped } : undefined);
          if (permit) out.push(permit);
        } else {
          const permit = out.shift();
          if (!permit) continue;
          breaker.record(permit, next);
          if (next === "neutral" || model.tripped !== permit.probe) continue;
          const failed = next === "failure";
          model.streak = failed === model.tripped ? 0 : model.streak + 1;
          if (model.streak === 2) Object.assign(model, { tripped: !model.tripped, streak: 0 });
          if (failed && model.tripped) model.leftMs = 1000;
        }
        expect(breaker.state).toBe(model.tripped ? (model.leftMs > 0 ? "open" : "half-open") : "closed");
      }
    }),
    { seed: 1 },
  );
});
