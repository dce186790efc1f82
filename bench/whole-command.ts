/** Figures taken on the command as users run it, start-up and reports included. */
import { type Cost, costOf } from "./command.ts";
import type { Figure } from "./figure.ts";

function quickest(times: number, measure: () => Cost): Cost {
  return Array.from({ length: times }, measure).reduce((a, b) => (b.seconds < a.seconds ? b : a));
}

export function gateFigures(): Figure[] {
  return [
    { name: "`run`, default packs", value: quickest(3, () => costOf(["run"])).seconds, unit: "s", goal: { max: 10 } },
    { name: "`--help`", value: quickest(3, () => costOf(["--help"])).seconds, unit: "s" },
  ];
}

function longScenario(signals: number): string {
  const stream = { symbol: "EURUSD", volume: 0.01, repeat: signals / 2, every: "2s" };
  return JSON.stringify({
    name: "long",
    venue: { account: "netting", idempotency: "keyed" },
    signals: [
      { ...stream, at: "0s", action: "buy" },
      { ...stream, at: "1s", action: "sell" },
    ],
    faults: [
      { kind: "lost-response", op: "open", every: 50 },
      { kind: "requote", op: "open", every: 70 },
      { kind: "stale-read", lag: "2s" },
    ],
  });
}

export function scaleFigures(): Figure[] {
  const [small, large] = [10_000, 100_000].map((signals) =>
    costOf(["run", "long.json", "--workers", "1"], { "long.json": longScenario(signals) }),
  ) as [Cost, Cost];
  const goal = { max: 12 };
  return [
    { name: "100,000 signals in one scenario", value: large.seconds, unit: "s" },
    { name: "Its time ÷ that of 10,000", value: large.seconds / small.seconds, unit: "×", goal },
    { name: "Its peak memory", value: large.peakMegabytes, unit: "MB" },
    { name: "Its memory ÷ that of 10,000", value: large.peakMegabytes / small.peakMegabytes, unit: "×", goal },
  ];
}
