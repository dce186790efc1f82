import { describe, expect, it } from "vitest";
import { byAccount } from "./by-account.ts";
import { DEFAULT_VENUE } from "./defaults.ts";
import { BUY, bench, fault, LIMIT } from "./testing/bench.ts";

/** A bench whose calls go to the account that is named. */
function accounts(faults = [], venue = {}, world = {}) {
  const run = bench(faults, venue, { world: { ...bench(faults, venue).simulation.world, ...world } });
  const call = (act) => {
    let answer: unknown;
    act((given) => {
      answer = given;
    });
    run.pass(100);
    return answer;
  };
  const read = (id, name) => call((done) => run.connection.account(id).read(name, {}, done));
  const trade = (id, body = BUY) => call((done) => run.connection.account(id).trade({ body }, done));
  return { run, read, trade, held: (id) => read(id, "positions").value };
}

const named = (accountId, changes = {}) => ({
  ...DEFAULT_VENUE,
  latency: { minMs: 10, maxMs: 10 },
  accountId,
  ...changes,
});
const outside = (changes) => ({
  id: "o1",
  atMs: 0,
  action: "buy",
  side: "buy",
  type: "market",
  symbol: "EURUSD",
  volume: 0.3,
  magic: 0,
  ...changes,
});

describe("accounts", () => {
  it("leave the history of a bot with one id as it is with none", () => {
    const [plain, { run, trade }] = [bench(), accounts()];
    plain.trade();
    trade("any id");
    expect(JSON.stringify(run.simulation.history)).toBe(
      JSON.stringify(plain.simulation.history).replace(',"options":{}', ""),
    );
  });

  it("have their own positions, and know nothing of each other's tickets", () => {
    const { run, trade, held } = accounts();
    const { position } = trade("111").value;
    expect(trade("222", { action: "close", position }).value.retcode).toBe(10013);
    expect([held("111").length, held("222").length]).toEqual([1, 0]);
    expect(byAccount(run.simulation.history).map(({ id }) => id)).toEqual(["111", "222"]);
  });

  it("keep their own settings and money", () => {
    const { trade, held, read } = accounts(
      [],
      {},
      { accounts: [named("222", { account: "netting", currency: "EUR" })] },
    );
    for (const id of ["111", "111", "222", "222"]) trade(id);
    expect([held("111"), held("222")].map((rows) => rows.map(({ volume }) => volume))).toEqual([[1, 1], [2]]);
    // Two lots are 200,000 EUR at 1:100, and the spread on them is 20 USD.
    expect(read("222", "account").value).toMatchObject({ currency: "EUR", margin: 2000 });
    expect(held("222")[0].profit).toBe(-18.18);
  });

  it("are on one market, so that a gap moves once and reaches the orders of each", () => {
    const { run, trade, held } = accounts([fault("price-gap", { points: -1500 }, { atMs: 1000 })]);
    for (const id of ["111", "222"]) trade(id, LIMIT);
    run.pass(1000);
    expect(run.simulation.quote("EURUSD").bid).toBe(1.085);
    expect(run.events("deal").map(({ at }) => at)).toEqual([1000, 1000]);
    expect([held("111").length, held("222").length]).toEqual([1, 1]);
  });

  it("meet only the faults that name them or none", () => {
    const world = { accounts: [named("222")] };
    const { trade } = accounts([fault("timeout", {}, { account: "222" })], {}, world);
    expect([trade("111"), trade("222")].map(({ value }) => value.retcode)).toEqual([10009, 10012]);
    const down = accounts([fault("disconnect", {}, { account: "222", atMs: 0 })], {}, world);
    expect([down.trade("111").ok, down.trade("222").ok]).toEqual([true, false]);
  });

  it("that are opened during an outage of all are down until it ends", () => {
    const { run, trade } = accounts([fault("disconnect", {}, { atMs: 0, forMs: 5000 })]);
    expect([trade("111").ok, trade("222").ok]).toEqual([false, false]);
    run.pass(5000);
    expect(trade("222").ok).toBe(true);
  });

  it("each have their own rate limit and keys, and no lie is made of that", () => {
    const rateLimit = { max: 1, perMs: 60_000, scope: "account", excess: "refuse" };
    const { run, trade } = accounts([], { idempotency: "keyed", rateLimit });
    for (const id of ["111", "222"]) expect(trade(id, { ...BUY, clientId: "k" }).value.replayed).toBeUndefined();
    expect([run.dealt(), run.lies()]).toEqual([[1, 1], []]);
  });
});

describe("another trader's", () => {
  it("position from before the run shows however far the lists lag", () => {
    const { held } = accounts(
      [fault("stale-read", { lagMs: 60_000 })],
      {},
      { outside: [outside({ comment: "mine" })] },
    );
    expect(held("1")).toMatchObject([{ volume: 0.3, reason: "client", magic: undefined, comment: "mine" }]);
  });

  it("orders are changed, replaced and cancelled, under its own magic number", () => {
    const limit = { type: "limit", magic: 42 };
    const later = (id, action, more) =>
      outside({ ...limit, id, action, atMs: Number(id[1]) * 1000, target: "o1", ...more });
    const trades = [
      outside({ ...limit, price: 1.09 }),
      later("o2", "modify", { price: 1.08 }),
      later("o3", "replace", { price: 1.07, volume: 0.5 }),
      later("o4", "cancel"),
    ];
    const { run, read } = accounts([], {}, { outside: trades });
    const seen = [2000, 1000, 1000].map((ms) =>
      (run.pass(ms) ?? read("1", "orders")).value.map(({ price, volume, magic, reason }) => [
        price,
        volume,
        magic,
        reason,
      ]),
    );
    expect(seen).toEqual([[[1.08, 0.3, 42, "expert"]], [[1.07, 0.5, 42, "expert"]], []]);
  });

  it("close takes only its own part of a netting position, once", () => {
    const close = (id, atMs) => outside({ id, atMs, action: "close", target: "o1" });
    const { run, trade, held } = accounts(
      [],
      { account: "netting" },
      { outside: [outside(), close("o2", 1000), close("o3", 2000)] },
    );
    trade("1");
    run.pass(2000);
    expect(held("1")).toMatchObject([{ volume: 1 }]);
    expect(run.events("outside").map(({ result }) => result?.retcode)).toEqual([10009, 10009, undefined]);
  });
});

it("lost-tags leaves a position its ticket, and neither magic number nor comment", () => {
  const run = bench([fault("lost-tags")]);
  const ticket = run.trade({ ...BUY, magic: 7, comment: "s1", clientId: "k" }).value.position;
  run.pass(1000);
  expect(run.read("positions").value).toMatchObject([
    { ticket, magic: undefined, comment: undefined, clientId: undefined },
  ]);
});
