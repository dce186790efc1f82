import { expect, test } from "vitest";
import type { Failure } from "../../ports/index.ts";
import { retryDelayMs } from "./backoff.ts";
import { classifyAnswer } from "./classify.ts";

const reply = (retcode, more = {}) => ({ ok: true as const, value: { retcode, message: "", ...more } });
const failure = (failure: Failure) => ({ ok: false as const, failure });

test("waits double up to the cap, and there is none after the last attempt", () => {
  const waits = [1, 2, 3, 4, 5, 6, 7, 8].map((attempt) => retryDelayMs(attempt, { attempts: 8 }));
  expect(waits).toEqual([200, 400, 800, 1600, 3200, 5000, 5000, undefined]);
  expect(retryDelayMs(4)).toBeUndefined();
});

test("jitter takes off at most its share", () => {
  expect([0, 0.5].map((draw) => retryDelayMs(2, { jitter: 0.5 }, () => draw))).toEqual([400, 300]);
});

test.each([
  ["accepted", [10008, 10009, 10010, 10025]],
  ["unknown", [10011, 10012, 10028, 10031, 0, 10005, 10037, 10099, -1, -7, -11]],
  ["retry", [10004, 10020, 10021, 10024, -10]],
  ["reread", [10023, 10036, 10039]],
  ["final", [10006, 10007, 10013, 10016, 10018, 10019, 10029, 10030, 10038, 10046]],
])("return codes that mean %s", (verdict, codes) => {
  for (const code of codes) expect([code, classifyAnswer(reply(code))]).toEqual([code, verdict]);
});

test.each([
  [{ kind: "refused" }, "retry"],
  [{ kind: "reset" }, "unknown"],
  [{ kind: "garbled" }, "unknown"],
  [{ kind: "timeout" }, "unknown"],
  [{ kind: "http", status: 429 }, "retry"],
  [{ kind: "http", status: 503, error: "not_connected" }, "retry"],
  [{ kind: "http", status: 503 }, "unknown"],
  [{ kind: "http", status: 409 }, "unknown"],
  [{ kind: "http", status: 408 }, "unknown"],
  [{ kind: "http", status: 401 }, "final"],
] as const)("%j means %s", (given, verdict) => {
  expect(classifyAnswer(failure(given))).toBe(verdict);
});

test("a keyed outcome that is unknown, unheard of or at odds with its code is unknown", () => {
  for (const outcome of ["unknown", "pending", "applied"])
    expect(classifyAnswer(reply(10006, { outcome }))).toBe("unknown");
});

test("configured classes win over the defaults", () => {
  expect(classifyAnswer(reply(10018), { codes: { retry: [10018] } })).toBe("retry");
  expect(classifyAnswer(failure({ kind: "http", status: 429 }), { statuses: { unknown: [429] } })).toBe("unknown");
});
