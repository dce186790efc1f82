import { describe, expect, it } from "vitest";
import { sleep } from "../../engine/ports/index.ts";
import { cellsOf } from "../../scenarios/load.ts";
import { runCell } from "../campaigns/cells/run-cell.ts";
import { directDriver } from "../drivers/direct/driver.ts";
import { VOCABULARY } from "../judge/vocabulary.ts";
import { RUN_LIMITS } from "./limits.ts";

const BUY = { at: "0s", action: "buy", symbol: "EURUSD", volume: 1 };
const cellOf = (scenario) => cellsOf({ name: "test", signals: [BUY], ...scenario }, { vocabulary: VOCABULARY })[0];
const buy = (context) =>
  context.venue.trade({ action: "open", type: "market", side: "buy", symbol: "EURUSD", volume: 1 });

async function withDriver(factory, use) {
  const driver = directDriver({ default: factory });
  return use(driver).finally(() => driver.close());
}

async function play(factory, scenario = {}) {
  const { history } = await withDriver(factory, (driver) => driver.run(cellOf(scenario), "1"));
  return (type) => history.filter((event) => event.type === type);
}

describe("signals", () => {
  it("arrive on time, with relative prices made absolute", async () => {
    const events = await play(() => ({ onSignal() {} }), {
      market: { EURUSD: { price: 1.1, volatility: 0 } },
      signals: [{ ...BUY, at: "3s", type: "limit", price: "bid-200pt" }],
    });
    expect(events("signal")).toMatchObject([{ at: 3000, signal: { id: "s1", price: 1.098 } }]);
  });

  it("wait for a bot that is slow to start", async () => {
    const events = await play(async ({ clock }) => {
      await sleep(clock, 700);
      return { onSignal() {} };
    });
    expect(events("signal")).toMatchObject([{ at: 700 }]);
  });

  it("keep their order when one comes in the instant that a frozen bot wakes", async () => {
    const events = await play(() => ({ onSignal() {} }), {
      signals: [BUY, { ...BUY, at: "10s" }, { ...BUY, at: "25s" }],
      faults: [{ kind: "pause", at: "5s", for: "20s" }],
    });
    expect(events("signal").map(({ signal }) => signal.id)).toEqual(["s1", "s2", "s3"]);
  });

  it("are tied to the requests that their calls make", async () => {
    const events = await play((context) => ({ onSignal: () => sleep(context.clock, 5).then(() => buy(context)) }), {
      signals: [BUY, BUY],
    });
    expect(events("request").map(({ origin }) => origin)).toEqual(["s1", "s2"]);
  });
});

it("lets time pass in a loop of crashes with no downtime", async () => {
  const faults = [{ kind: "crash", point: "before-send", downtime: "0s", at: "0s", for: "250ms" }];
  const events = await play((context) => ({ onSignal: () => buy(context).then(() => {}) }), { faults });
  expect(events("restart").map(({ at }) => at)).toEqual([0, 100, 100, 200, 200, 300]);
  expect([events("died").length, events("deal").length]).toEqual([0, 1]);
});

describe("a crash", () => {
  const faults = [{ kind: "crash", point: "after-send", downtime: "2s" }];

  it("delivers a pending signal again, and then those that came due meanwhile", async () => {
    const events = await play((context) => ({ onSignal: () => buy(context) }), {
      faults,
      signals: [BUY, { ...BUY, at: "1s" }],
    });
    expect(events("signal").map(({ at, signal, delivery }) => [at, signal.id, delivery])).toEqual([
      [0, "s1", "first"],
      [2000, "s1", "after-crash"],
      [2000, "s2", "first"],
    ]);
  });

  it("keeps synced writes only, and silences the dead life's timers and claims", async () => {
    const loaded = [];
    const events = await play(
      async (context) => {
        loaded.push([...(await context.journal.load())]);
        if (loaded.length > 1) return { onSignal() {} };
        context.clock.after(100, () => loaded.push("a dead timer"));
        return {
          async onSignal() {
            context.journal.put("synced", 1);
            await context.journal.sync();
            context.journal.put("unsynced", 2);
            buy(context);
            context.claim("s1", { status: "filled" });
          },
        };
      },
      { faults },
    );
    expect(loaded).toEqual([[], [["synced", 1]]]);
    expect(events("claim")).toEqual([]);
  });

  it("ends with the fault phase, however long its downtime", async () => {
    const events = await play((context) => ({ onSignal: () => buy(context) }), {
      duration: "10s",
      faults: [{ ...faults[0], downtime: "1h" }],
    });
    expect(events("restart")).toMatchObject([{ at: 10_000 }]);
  });
});

describe("a bot dies, with the cause,", () => {
  const spin = (clock) => clock.after(0, () => spin(clock));
  it.each([
    ["on a misspelt claim", () => ({ onSignal: () => ({ status: "FILLED" }) }), /status must be one of/],
    ["on a volume as text", () => ({ onSignal: () => ({ status: "filled", filled: "1" }) }), /number of lots/],
    ["on a claim for no signal", (c) => ({ onSignal: () => c.claim("s9", { status: "filled" }) }), /s9/],
    ["on positions that are not lots", () => ({ onSignal() {}, positions: () => ({ EURUSD: NaN }) }), /net lots/],
    ["when positions() hangs", () => ({ onSignal() {}, positions: () => new Promise(() => {}) }), /never returned/],
    ["when it never starts", () => new Promise(() => {}), /never finished starting/],
    ["when it has no onSignal", () => ({}), /must return \{ onSignal \}/],
    ["when a timer throws", (c) => ({ onSignal: () => void c.clock.after(1, () => null.x) }), /uncaught exception/],
    ["when it spins on timers", (c) => ({ onSignal: () => void spin(c.clock) }), /spins/],
  ])("%s", async (_, factory, reason) => {
    expect((await play(factory))("died")).toMatchObject([{ reason: expect.stringMatching(reason) }]);
  });
});

it("takes an HTTP response returned by a bot for no claim", async () => {
  const events = await play(() => ({ onSignal: () => ({ status: 200 }) }));
  expect([events("claim"), events("died"), events("return").length]).toEqual([[], [], 1]);
});

it("calls a pass inconclusive when a rerun differs, and names the first difference", async () => {
  let runs = 0;
  const unsteady = (context) => ({ onSignal: () => sleep(context.clock, ++runs).then(() => buy(context)) });
  const { report } = await withDriver(unsteady, (driver) => runCell(driver, cellOf({}), { seed: "1" }));
  expect(report).toMatchObject({ verdict: "inconclusive", replayable: false });
  expect(report.reason).toMatch(/"at":1\b.* and then .*"at":2\b/);
});

it("keeps a bot's output up to the limit, and says that the rest is left out", async () => {
  const { Incarnation } = await import("./incarnation.ts");
  const events = [];
  const incarnation = new Incarnation(
    1,
    { open: true },
    { record: (event) => events.push(event), shared: { outputCharacters: 0 } },
  );
  for (let line = 0; line < 5; line++) incarnation.print("stdout", "x".repeat(RUN_LIMITS.outputCharacters * 0.4));
  expect(events.map(({ text }) => text?.length)).toEqual([400_000, 400_000, 200_000, undefined]);
  expect(events[3].note.message).toMatch(/left out/);
});

it("keeps only plain data of a note, as it was when made", async () => {
  const events = await play((context) => ({
    onSignal() {
      const cycle = {};
      cycle.self = cycle;
      const detail = { tries: 1 };
      context.note({ message: "a", detail, evidence: "not a list", gauges: { tokens: NaN, queueDepth: 2 } });
      detail.tries = 2;
      context.note({ message: "b", detail: cycle });
      context.note(10n);
    },
  }));
  expect(events("note").map(({ note }) => note)).toEqual([
    { message: "a", detail: { tries: 1 }, gauges: { queueDepth: 2 } },
    { message: "b", detail: expect.stringContaining("Circular") },
    { message: "10n" },
  ]);
});
