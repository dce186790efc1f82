import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { addDuration, distributionOf, emptyHistogram } from "./histogram.ts";
import { addTally, emptyTally, metricsOf, summarize } from "./tally.ts";
import { Story } from "./testing/story.ts";
import { applyThresholds } from "./thresholds.ts";

const only = (ms: number) => ({ count: 1, p50: ms, p95: ms, p99: ms, max: ms });

/** Four intents: a plain fill, a lost reply found by a read, a blind retry never settled, and a refusal. */
function fourIntents() {
  const story = new Story();
  story.signal(0, "s1").send(0, "s1").fill(40, 1).reply(80, 1, 10009).claim(90, "s1", "filled");
  story.signal(1000, "s2").send(1000, "s2").fill(1040, 2).fault(1040, "lost-response", 2);
  story.read(4000, "history-orders", [101, 102]).claim(4000, "s2", "filled");
  story.signal(5000, "s3", { symbol: "GBPUSD", volume: 0.5 }).send(5000, "s3", 0.5).fill(5040, 4);
  story.fault(5040, "timeout", 4).reply(5100, 4, 10012);
  story.send(5200, "s3", 0.5).fill(5240, 5).reply(5320, 5, 10009).claim(5320, "s3", "unknown");
  story.signal(6000, "s4").send(6000, "s4").reply(6060, 6, 10019).claim(6060, "s4", "rejected");
  return story.signal(7000, "s5").claim(7000, "s5", "not-sent").end(14_000);
}

describe("metrics", () => {
  it("match those worked out on paper", () => {
    expect(metricsOf(fourIntents())).toEqual({
      intents: 4,
      submissions: 5,
      reads: 1,
      retryAmplification: 5 / 4,
      duplicateOrders: 1,
      duplicateOrderRate: 1 / 4,
      duplicateFills: 1,
      filledVolume: 3,
      excessVolume: 0.5,
      excessExposure: 55_000,
      uncertain: 2,
      unresolved: 1,
      escalated: 1,
      escalationRate: 1 / 4,
      recoveryRate: 1 / 2,
      resolvedWithoutResendRate: 1 / 2,
      fillRate: 3 / 4,
      rejectRate: 1 / 4,
      ambiguityMs: { count: 2, p50: 3000, p95: 9000, p99: 9000, max: 9000 },
      acknowledgementMs: { count: 3, p50: 80, p95: 120, p99: 120, max: 120 },
      intentToFinalMs: { count: 3, p50: 90, p95: 3000, p99: 3000, max: 3000 },
      recoveryMs: only(2960),
    });
  });

  it("are split by the intents of each venue, operation, symbol, session and fault", () => {
    const { splits, ambiguity } = summarize(fourIntents());
    expect(splits.venue).toMatchObject({ "hedging/market/none": { intents: 4, reads: 1 } });
    expect(splits.operation).toMatchObject({ market: { intents: 4 } });
    expect(splits.session).toMatchObject({ london: { intents: 4 } });
    expect(splits.symbol).toMatchObject({ EURUSD: { intents: 3, excessVolume: 0 }, GBPUSD: { retryAmplification: 2 } });
    expect(splits.fault).toMatchObject({
      none: { intents: 2, recoveryRate: null },
      "lost-response": { intents: 1, recoveryRate: 1 },
      timeout: { intents: 1, recoveryRate: 0 },
    });
    expect(ambiguity).toEqual([
      [3000, 1],
      [9000, 1],
    ]);
  });

  it("are null where there is nothing to divide by", () => {
    expect(metricsOf(emptyTally())).toMatchObject({
      intents: 0,
      retryAmplification: null,
      recoveryRate: null,
      ambiguityMs: { count: 0, p50: null, max: null },
    });
  });

  it("leave top-ups and the cancel leg of a replace out of retry amplification", () => {
    const story = new Story().signal(0, "s1").send(0, "s1").fill(10, 1, 0.25).reply(20, 1, 10010);
    story.send(30, "s1", 0.75).reply(40, 2, 10004).send(50, "s1", 0.75).fill(60, 3).reply(70, 3, 10009);
    story.signal(100, "s2", { action: "replace", target: "s1", volume: 2 }).cancel(100, "s2").send(200, "s2");
    // Five requests less one top-up and one cancel, for two intents. The top-up's retry is a retry.
    expect(metricsOf(story.end(1000))).toMatchObject({ submissions: 5, retryAmplification: 3 / 2 });
  });
});

describe("ambiguity", () => {
  const lostReply = () => new Story().signal(0, "s1").send(100, "s1").fill(140, 1);

  it("is not ended by a false claim", () => {
    const story = lostReply().claim(2000, "s1", "rejected").claim(7100, "s1", "filled");
    expect(metricsOf(story.end(9000)).ambiguityMs).toEqual(only(7000));
  });

  it("ends, for a bot that makes no claims, at the first answer that showed the order", () => {
    const story = lostReply().read(1000, "deals", []).read(2100, "deals", [201]).read(3000, "history-orders", [101]);
    expect(metricsOf(story.end(9000))).toMatchObject({ ambiguityMs: only(2000), recoveryRate: 1 });
  });

  it("is not ended by the answer to a second order, unless the first never executed", () => {
    const retry = (story: Story) => metricsOf(story.send(2000, "s1").fill(2050, 2).reply(2100, 2, 10009).end(9100));
    expect(retry(lostReply())).toMatchObject({ ambiguityMs: only(9000), unresolved: 1 });
    expect(retry(new Story().signal(0, "s1").send(100, "s1"))).toMatchObject({
      ambiguityMs: only(2000),
      unresolved: 0,
    });
  });

  it("covers a clear answer that took longer than a timeout", () => {
    expect(metricsOf(lostReply().reply(8100, 1, 10009).end(9000)).ambiguityMs).toEqual(only(8000));
    expect(metricsOf(lostReply().reply(1100, 1, 10009).end(9000)).uncertain).toBe(0);
  });
});

describe("percentiles", () => {
  const of = (durations: number[]) => {
    const histogram = emptyHistogram();
    for (const ms of durations) addDuration(histogram, ms);
    return distributionOf(histogram);
  };

  it("are nearest-rank", () => {
    expect(of(Array.from({ length: 200 }, (_, index) => 200 - index))).toEqual({
      count: 200,
      p50: 100,
      p95: 190,
      p99: 198,
      max: 200,
    });
  });

  it("round long durations up to four digits, but keep the maximum exact", () => {
    expect(of([12_341, 12_345, 180_003])).toMatchObject({ p50: 12_350, p99: 180_003, max: 180_003 });
  });
});

describe("tallies", () => {
  const tallyOf = ([ms, symbol]: [number, string]) => {
    const story = new Story().signal(0, "s1", { symbol, volume: 0.1 }).send(0, "s1", 0.3).fill(1, 1);
    return story.claim(ms, "s1", "filled").end(ms);
  };

  it("add up to the same in any order and grouping, and through JSON", () => {
    const runs = fc.array(
      fc.tuple(fc.integer({ min: 1, max: 500_000 }), fc.constantFrom("EURUSD", "constructor", "__proto__")),
    );
    const property = fc.property(runs, (list) => {
      const [forward, backward, half] = [emptyTally(), emptyTally(), emptyTally()];
      for (const run of list) addTally(forward, tallyOf(run));
      for (const [index, run] of list.toReversed().entries()) addTally(index % 2 ? backward : half, tallyOf(run));
      addTally(backward, JSON.parse(JSON.stringify(half)));
      expect(JSON.stringify(summarize(backward))).toBe(JSON.stringify(summarize(forward)));
      expect(metricsOf(forward).excessVolume).toBe((2 * list.length) / 10);
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });
});

describe("thresholds", () => {
  it("are inclusive, and not applicable to a null", () => {
    const limits = { "ambiguityMs.p99": { max: 9000 }, recoveryRate: { min: 1 } };
    expect(applyThresholds(metricsOf(fourIntents()), limits).map(({ outcome }) => outcome)).toEqual(["pass", "fail"]);
    expect(applyThresholds(metricsOf(emptyTally()), limits)[1].outcome).toBe("not-applicable");
  });

  it("refuse a metric that does not exist", () => {
    expect(() => applyThresholds(metricsOf(emptyTally()), { ambiguityMs: { max: 1 } })).toThrow("no metric named");
  });
});
