import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { MemoryJournal, OrderEngine } from "../../../engine/index.ts";
import { simulatedBroker, VirtualClock } from "./index.ts";

const BUY = { action: "open", symbol: "EURUSD", side: "buy", type: "market", volume: 1 };
const SUNDAY = Date.UTC(2025, 0, 19, 12);

async function pass(clock, spanMs) {
  let isOver = false;
  clock.after(spanMs, () => (isOver = true));
  do await setImmediate();
  while (!isOver && clock.step());
}

const deals = ({ history }) => history.filter(({ type }) => type === "deal");

test.each([0, SUNDAY])("the engine fills once through a lost reply, on a clock that starts at %i", async (startMs) => {
  const clock = new VirtualClock(startMs);
  const faults = [{ kind: "lost-response", op: "open" }, { kind: "dropped-event" }];
  const broker = simulatedBroker({ clock, faults, venue: { idempotency: "keyed", settleWithin: "5s" } });
  expect(broker.promises).toEqual({ idempotency: "keyed", keyTtlMs: 86_400_000, settleWithinMs: 5000 });
  const { venue, promises } = broker;
  const result = OrderEngine.start({ venue, promises, clock, journal: new MemoryJournal() }).then((engine) =>
    engine.submit({ ...BUY, id: "s1" }),
  );
  await pass(clock, 60_000);
  expect(await result).toMatchObject({ outcome: "filled" });
  expect(broker.history).toContainEqual(expect.objectContaining({ type: "fault", kind: "lost-response" }));
  expect(deals(broker)).toHaveLength(1);
});

test("an added fault hits the next request, and a closed broker leaves no timer", async () => {
  const clock = new VirtualClock();
  const broker = simulatedBroker({ clock });
  broker.addFault({ kind: "refused", op: "open" });
  const answers = Promise.all([broker.venue.trade(BUY), broker.venue.trade(BUY)]);
  await pass(clock, 1000);
  expect(await answers).toMatchObject([{ failure: { kind: "refused" } }, { value: { retcode: 10009 } }]);
  broker.venue.trade(BUY);
  broker.close();
  await pass(clock, 1000);
  expect(deals(broker)).toHaveLength(1);
  expect(clock.nextAt()).toBeUndefined();
});

test("the seed decides the history", async () => {
  const historyOf = async (seed) => {
    const clock = new VirtualClock();
    const broker = simulatedBroker({ clock, seed });
    for (let order = 0; order < 5; order++) broker.venue.trade(BUY);
    await pass(clock, 1000);
    return broker.history;
  };
  expect(await historyOf(7)).toEqual(await historyOf("7"));
  expect(await historyOf(7)).not.toEqual(await historyOf(8));
});

test.each([
  [{ faults: [{ kind: "lost-respons" }] }, /Did you mean "lost-response"/],
  [{ signals: [] }, /no option "signals"/],
])("%j is refused by name", (options, message) => {
  expect(() => simulatedBroker({ clock: new VirtualClock(), ...options })).toThrow(message);
});

test.each([{ kind: "crash" }, { kind: "duplicate-signal" }, { kind: "clock-skew", clock: "bot", by: "1h" }])(
  "$kind, which acts on the bot, is refused and not left to do nothing",
  (fault) => {
    const clock = new VirtualClock();
    expect(() => simulatedBroker({ clock, faults: [fault] })).toThrow(/acts on the bot|signals/);
    expect(() => simulatedBroker({ clock }).addFault(fault)).toThrow(/acts on the bot/);
  },
);
