import { defineScenario, runScenarios, testBot } from "fillproof/vitest";
import { expect, test } from "vitest";

const here = (file: string) => new URL(file, import.meta.url);

const lostReply = defineScenario({
  name: "lost-reply",
  signals: [{ at: "0s", action: "buy", symbol: "EURUSD", volume: 1 }],
  faults: [{ kind: "lost-response", op: "open" }],
  expect: { position: { EURUSD: 1 } },
});

const onKeyed = defineScenario({ ...lostReply, venue: { idempotency: "keyed" } });

test.each([
  ["axios-retry.ts", undefined],
  ["cockatiel.ts", undefined],
  ["got.js", "https://mt5.broker.example"],
  ["same-key.ts", undefined],
])("%s is caught buying 2 lots for 1", async (file, baseUrl) => {
  const [report] = await runScenarios({ bot: here(file), scenarios: [lostReply], baseUrl });
  expect(report.verdict).toBe("fail");
  expect(report.violations).toContainEqual(expect.objectContaining({ check: "duplicate-fill", signal: "s1" }));
  expect(report.metrics).toMatchObject({ filledVolume: 2, excessVolume: 1 });
});

testBot({ bot: here("same-key.ts"), scenarios: [onKeyed], strict: true });

testBot({ bot: here("corrected.ts"), scenarios: [lostReply, "core"], filter: "lost-re*flow=market", strict: true });

test("corrected.ts fails no cell of the default packs", async () => {
  const reports = await runScenarios({ bot: here("corrected.ts"), strict: true });
  const judged = reports.filter(({ verdict }) => verdict !== "skipped");
  expect(judged.length).toBeGreaterThan(50);
  expect(judged.filter(({ verdict }) => verdict !== "pass").map(({ name }) => name)).toEqual([]);
});

const onMetaApi = defineScenario({
  ...lostReply,
  venue: { gateway: "metaapi" },
  expect: { position: { EURUSD: 1 }, signals: { s1: { status: ["filled"] } } },
});

testBot({ bot: here("corrected.ts"), scenarios: [onMetaApi], strict: true });
