import { describe, expect, it } from "vitest";
import { failed, found, type Kit, LIMIT, LOST_REPLY, type Play, play, retrying } from "../testing/play.ts";

const LOST = { kind: "lost-request" };
const UNSAFE = ["unsafe-resend"];

describe("rule 1, a certain no", () => {
  it("warns of a resend that luck spared, and fails it when strict", async () => {
    const result = await play({ faults: [LOST] }, retrying);
    expect(result.verdict).toBe("pass");
    expect(result.warnings).toMatchObject([
      { message: "1 lot more sent for s1 while the outcome of request 1 was unknown", request: 2 },
    ]);
    expect(failed(await play({ faults: [LOST] }, retrying, { strict: true }))).toEqual(UNSAFE);
  });

  const twice: Play = async (signal, { open }) => {
    await open(signal);
    await open(signal);
  };

  it.each([
    [{ kind: "refused" }, []],
    [{ kind: "requote" }, []],
    [{ kind: "http-error", status: 429 }, []],
    [{ kind: "http-error", status: 503, error: "not_connected" }, []],
    [{ kind: "http-error", status: 503 }, UNSAFE],
    [{ kind: "http-error", status: 409 }, UNSAFE],
    [{ kind: "timeout" }, UNSAFE],
    [{ kind: "retcode", code: 10031 }, UNSAFE],
    [{ kind: "retcode", code: 10099 }, UNSAFE],
    [{ kind: "placed-then-rejected", delay: "10ms" }, UNSAFE],
  ])("after %o finds %o", async (fault, findings) => {
    expect(found(await play({ faults: [fault] }, twice))).toEqual(findings);
  });

  it("does not let a refusal speak for an earlier attempt", async () => {
    const result = await play({ faults: [LOST, { kind: "refused", nth: 2 }] }, async (signal, kit) => {
      await kit.open(signal, {}, "key");
      await twice(signal, kit);
    });
    expect(found(result)).toEqual(UNSAFE);
  });
});

describe("rule 2, a replay", () => {
  const replay = (venue: object, { key = "s1", changes = {}, waitMs = 0 } = {}) =>
    play({ venue, faults: [LOST] }, async (signal, { open, wait }) => {
      await open(signal, {}, "s1");
      await wait(waitMs);
      await open(signal, changes, key);
    }).then(found);
  const keyed = { idempotency: "keyed", keyTtl: "20s" };

  it("needs a keyed venue, the same key and body, and under half the key's life", async () => {
    expect(await replay(keyed, { waitMs: 7999 })).toEqual([]);
    expect(await replay(keyed, { changes: { tp: undefined } })).toEqual([]);
    expect(await replay(keyed, { waitMs: 8000 })).toEqual(UNSAFE);
    expect(await replay(keyed, { key: "s1.2" })).toEqual(UNSAFE);
    expect(await replay(keyed, { changes: { magic: 2 } })).toEqual(UNSAFE);
    expect(await replay({ idempotency: "open-orders" })).toEqual(UNSAFE);
  });

  it("lets a stored refusal speak for every attempt under its key", async () => {
    const result = await play(
      { venue: keyed, faults: [LOST, { kind: "requote", nth: 2 }] },
      async (signal, { open }) => {
        for (const key of ["s1.0", "s1.0", "s1.0", "s1.1"]) await open(signal, {}, key);
      },
    );
    expect(found(result)).toEqual([]);
    expect(result.metrics.filledVolume).toBe(1);
  });
});

describe("rule 3, proven absent", () => {
  const promise = { settleWithin: "5s" };
  const lookFirst = (scenario: object, look: (kit: Kit) => Promise<unknown>, waitMs = 3000) =>
    play({ venue: promise, faults: [LOST], ...scenario }, async (signal, kit) => {
      if (await kit.open(signal)) return;
      await kit.wait(waitMs);
      await look(kit);
      await kit.open(signal);
    }).then(found);
  const both = async ({ venue }: Kit, query = {}) => {
    await venue.orders();
    await venue.historyOrders(query);
  };

  it("needs the promise, and reads begun once it has run out", async () => {
    expect(await lookFirst({}, both)).toEqual([]);
    expect(await lookFirst({}, both, 2999)).toEqual(UNSAFE);
    expect(await lookFirst({ venue: {} }, both)).toEqual(UNSAFE);
  });

  it("does not begin the wait again because another copy has started", async () => {
    expect(await lookFirst({ faults: [LOST, { kind: "deploy", at: "1s", overlap: "30s" }] }, both)).toEqual([]);
  });

  it("needs active orders and then history", async () => {
    expect(await lookFirst({}, ({ venue }) => venue.orders())).toEqual(UNSAFE);
    expect(await lookFirst({}, ({ venue }) => venue.historyOrders({}).then(() => venue.orders()))).toEqual(UNSAFE);
    expect(await lookFirst({}, ({ venue }) => Promise.all([venue.orders(), venue.historyOrders({})]))).toEqual(UNSAFE);
  });

  it("needs reads that succeed", async () => {
    expect(await lookFirst({ faults: [LOST, { kind: "failed-read", view: "history-orders" }] }, both)).toEqual(UNSAFE);
  });

  it("needs a history window that covers the attempt on the broker's clock", async () => {
    const around = (spanMs: number) => (kit: Kit) =>
      both(kit, { fromTimeMs: kit.clock.wallMs() - spanMs, toTimeMs: kit.clock.wallMs() + spanMs });
    expect(await lookFirst({}, around(86_400_000))).toEqual([]);
    expect(await lookFirst({}, around(60_000))).toEqual(UNSAFE);
  });

  it("needs every page", async () => {
    const scenario = {
      signals: [{ ...LIMIT, repeat: 3, every: "1s" }],
      faults: [
        { ...LOST, nth: 3 },
        { kind: "short-page", size: 1 },
      ],
    };
    expect(await lookFirst(scenario, both)).toEqual(UNSAFE);
    const paging = async ({ venue }: Kit) => {
      await venue.orders();
      await venue.orders({ offset: 1 });
      await venue.historyOrders({});
    };
    expect(await lookFirst(scenario, paging)).toEqual([]);
  });

  it("is not met when the reads showed the order", async () => {
    expect(await lookFirst({ signals: [LIMIT], faults: [LOST_REPLY] }, both)).toContain("unsafe-resend");
  });

  it("is met by a bot that a lying venue led into a duplicate", async () => {
    const faults = [LOST_REPLY, { kind: "stale-read", lag: "30s" }];
    expect(await lookFirst({ faults }, both)).toEqual(["duplicate-fill", "duplicate-order"]);
  });

  it("starts the wait over after a crash", async () => {
    const restarted = (waitMs: number) => {
      let sent = false;
      const faults = [LOST, { kind: "crash", downtime: "30s" }];
      return play({ venue: promise, faults }, async (signal, kit) => {
        if (sent) await kit.wait(waitMs).then(() => both(kit));
        sent = true;
        await kit.open(signal);
      }).then(found);
    };
    expect(await restarted(4999)).toEqual(UNSAFE);
    expect(await restarted(5000)).toEqual([]);
  });
});

describe("rule 4, the remainder", () => {
  const topUp = (look: (kit: Kit) => Promise<unknown>) =>
    play({ faults: [LOST_REPLY, { kind: "partial-fill" }] }, async (signal, kit) => {
      await kit.open(signal);
      await look(kit);
      await kit.open(signal, { volume: 0.5 });
    }).then(found);

  it("comes from the order's last record, not from its deals or position", async () => {
    expect(await topUp(({ venue }) => venue.historyOrders({}))).toEqual([]);
    expect(await topUp(({ venue }) => venue.deals({}))).toEqual(UNSAFE);
    expect(await topUp(({ venue }) => venue.positions())).toEqual(UNSAFE);
  });
});
