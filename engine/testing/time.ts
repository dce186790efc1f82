import FakeTimers from "@sinonjs/fake-timers";
import { afterEach, beforeEach } from "vitest";
import { DEFAULT_START_MS } from "../../simulator/defaults.ts";

/** Fakes the globals behind the real clock adapter for each test of a file. */
export function fakeTime() {
  let clock: ReturnType<typeof FakeTimers.install>;
  beforeEach(() => {
    clock = FakeTimers.install({
      now: DEFAULT_START_MS,
      toFake: ["setTimeout", "clearTimeout", "Date", "performance"],
    });
  });
  afterEach(() => clock.uninstall());
  return {
    pass: (durationMs: number) => clock.tickAsync(durationMs),
    passSync: (durationMs: number) => clock.tick(durationMs),
    jumpWall: (byMs: number) => clock.setSystemTime(clock.now + byMs),
    timers: () => clock.countTimers(),
  };
}
