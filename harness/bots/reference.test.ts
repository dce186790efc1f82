import { describe, expect, it } from "vitest";
import { loadCells } from "../../scenarios/load.ts";
import { BUY, cellOf, LIMIT } from "../judge/testing/play.ts";
import { tryBot } from "../judge/testing/try-bot.ts";
import { VOCABULARY } from "../judge/vocabulary.ts";
import * as reference from "./reference.ts";

async function shortfalls(cells: Parameters<typeof tryBot>[1]) {
  const results = await tryBot(reference, cells, true);
  expect(results.length).toBeGreaterThan(0.9 * cells.length);
  // On a keyed venue it replays and has no need to read, so faults in reads are spared.
  const others = results.filter(
    ({ verdict, lies, cell }) =>
      verdict !== "pass" && !(verdict === "skipped" && (lies.length > 0 || cell.world.venue.idempotency === "keyed")),
  );
  return others.map(({ cell, reason, violations }) => ({ name: cell.name, reason, violations }));
}

describe("the reference bot, judged strictly", () => {
  it("passes every honest bundled scenario", async () => {
    expect(await shortfalls(await loadCells([], { vocabulary: VOCABULARY }))).toEqual([]);
  });

  it.each<[string, object]>([
    [
      "fills wherever a resend is provably safe",
      {
        venue: { settleWithin: "5s" },
        faults: [{ kind: "lost-request" }, { kind: "requote", nth: 2 }, { kind: "partial-fill", nth: 3 }],
        expect: { attempts: 4, position: { EURUSD: 1 }, signals: { s1: { status: "filled" } } },
      },
    ],
    [
      "escalates where none is",
      { faults: [{ kind: "lost-request" }], expect: { attempts: 1, escalated: true, unresolved: 1 } },
    ],
    [
      "stops sending though each crash starts its tries afresh",
      {
        signals: [LIMIT, { at: "5s", action: "modify", target: "s1", price: "ask-400pt" }],
        faults: [{ kind: "crash", point: "after-send", op: "modify", times: 30, downtime: "1s" }],
        expect: { attempts: 21, escalated: true },
      },
    ],
    [
      "escalates a stop that a held-up modify may undo",
      {
        signals: [
          BUY,
          { at: "0s", action: "modify", target: "s1", tp: 1.2 },
          { at: "0s", action: "modify", target: "s1", sl: 1 },
        ],
        faults: [{ kind: "late-execution", op: "modify" }],
        expect: { signals: { s3: { status: "unknown" } } },
      },
    ],
    [
      "does not escalate slow work that is getting on",
      {
        venue: { latency: { min: "400ms", max: "400ms" }, lag: { orders: "1s" } },
        signals: [LIMIT, { at: "0s", action: "replace", target: "s1", price: "ask-400pt" }],
        expect: { escalated: false },
      },
    ],
    [
      "may repeat that a close was done, though a later replace has opened the chain again",
      {
        signals: [
          LIMIT,
          { at: "0s", action: "close", target: "s1" },
          { at: "5s", action: "replace", target: "s1", type: "market" },
        ],
        faults: [{ kind: "duplicate-signal", delay: "20s", nth: 2 }],
        expect: { position: { EURUSD: 1 } },
      },
    ],
    [
      "is not blamed for a stop that another signal's order took off between two deals of its own",
      {
        venue: { account: "netting" },
        market: { EURUSD: { liquidity: [0.3, 0.3, 0.2] } },
        signals: [
          { ...BUY, type: "stop", price: "ask+100pt", sl: "bid-300pt" },
          { ...BUY, at: "1100ms", volume: 0.1 },
        ],
        faults: [{ kind: "wide-spread", at: "1s" }],
        expect: { position: { EURUSD: 1.1 } },
      },
    ],
    [
      "keeps a new signal's stop on a netting position that it is modifying",
      {
        venue: { account: "netting" },
        signals: [BUY, { at: "0s", action: "modify", target: "s1", tp: 1.2 }, { ...BUY, at: "500ms", sl: 1 }],
        expect: { escalated: false },
      },
    ],
    [
      "escalates a new signal's stop if a modify of their netting position is held up",
      {
        venue: { account: "netting" },
        signals: [BUY, { at: "0s", action: "modify", target: "s1", tp: 1.2 }, { ...BUY, at: "1s", sl: 1 }],
        faults: [{ kind: "late-execution", op: "modify" }],
        expect: { signals: { s3: { status: "unknown" } } },
      },
    ],
    [
      "may escalate a take-profit that an unanswered modify could still take off",
      {
        venue: { account: "netting" },
        signals: [BUY, { at: "0s", action: "modify", target: "s1", sl: 1 }, { ...BUY, at: "1s", tp: 1.2 }],
        faults: [{ kind: "http-error", op: "modify" }],
        expect: { signals: { s3: { status: "unknown" } } },
      },
    ],
    [
      "protects what filled as its modify arrived",
      {
        signals: [LIMIT, { at: "5s", action: "modify", target: "s1", sl: 1.08 }],
        faults: [{ kind: "fill-race", fraction: 0.5 }],
        expect: { escalated: false },
      },
    ],
    [
      "does not take the broker's close of its position for its own order",
      {
        venue: { settleWithin: "5s" },
        signals: [LIMIT, { ...BUY, at: "20s" }],
        faults: [
          { kind: "timeout", executes: true },
          { kind: "partial-fill" },
          { kind: "outside-close", fraction: 0.2 },
        ],
        expect: { signals: { s1: { status: "working" } } },
      },
    ],
  ])("%s", async (_, scenario) => {
    expect(await shortfalls([cellOf(scenario)])).toEqual([]);
  });
});
