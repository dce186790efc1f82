import { basename } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { sleep } from "../engine/ports/index.ts";
import { directDriver } from "../harness/drivers/direct/driver.ts";
import { openDriver } from "../harness/drivers/open.ts";
import { judge, skipReason } from "../harness/judge/judge.ts";
import { EXPERT_FAULTS, FAULT_KINDS } from "../simulator/faults/catalogue.ts";
import { loadCells } from "./load.ts";
import { PACKS } from "./packs.ts";
import { OPTIONS } from "./testing/files.ts";

/** `engine` is laid over the engine's settings in each cell. */
async function judged(bot, targets: string[], { venue = undefined, engine = {} } = {}) {
  const driver =
    typeof bot === "string" ? await openDriver({ bot, driver: "direct" }) : directDriver(bot, { isBundled: true });
  const options = { profile: driver.profile, strict: true, dishonest: false };
  const results = [];
  for (const loaded of await loadCells(targets, { ...OPTIONS, venue })) {
    const cell = { ...loaded, engine: { ...loaded.engine, ...engine } };
    if (skipReason(cell, options) !== undefined) continue;
    const { verdict, violations, faults, lies } = judge(cell, await driver.run(cell, cell.seed ?? "packs"), options);
    const { name, scenario, pack, tolerate } = cell;
    results.push({ name, scenario, pack, tolerate, verdict, violations, faults, lies });
  }
  await driver.close();
  expect(results.length).toBeGreaterThan(0);
  return results;
}

const failures = (results) => results.filter(({ verdict }) => verdict !== "pass" && verdict !== "skipped");

it("describes every pack", () => {
  expect(PACKS.filter(({ description }) => description === "")).toEqual([]);
});

it("states the engine's attempts, orders, position and escalation in every cell that was written by design", async () => {
  const vague = (await loadCells([], OPTIONS)).filter((cell) => {
    const { attempts, orders, position = {}, escalated } = { ...cell.expect, ...cell.expectEngine };
    const amounts = [orders, ...Object.values(position)];
    const isExact = amounts.length > 1 && amounts.every((range) => range?.min !== undefined && range.min === range.max);
    return (
      !["finds", "answers"].includes(cell.pack) && !(isExact && attempts?.max !== undefined && escalated !== undefined)
    );
  });
  expect(vague.map(({ name }) => name)).toEqual([]);
});

it("bounds no bot's number of orders, so that one may slice them", async () => {
  const cells = await loadCells([], OPTIONS);
  expect(cells.filter((cell) => cell.expect.orders ?? cell.expect.attempts).map(({ name }) => name)).toEqual([]);
});

it("names each scenario after its file, and says what it guards against", async () => {
  const cells = await loadCells(
    PACKS.map(({ name }) => name),
    OPTIONS,
  );
  for (const { scenario, source, description, pack } of cells) {
    if (pack !== "answers") expect(basename(source.file)).toBe(`${scenario}.yaml`);
    expect(description, scenario).toMatch(pack === "incidents" ? /\. Modelled on / : /\.$/);
  }
});

describe("with the engine", () => {
  let results: Awaited<ReturnType<typeof judged>>;
  beforeAll(async () => {
    results = [...(await judged("engine", [])), ...(await judged("engine", ["deploys"]))];
  });

  it("every cell of the default packs and of deploys passes", () => {
    expect(results.filter(({ verdict }) => verdict !== "pass")).toEqual([]);
  });

  it("every kind of fault fires, but those for Expert Advisors", () => {
    const fired = new Set(
      results.flatMap(({ faults }) => faults.filter(({ fired }) => fired > 0).map(({ kind }) => kind)),
    );
    expect(FAULT_KINDS.map(({ kind }) => kind).filter((kind) => !fired.has(kind))).toEqual(EXPERT_FAULTS);
  });

  it("no fault is listed that it never meets", () => {
    // The table cuts pages short for whatever bot may read them.
    const isIdle = (pack, { kind, fired }) => fired === 0 && !(pack === "answers" && kind === "short-page");
    const idle = results.filter(({ pack, faults }) => pack !== "finds" && faults.some((fault) => isIdle(pack, fault)));
    expect(idle.map(({ name }) => name)).toEqual([]);
  });

  it("a venue lies in just those cells that tolerate harm", () => {
    expect(results.filter(({ lies, tolerate }) => lies.length > 0 !== tolerate.length > 0)).toEqual([]);
  });
});

it.each([
  [
    "never sends again",
    { retry: { attempts: 1 } },
    ["core/refused-connection", "core/requote", "core/rate-limit", "core/lost-request"],
  ],
  [
    "escalates at once",
    { reconcile: { escalateAfterMs: 0 } },
    ["reads/invisible-window", "reads/not-there-yet", "core/lost-request"],
  ],
  [
    "retries timeouts",
    { codes: { retry: [10012] } },
    ["core/timeout-not-executed", "reads/invisible-window", "reads/not-there-yet"],
  ],
  ["takes 10012 for a refusal", { codes: { final: [10012] } }, ["core/timeout-not-executed", "reads/invisible-window"]],
  ["retries final refusals", { codes: { retry: [10006] } }, ["core/final-refusal"]],
  ["has no breaker", { breaker: { failures: 1000 } }, ["core/outage"]],
])("fails an engine that %s", async (_, engine, scenarios) => {
  const failed = (await judged("engine", scenarios, { engine })).filter(({ verdict }) => verdict === "fail");
  expect(new Set(failed.map(({ pack, scenario }) => `${pack}/${scenario}`))).toEqual(new Set(scenarios));
});

/** The simplest correct bot: it writes each signal down, sends it once, and escalates whatever is not a plain fill. */
const AT_MAX_ONCE = {
  async default({ journal, venue, clock }) {
    const claims = new Map(await journal.load());
    let pausedUntilMs = 0;
    async function record(id, claim) {
      claims.set(id, claim);
      journal.put(id, claim);
      await journal.sync();
      return claim;
    }
    return {
      async onSignal({ id, symbol, side, volume }) {
        if (claims.has(id)) return claims.get(id);
        await record(id, { status: "unknown" });
        if (clock.monotonicMs() < pausedUntilMs) return record(id, { status: "not-sent" });
        const sent = venue.trade({ action: "open", type: "market", symbol, side, volume, comment: id });
        const answer = await Promise.race([sent, sleep(clock, 5000)]);
        pausedUntilMs = Math.max(pausedUntilMs, clock.monotonicMs() + (answer?.failure?.retryAfterMs ?? 0));
        return answer?.value?.retcode === 10009 ? record(id, { status: "filled", filled: volume }) : claims.get(id);
      },
    };
  },
};

it.each([
  ["the reference bot", "reference"],
  ["a bot that never sends twice", AT_MAX_ONCE],
])("neither fails %s nor leaves it inconclusive", async (_, bot) => {
  expect(failures(await judged(bot, []))).toEqual([]);
});

it("takes the reference bot through its deploys", async () => {
  expect(new Set((await judged("reference", ["deploys"])).map(({ verdict }) => verdict))).toEqual(new Set(["pass"]));
});

it.each(["engine", "reference"])("takes %s through a trading week", async (bot) => {
  expect(new Set((await judged(bot, ["soak"])).map(({ verdict }) => verdict))).toEqual(new Set(["pass"]));
});

it.each([
  { account: "netting", execution: "instant", idempotency: "keyed" },
  { execution: "exchange", idempotency: "open-orders", settleWithinMs: 2000 },
  { account: "hedging", idempotency: "none", commentLength: 16, latency: { minMs: 100, maxMs: 400 }, transitMs: 300 },
])("raises no false alarm at the profile %j", async (venue) => {
  expect(failures([...(await judged("engine", [], { venue })), ...(await judged("reference", [], { venue }))])).toEqual(
    [],
  );
});
