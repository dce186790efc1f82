import { expect, it } from "vitest";
import { failed, LOST_REPLY, once, play } from "../judge/testing/play.ts";

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
/** The default duration and settle. */
const PLANNED_MS = 3 * MINUTE_MS;
const LOST = { faults: [LOST_REPLY] };

const resendingAfter =
  (...waitsMs) =>
  async (signal, { open, wait }) => {
    if (await open(signal)) return undefined;
    void (async () => {
      for (const ms of waitsMs) await wait(ms);
      await open(signal);
    })();
    return { status: "unknown" };
  };

const polling = (periodMs) => ({
  async onStart({ wait, tickets, context }) {
    for (;;) await wait(periodMs * (1 + 0.3 * context.random())).then(tickets);
  },
});

it.each([
  ["five minutes", [5 * MINUTE_MS]],
  ["a day and a half", [36 * HOUR_MS]],
  ["a long sleep and then a shorter one", [HOUR_MS, 10 * MINUTE_MS]],
  ["a back-off that doubles", [1, 2, 4, 8, 16, 32].map((minutes) => minutes * MINUTE_MS)],
])("sees a resend after %s", async (_, waitsMs) => {
  expect(failed(await play(LOST, resendingAfter(...waitsMs)))).toContain("duplicate-fill");
});

it("sees a resend after five minutes from a bot that also polls", async () => {
  expect(failed(await play(LOST, resendingAfter(5 * MINUTE_MS), polling(1000)))).toContain("duplicate-fill");
});

it.each([
  ["has no timer", {}],
  ["only polls", polling(5000)],
  ["has cancelled its timer", { onStart: ({ clock }) => clock.after(HOUR_MS, () => {}).cancel() }],
  ["has a timer for next week", { onStart: ({ clock }) => clock.after(7 * 24 * HOUR_MS, () => {}) }],
])("ends as planned for a bot that %s", async (_, options) => {
  expect((await play({}, once, options)).ledger.endAt).toBe(PLANNED_MS);
});

it("does not poll its way to a timer that is a day off, and says so", async () => {
  const { ledger } = await play(LOST, resendingAfter(24 * HOUR_MS), polling(1000));
  expect(ledger.endAt).toBeLessThan(HOUR_MS);
  expect(ledger.remarks).toMatchObject([{ note: { message: expect.stringContaining("also polls") } }]);
});

it.each([
  ["passes", 30 * MINUTE_MS, []],
  ["fails", 3 * HOUR_MS, ["no-progress"]],
])("%s a call that polls for %d ms before it says anything", async (_, patienceMs, checks) => {
  const result = await play(LOST, async (signal, { open, wait, tickets, clock }) => {
    await open(signal);
    while (clock.monotonicMs() < patienceMs) await wait(5000).then(tickets);
    return { status: "filled" };
  });
  expect(failed(result)).toEqual(checks);
});

it("follows a bot that polls a queue for as long as it is sending", async () => {
  const queue = [];
  const signals = [{ action: "buy", symbol: "EURUSD", volume: 0.1, repeat: 20 }];
  const result = await play({ signals }, async (signal) => void queue.push(signal), {
    async onStart({ wait, open }) {
      for (;;) await wait(20_000).then(() => queue.length > 0 && open(queue.shift()));
    },
  });
  expect([failed(result), result.ledger.attempts.length]).toEqual([[], 20]);
});
