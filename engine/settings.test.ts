import { expect, test } from "vitest";
import { ConfigError, checkOptions, DEFAULT_SETTINGS, resolveSettings } from "./settings.ts";

test("a setting leaves the rest of its section at the defaults", () => {
  expect(resolveSettings({ retry: { attempts: 2 } }).retry).toEqual({
    attempts: 2,
    baseDelayMs: 200,
    maxDelayMs: 5000,
    jitter: 0,
  });
});

test.each([
  [{ retry: { attempts: 0 } }, /retry\.attempts/],
  [{ retry: { atempts: 2 } }, /retry: Unrecognized key: "atempts"/],
  [{ throttle: { perSecond: Number.NaN } }, /throttle\.perSecond/],
  [{ retry: { baseDelayMs: 6000 } }, /baseDelayMs \(6000\) is above/],
  [{ reconcile: { maxDelayMs: 100 } }, /firstDelayMs \(500\) is above/],
  [{ codes: { retry: [10006], final: [10006] } }, /codes lists 10006 twice/],
  [{ codes: { retry: [10010] } }, /10010 DONE_PARTIAL for a refusal/],
])("%j is refused by name", (config, message) => {
  expect(() => resolveSettings(config)).toThrow(ConfigError);
  expect(() => resolveSettings(config)).toThrow(message);
});

test("a key's lifetime and a source of chance are never assumed", () => {
  expect(() => checkOptions({ promises: { idempotency: "keyed" } }, DEFAULT_SETTINGS)).toThrow(/keyTtlMs/);
  expect(() => checkOptions({}, resolveSettings({ retry: { jitter: 0.1 } }))).toThrow(/random/);
});
