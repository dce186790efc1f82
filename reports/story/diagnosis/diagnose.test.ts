import { describe, expect, test } from "vitest";
import { evidenceOf } from "../../../harness/judge/judge.ts";
import { once, play } from "../../../harness/judge/testing/play.ts";
import { realRun, realRunOf } from "../../testing/real-runs.ts";
import { cellWith, doubledCell, readsOf } from "../../testing/samples.ts";
import { diagnosisOf } from "../story.ts";
import { CAUSES } from "./causes.ts";

const reply = (at, retcode) => ({ type: "reply", at, request: 1, answer: { ok: true, value: { retcode } } });

const MISTAKES = [
  ["blind-retry", "blind-retry", ["lost-response", "timeout-executed"]],
  ["new-key-each-attempt", "new-key", ["lost-response", "delayed-ack"]],
  ["wrong-codes", "wrong-codes", ["partial-fill"]],
  ["timeout-as-rejection", "timeout-as-rejection", ["timeout-executed", "events-only"]],
  ["one-look", "one-look", ["lagging-positions", "order-in-transit"]],
  ["one-look", "wrong-remainder", ["netting-reversal"]],
  ["skips-history", "no-history", ["lagging-positions"]],
  ["failed-read-as-flat", "failed-read", ["failed-reads", "one-list-fails"]],
  ["first-page-only", "first-page", ["short-pages"]],
  ["trusts-open-orders-id", "open-orders-id", ["lost-response", "invisible-window"]],
  ["journal-after-send", "journal-after-send", ["restart-while-unknown", "crash-in-a-burst"]],
  ["counts-fills-twice", "fills-counted-twice", ["duplicate-event", "several-deals"]],
  ["last-status-wins", "last-status-wins", ["reordered-fill-update", "several-deals"]],
  ["replace-in-full", "replace-without-subtracting", ["replace-races-fill"]],
  ["resend-in-full", "full-resend", ["partial-fill"]],
  ["close-by-opposite", "opposite-close", ["close-one-of-two", "close-flips-position"]],
  ["ignores-retry-after", "ignored-retry-after", ["rate-limit"]],
  ["placed-as-filled", "placed-as-filled", ["placed-then-rejected"]],
  ["trades-each-tick", "repeated-signal", ["duplicate-signal", "news-spike"]],
  ["no-stop-fallback", "unprotected-position", ["stop-never-accepted", "stop-refused"]],
  ["wipes-take-profit", "wiped-level", ["modify-one-stop"]],
  ["keeps-losers", "ignored-signal", ["close-reply-lost"]],
  ["drops-when-busy", "ignored-signal", ["signal-burst"]],
  ["waits-forever", "no-timeout", ["lost-request"]],
  ["waits-forever", "no-escalation", ["timeout-not-executed", "crash-before-sending"]],
  ["always-buys", "wrong-order", ["no-fault", "netting-reversal", "limit-per-symbol"]],
  ["never-trades", "no-orders", ["no-fault"]],
];

test.each(MISTAKES)("every failure of flawed/%s is put down to %s", async (bot, cause, scenarios) => {
  const { cells } = await realRun(`flawed/${bot}`, scenarios);
  const causes = cells.filter((cell) => cell.verdict === "fail").map((cell) => diagnosisOf(cell)?.name);
  expect(new Set(causes)).toEqual(new Set([cause]));
});

const BUY = { at: "0s", action: "buy", symbol: "EURUSD", volume: 1 };
const STOP = { ...BUY, type: "stop", price: "ask+25pt" };

test.each([
  ["blind-retry", "blind-retry", { faults: [{ kind: "late-execution" }, { kind: "placed-then-rejected" }] }],
  ["blind-retry", "refusal-for-all", { faults: [{ kind: "terminal-restart", resync: "10s", emptyLists: true }] }],
  ["ignores-retry-after", "ignored-retry-after", { faults: [{ kind: "http-error", retryAfter: "1s", op: "read" }] }],
  [
    "skips-history",
    "no-history",
    { venue: { account: "netting", settleWithin: "10s" }, signals: [BUY, BUY], faults: [{ kind: "late-execution" }] },
  ],
  [
    "trades-each-tick",
    "no-escalation",
    { signals: [BUY, BUY], faults: [{ kind: "timeout", nth: 3 }, { kind: "duplicate-signal" }] },
  ],
  [
    "replace-in-full",
    "replace-without-subtracting",
    {
      signals: [
        STOP,
        { at: "0s", action: "replace", target: "s1", price: "ask+25pt" },
        { at: "1s", action: "replace", target: "s2", price: "ask+100pt" },
      ],
      faults: [{ kind: "wide-spread", op: "cancel" }],
    },
  ],
])("a failure of flawed/%s that a search found is put down to %s", async (bot, cause, scenario) => {
  const { cells } = await realRunOf(`flawed/${bot}`, { signals: [BUY], ...scenario });
  expect(diagnosisOf(cells[0])?.name).toBe(cause);
});

test("a bot that never retries, and is slow to send, is not told that its answer to a repeated signal is a retry", async () => {
  const judgement = await play({ faults: [{ kind: "duplicate-signal", delay: "0s" }] }, (signal, kit) =>
    kit.wait(300).then(() => once(signal, kit)),
  );
  expect(diagnosisOf({ ...judgement, evidence: evidenceOf(judgement) }).name).toBe("repeated-signal");
});

test("a stalled bot is said to lack a timeout only if its read had long gone unanswered", () => {
  const cell = doubledCell("x", [], { violations: [{ check: "no-progress", message: "", signal: "s1" }] });
  const stalledAt = (at) => {
    const sent = cell.evidence.history.filter((event) => event.at < 5000);
    const history = [...sent, reply(100, 10012), readsOf("orders", 3, at)[0], { type: "end", at: 180_000 }];
    return diagnosisOf({ ...cell, evidence: { ...cell.evidence, history } }).name;
  };
  expect([stalledAt(1000), stalledAt(179_990)]).toEqual(["no-timeout", "no-escalation"]);
});

test("no two causes share a title or a remedy", () => {
  const texts = Object.values(CAUSES).flatMap(({ title, remedy }) => [title, remedy]);
  expect(new Set(texts).size).toBe(texts.length);
});

describe("a resend after looking", () => {
  const stale = [
    ...readsOf("orders", 3, 1000),
    ...readsOf("history-orders", 4, 2000, { asOf: 10, servedAt: 2010, hidden: [101] }),
  ];

  test("in a history that lagged is absence taken as proof", () => {
    expect(diagnosisOf(doubledCell("x", stale))).toMatchObject({
      name: "absence-as-proof",
      account:
        "#1 filled, but the bot got no reply. It read orders and history-orders, got a list 2s old, and sent #2.",
    });
  });

  test("is not blamed on the bot where the venue broke its promise", () => {
    expect(diagnosisOf(doubledCell("x", stale, { lies: ["#1 showed late"] })).name).toBe("venue-lied");
  });

  test("at a list that held the order is a failure to recognise it", () => {
    const shown = readsOf("history-orders", 3, 1000, { tickets: [101], total: 1 });
    expect(diagnosisOf(doubledCell("x", shown)).name).toBe("unrecognised-order");
  });

  test("at a list that held the order and then came back empty is not a failure to recognise it", () => {
    const looks = [
      ...readsOf("positions", 3, 1000, { tickets: [101], total: 1 }),
      ...readsOf("positions", 4, 2000, { hidden: [101] }),
    ];
    expect(diagnosisOf(doubledCell("x", looks)).name).toBe("one-look");
    expect(diagnosisOf(doubledCell("x", [reply(40, 10009), ...looks])).name).toBe("list-over-reply");
  });

  test("at two pages of three counts the rows of both", () => {
    const [asked, answered] = readsOf("history-orders", 4, 2000, { tickets: [9, 10], total: 5 });
    const first = readsOf("history-orders", 3, 1000, { tickets: [7, 8], total: 5 });
    const cell = doubledCell("x", [...first, { ...asked, query: { offset: 2 } }, answered]);
    expect(diagnosisOf(cell).account).toContain("read 4 of the 5 rows");
  });

  test("at a whole page is not a paging mistake, though the report cut its tickets short", () => {
    const whole = readsOf("history-orders", 3, 1000, { tickets: [7, 8], rows: 80, total: 80 });
    expect(diagnosisOf(doubledCell("x", whole)).name).toBe("absence-as-proof");
  });
});

test.each([
  ["began before the timeout was heard", [...readsOf("positions", 3, 30), reply(100, 10012)]],
  ["was still on its way", readsOf("positions", 3, 4990).slice(0, 1)],
])("a poll that %s is no look", (_name, between) => {
  expect(diagnosisOf(doubledCell("x", between)).name).toBe("blind-retry");
});

test("an acceptance is only called misread if it came too soon for the bot to have stopped waiting", () => {
  expect(diagnosisOf(doubledCell("x", [reply(40, 10008)])).name).toBe("wrong-codes");
  expect(diagnosisOf(doubledCell("x", [reply(2070, 10008)])).name).toBe("unheeded-reply");
});

test("the same key twice, on a venue without keys, is told as a key ignored", () => {
  const cell = doubledCell();
  const history = cell.evidence.history.map((event) =>
    event.type === "request" ? { ...event, options: { key: "s1" } } : event,
  );
  expect(diagnosisOf({ ...cell, evidence: { ...cell.evidence, history } }).name).toBe("ignored-key");
});

test("a first request that executes last is not taken for the resend", () => {
  const cell = doubledCell();
  const violations = [{ ...cell.violations[0], request: 1 }];
  expect(diagnosisOf({ ...cell, violations }).account).toContain("It sent #2 without looking");
});

test("a failure that the history does not explain gets no guess", () => {
  const violations = [{ check: "threshold", message: "ambiguityMs.p99 is too high" }];
  expect(diagnosisOf(doubledCell("x", [], { violations }))).toBeUndefined();
});

test("a cell stored without its history keeps its cause, if this version knows it", () => {
  expect(diagnosisOf(cellWith("x", { cause: "new-key" })).title).toBe("A new key for each attempt");
  expect(diagnosisOf(cellWith("x", { cause: "toString" }))).toBeUndefined();
});

test("a failure is told as the bot saw it, where its driver hid the cause", () => {
  const [asked] = readsOf("positions", 3, 1000);
  const failures = [
    { type: "reply", at: 100, request: 1, answer: { ok: false, failure: { kind: "garbled" } } },
    asked,
    { type: "read-reply", at: 1100, request: 3, failure: { kind: "http", status: 500 } },
  ];
  const cell = doubledCell("x", failures);
  expect(diagnosisOf(cell).account).toMatch(/got a garbled reply.*failed with HTTP 500/);
  const evidence = { ...cell.evidence, failureSeenAs: "None" };
  expect(diagnosisOf({ ...cell, evidence }).account).toMatch(/got None.*failed with None/);
});
