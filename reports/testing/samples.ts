/** Small hand-written reports. */
import type { Deal, Order } from "../../engine/ports/index.ts";
import { DEFAULT_VENUE } from "../../simulator/defaults.ts";
import type { HistoryEvent } from "../../simulator/history.ts";
import type { Signal } from "../../simulator/signal.ts";
import type { CellReport, Metrics, Report, SearchReport } from "../report.ts";

const NONE = { count: 0, p50: null, p95: null, p99: null, max: null };

export function metricsWith(changes: Partial<Metrics> = {}): Metrics {
  return {
    intents: 1,
    submissions: 1,
    reads: 0,
    retryAmplification: 1,
    duplicateOrders: 0,
    duplicateOrderRate: 0,
    duplicateFills: 0,
    filledVolume: 1,
    excessVolume: 0,
    excessExposure: 0,
    uncertain: 0,
    unresolved: 0,
    escalated: 0,
    escalationRate: 0,
    recoveryRate: null,
    resolvedWithoutResendRate: null,
    fillRate: 1,
    rejectRate: 0,
    ambiguityMs: NONE,
    acknowledgementMs: NONE,
    intentToFinalMs: NONE,
    recoveryMs: NONE,
    ...changes,
  };
}

/** A passing cell, of the scenario that its name starts with. */
export function cellWith(name: string, changes: Partial<CellReport> = {}): CellReport {
  const [scenario = name] = name.split("[");
  return {
    name,
    scenario,
    source: { file: `scenarios/${scenario}.yaml`, line: 3 },
    axes: {},
    flow: "market",
    seed: "1",
    verdict: "pass",
    historyHash: "0f",
    lies: [],
    violations: [],
    warnings: [],
    caveats: [],
    faults: [{ kind: "lost-response", fired: 1 }],
    attribution: { tag: 1, call: 0, pool: 0 },
    metrics: metricsWith(),
    replayable: true,
    replay: `npx fillproof replay ${scenario}.yaml`,
    ...changes,
  };
}

export function reportWith(cells: readonly CellReport[], changes: Partial<Report> = {}): Report {
  return {
    version: 1,
    command: "run",
    verdict: cells.some((cell) => cell.verdict === "fail" && !cell.accepted) ? "fail" : "pass",
    seed: "1",
    bot: "./bot.ts",
    driver: "direct",
    metrics: metricsWith(),
    splits: { venue: {}, operation: {}, symbol: {}, session: {}, fault: {} },
    ambiguity: [],
    passRates: {},
    thresholds: [],
    cells,
    ...changes,
  };
}

export const BUY: Signal = { id: "s1", action: "buy", type: "market", symbol: "EURUSD", side: "buy", volume: 1 };

/** A request for 1 lot at `at`, which fills 20 ms later as order `100 + request`. */
export function fills(request: number, at: number, comment = "s1"): HistoryEvent[] {
  const common = {
    symbol: "EURUSD",
    side: "buy",
    volume: 1,
    price: 1.1,
    positionId: 100 + request,
    reason: "expert",
    comment,
  } as const;
  const order: Order = {
    ...common,
    ticket: 100 + request,
    type: "market",
    state: "filled",
    remaining: 0,
    filling: "fok",
    timeInForce: "gtc",
    setupTimeMs: 0,
  };
  const deal: Deal = { ...common, ticket: 200 + request, order: order.ticket, entry: "in", profit: 0, timeMs: 0 };
  return [
    {
      type: "request",
      at,
      request,
      op: "open",
      body: { action: "open", type: "market", symbol: "EURUSD", side: "buy", volume: 1, comment },
    },
    { type: "order", at: at + 20, order, request },
    { type: "deal", at: at + 20, deal, notional: 110_000 },
    { type: "execution", at: at + 20, request, result: { retcode: 10009, message: "done", order: order.ticket } },
  ];
}

export function readsOf(
  view: "positions" | "orders" | "history-orders",
  request: number,
  at: number,
  page = {},
): HistoryEvent[] {
  return [
    { type: "read", at, request, view },
    {
      type: "read-reply",
      at: at + 40,
      request,
      page: { tickets: [], total: 0, servedAt: at + 20, asOf: at + 20, ...page },
    },
  ];
}

/** 1 lot fills at 20 ms, its reply is lost, and 1 lot more is sent at 5 s. `between` comes before that. */
export function doubledCell(
  name = "lost-response",
  between: readonly HistoryEvent[] = [],
  changes: Partial<CellReport> = {},
): CellReport {
  const history: HistoryEvent[] = [
    { type: "start", at: 0, startMs: 0, venue: DEFAULT_VENUE },
    { type: "signal", at: 0, signal: BUY, delivery: "first" },
    ...fills(1, 0),
    { type: "fault", at: 20, index: 0, kind: "lost-response", request: 1, detail: "answer lost" },
    ...between,
    ...fills(2, 5000),
    { type: "reply", at: 5040, request: 2, answer: { ok: true, value: { retcode: 10009, message: "done" } } },
    { type: "claim", at: 5040, signal: "s1", claim: { status: "filled", filled: 1 } },
    { type: "return", at: 5040, signal: "s1" },
    { type: "end", at: 180_000 },
  ];
  return cellWith(name, {
    verdict: "fail",
    violations: [{ check: "duplicate-fill", message: "2 lots filled for 1", signal: "s1", at: 5020, request: 2 }],
    metrics: metricsWith({ duplicateFills: 1, excessVolume: 1, excessExposure: 110_000 }),
    evidence: {
      history,
      omitted: 0,
      owners: { 1: "s1", 2: "s1" },
      ambiguities: [{ signal: "s1", from: 0, to: 5040, resolved: true }],
    },
    ...changes,
  });
}

export const SEARCH: SearchReport = {
  runs: 2000,
  dishonest: 12,
  inconclusive: 140,
  failed: 40,
  faultsFired: { "lost-response": 500, "key-expiry": 0 },
  statesReached: { "a fill while unknown": 300 },
  reruns: { compared: 20, mismatches: [] },
  crashPoints: { first: 9, second: 31 },
  failures: [{ check: "duplicate-fill", count: 40, firstRun: 7, cell: "shrunk", file: "failures/shrunk.yaml" }],
};

/** A cell of each outcome, a broken threshold and a regression. */
export function mixedReport(): Report {
  const ambiguityMs = { count: 100, p50: 80, p95: 1500, p99: 5040, max: 5040 };
  const split = { EURUSD: metricsWith({ intents: 7 }) };
  const cells = [
    cellWith("calm[account=netting]", { caveats: ["stale-read did not fire"] }),
    cellWith("calm[account=hedging]", { warnings: [{ check: "unsafe-resend", message: "sent again too soon" }] }),
    doubledCell("lost-response[account=netting]"),
    doubledCell("lost-response[account=hedging]"),
    cellWith("idle", {
      verdict: "inconclusive",
      reason: "the bot submitted nothing",
      faults: [{ kind: "timeout", fired: 0 }],
    }),
    cellWith("limits", { verdict: "skipped", reason: "it needs pending orders", flow: "limit", historyHash: null }),
    doubledCell("known", [], { accepted: { reason: "ticket 41" }, faults: [{ kind: "crash", fired: 1 }] }),
    cellWith("mended", { accepted: { reason: "ticket 17" } }),
  ];
  return reportWith(cells, {
    metrics: metricsWith({ duplicateFills: 3, excessVolume: 3, excessExposure: 330_000, ambiguityMs }),
    splits: {
      symbol: split,
      fault: { requote: split.EURUSD },
      operation: { open: split.EURUSD },
      venue: { "hedging/none": split.EURUSD },
      session: {},
    },
    ambiguity: [
      [80, 90],
      [1500, 8],
      [5040, 2],
    ],
    thresholds: [
      { metric: "fillRate", limit: { min: 0.9 }, value: 1, outcome: "pass" },
      { metric: "ambiguityMs.p99", limit: { max: 3000 }, value: 5040, outcome: "fail" },
      { metric: "recoveryRate", limit: { min: 1 }, value: null, outcome: "not-applicable" },
    ],
    baseline: [
      { subject: "cell", name: "mended", before: "fail", after: "pass", direction: "better", regression: false },
      { subject: "metric", name: "duplicateFills", before: 1, after: 3, direction: "worse", regression: true },
    ],
  });
}
