/** The judge against a second opinion. These bots number their orders' `magic` by signal, which the judge never reads. */
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Claim, Signal } from "../../../simulator/signal.ts";
import type { Judgement } from "../judge.ts";
import { failed, type Kit, type Play, play } from "../testing/play.ts";

type Work = (signal: Signal, kit: Kit) => Promise<Claim>;

const STYLES: Record<string, (work: Work) => Play> = {
  "all at once": (work) => work,
  "in the background": (work) => (signal, kit) => {
    void work(signal, kit).then((claim) => kit.claim(signal.id, claim));
  },
  "as jobs that each start the next": (work) => {
    const jobs: (() => Promise<void>)[] = [];
    return (signal, kit) =>
      new Promise<Claim>((resolve) => {
        const job = async () => {
          resolve(await work(signal, kit));
          jobs.shift();
          void jobs[0]?.();
        };
        if (jobs.push(job) === 1) void job();
      });
  },
  "in a loop that the first call runs": (work) => {
    const queue: Signal[] = [];
    return async (signal, kit) => {
      if (queue.push(signal) > 1) return;
      for (; queue[0]; queue.shift()) kit.claim(queue[0].id, await work(queue[0], kit));
    };
  },
};

const trials = fc.record({
  account: fc.constantFrom("hedging", "netting"),
  signals: fc.array(
    fc.record({
      at: fc.constantFrom("0s", "1s", "5s"),
      action: fc.constantFrom("buy", "buy", "sell"),
      symbol: fc.constant("EURUSD"),
      volume: fc.constantFrom(1, 1, 2),
    }),
    { minLength: 1, maxLength: 5 },
  ),
  faults: fc.array(
    fc.record({
      kind: fc.constantFrom("lost-response", "lost-request", "requote", "partial-fill", "late-execution"),
      nth: fc.integer({ min: 1, max: 4 }),
    }),
    { maxLength: 3 },
  ),
  style: fc.constantFrom(...Object.keys(STYLES)),
  clue: fc.constantFrom("tag", "call", "none"),
});
type Trial = typeof trials extends fc.Arbitrary<infer Value> ? Value : never;

function run({ account, signals, faults, style, clue }: Trial, { blind }: { blind: boolean }): Promise<Judgement> {
  const work: Work = async (signal, { open }) => {
    const send = () => open(signal, { comment: clue === "tag" ? signal.id : "", magic: Number(signal.id.slice(1)) });
    let result = await send();
    if (result ? result.retcode === 10004 : blind) result = await send();
    if (result?.retcode === 10009 && !blind) return { status: "filled", filled: signal.volume };
    return { status: result?.retcode === 10004 && !blind ? "rejected" : "unknown" };
  };
  return play({ venue: { account }, signals, faults }, STYLES[style](work), { untraced: clue === "none" });
}

/** Hundredths of a lot filled beyond what was asked, for each signal or for each side. */
function surplus({ ledger: { history } }: Judgement, by: "signal" | "side"): number[] {
  const lots = new Map<string, number>();
  const add = (id: string, side: string, volume: number) => {
    const key = by === "signal" ? id : side;
    lots.set(key, (lots.get(key) ?? 0) + Math.round(100 * volume));
  };
  for (const event of history) {
    if (event.type === "signal") add(event.signal.id, event.signal.side, -event.signal.volume);
    if (event.type === "deal") add(`s${event.deal.magic}`, event.deal.side, event.deal.volume);
  }
  return [...lots.values()].filter((excess) => excess > 0);
}

const RUNS = { seed: 1, numRuns: 200 };

describe("whatever a bot's style, and however its orders are marked", () => {
  it("a correct one is never failed", async () => {
    const property = fc.asyncProperty(trials, async (trial) => {
      const { violations, warnings } = await run(trial, { blind: false });
      expect([...violations, ...warnings]).toEqual([]);
    });
    await fc.assert(property, RUNS);
  });

  it("a duplicate is reported, unless a pool hid it and the cell says so", async () => {
    let duplicates = 0;
    const property = fc.asyncProperty(trials, async (trial) => {
      const result = await run(trial, { blind: true });
      const isDuplicate = surplus(result, "signal").length > 0;
      const isPooled = result.caveats.some((caveat) => caveat.includes("only as a sum"));
      const mayHide = isPooled && surplus(result, "side").length === 0;
      if (!isDuplicate || !mayHide) expect(failed(result).includes("duplicate-fill")).toBe(isDuplicate);
      if (trial.clue === "tag") expect(isPooled).toBe(false);
      if (isDuplicate) duplicates++;
    });
    await fc.assert(property, RUNS);
    expect(duplicates).toBeGreaterThan(20);
  });
});
