import { describe, expect, test } from "vitest";
import { bench, fault } from "../testing/bench.ts";
import { CONSTANTS, TRADE_TRANSACTION } from "./constants.ts";

const ZERO = { magic: 0, order: 0, price: 0, stoplimit: 0, sl: 0, tp: 0, deviation: 0, type: 0, type_filling: 0 };
const BUY = {
  ...ZERO,
  action: 1,
  symbol: "EURUSD",
  volume: 1,
  type_time: 0,
  expiration: 0,
  comment: "",
  position: 0,
  position_by: 0,
};

function open(...settings: Parameters<typeof bench>) {
  const run = bench(...settings);
  const terminal = run.simulation.terminal(run.connection);
  const send = (request = {}, waitMs = 100) => {
    const results = [];
    terminal.send({ ...BUY, ...request }, {}, (result) => results.push(result));
    run.pass(waitMs);
    return results;
  };
  return {
    ...run,
    terminal,
    send,
    positions: (calledFrom = ["a:1"]) => terminal.list("positions", {}, { calledFrom }),
  };
}

describe("a read", () => {
  test("is answered at once, and enters the history only when a line gets a new answer", () => {
    const run = open();
    for (let poll = 0; poll < 100; poll++)
      expect(run.positions()).toEqual({ rows: [], failure: undefined, delayMs: 0 });
    expect([run.simulation.now(), run.events("read").length]).toEqual([0, 1]);
    run.send();
    for (const line of ["a:1", "a:1", "a:2"]) expect(run.positions([line]).rows).toHaveLength(1);
    expect(run.events("read").map(({ calledFrom }) => calledFrom)).toEqual([["a:1"], ["a:1"], ["a:2"]]);
  });

  test("enters the history again once the venue's settling time has passed, as it then proves an absence", () => {
    const run = open([fault("timeout")], { settleWithinMs: 5000 });
    run.send();
    for (let second = 0; second < 9; second++) {
      run.positions();
      run.pass(1000);
    }
    expect(run.events("read").map(({ at }) => at)).toEqual([100, 5100]);
  });

  test("fails only on the line that a fault is aimed at", () => {
    const run = open([fault("failed-read", {}, { line: "a:2 < b:7" })]);
    const failures = [["a:1"], ["a:2", "b:6"], ["a:2", "b:7", "c:1"]].map((site) => run.positions(site).failure);
    expect(failures).toEqual([undefined, undefined, { kind: "http", status: 500 }]);
  });
});

describe("while the broker link is down", () => {
  test("the copy stays as it was, ticks stop, and sends give 10031", () => {
    const run = open([fault("disconnect", { executes: true }, { nth: 2, forMs: 10_000 })]);
    run.send();
    expect(run.send({}, 5000)).toMatchObject([{ retcode: 10031 }]);
    const { time_msc } = run.terminal.tick("EURUSD");
    expect(run.send({}, 2000)).toMatchObject([{ retcode: 10031 }]);
    expect([run.terminal.status().connected, run.positions().rows.length]).toEqual([false, 1]);
    expect(run.terminal.tick("EURUSD").time_msc).toBe(time_msc);
    run.pass(4000);
    expect([run.terminal.status().connected, run.positions().rows.length]).toEqual([true, 2]);
    expect(run.terminal.tick("EURUSD").time_msc).toBe(time_msc + 11_000);
  });

  test("after a restart, lists are empty and it is not connected until it has synchronised", () => {
    const run = open([fault("terminal-restart", { resyncMs: 2000, emptyLists: true }, { atMs: 1000, forMs: 1000 })]);
    run.send({}, 2500);
    expect([run.terminal.status(), run.positions().rows]).toEqual([
      { connected: false, restarts: 1, isRestarting: false, reinitializations: 0 },
      [],
    ]);
    run.pass(1500);
    expect([run.terminal.status().connected, run.positions().rows.length]).toEqual([true, 1]);
  });
});

describe("a send", () => {
  test("that meets silence gives 10012 after 10 s, and the history says just that", () => {
    const run = open([fault("slow-response", { delayMs: 30_000 })]);
    expect(run.send({}, 60_000)).toMatchObject([{ retcode: 10012, order: 0 }]);
    expect(run.events("reply")).toMatchObject([{ at: 10_000, answer: { value: { retcode: 10012 } } }]);
  });

  test("in a twin waits for the truth, however late", () => {
    const run = open([fault("late-execution", { delayMs: 30_000 })], {}, { twinDelayMs: 0 });
    expect(run.send({}, 60_000)).toMatchObject([{ retcode: 10009, volume: 1 }]);
  });

  test.each([
    [{ action: 99 }, 10013],
    [{ type: CONSTANTS.ORDER_TYPE_BUY_LIMIT }, 10013],
    [{ type_filling: 9 }, 10030],
    [{ sl: Number.NaN }, 10016],
  ])("of %o is refused unsent with %i", (request, retcode) => {
    const run = open();
    expect([run.send(request), run.events("request")]).toMatchObject([[{ retcode }], []]);
  });
});

test("a program is told of a market order's transactions, and of new stops", () => {
  const run = open();
  const heard = [];
  run.terminal.subscribe((transaction) => heard.push(transaction));
  const [{ order }] = run.send({ symbol: "GOLD" });
  const { REQUEST, ORDER_ADD, DEAL_ADD, ORDER_DELETE, HISTORY_ADD, POSITION } = TRADE_TRANSACTION;
  expect(heard.map(({ type }) => type)).toEqual([REQUEST, ORDER_ADD, DEAL_ADD, ORDER_DELETE, HISTORY_ADD]);
  expect(heard[2]).toMatchObject({ symbol: "GOLD", order, position: order, volume: 1 });
  run.send({ action: CONSTANTS.TRADE_ACTION_SLTP, position: order, sl: 2000 });
  expect(heard.slice(5)).toMatchObject([
    { type: POSITION, price_sl: 2000 },
    { result: { retcode: 10009, request_id: 2 } },
  ]);
});

test("the next tick is half a second on, or as the market opens", () => {
  const run = open();
  run.pass(120);
  expect(run.terminal.nextTickAt("EURUSD")).toBe(500);
  // From Wednesday noon to Saturday noon, broker time. The market opens 36 hours later.
  run.pass(72 * 3_600_000);
  expect(run.terminal.nextTickAt("EURUSD")).toBe(108 * 3_600_000);
});
