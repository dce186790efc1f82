/** What a bot that decides for itself did with no fault. Twins cannot blame that, so every verdict says it. */
import type { CellReport, Scouting } from "../report.ts";
import { counted, duration, listed, lots } from "../text/quantities.ts";

const MOST_SYMBOLS = 3;

function heldPhrase({ heldMost, watchedMs }: Scouting): string {
  const held = heldMost.map(
    ({ symbol, side, lots: volume, positions, account }) =>
      `${lots(volume)} lots of ${symbol} ${side === "buy" ? "long" : "short"}, in ${counted(positions, "position")}${account ? ` on account ${account}` : ""}`,
  );
  const more = held.length > MOST_SYMBOLS ? `; and ${held.length - MOST_SYMBOLS} more` : "";
  const most = held.length === 0 ? "no position" : `at most ${held.slice(0, MOST_SYMBOLS).join("; ")}${more}`;
  const stacks = heldMost.some(({ positions }) => positions > 1);
  const gate = stacks ? " No fault is to blame for that: set maxExposure in the config if it is too much." : "";
  return `In ${duration(watchedMs)} with no fault it held ${most}.${gate}`;
}

function lagPhrase(leastLagMs: number | null): string {
  return leastLagMs === null
    ? "No lag of the lists up to a minute makes it double."
    : `It would double if the lists lagged by ${duration(leastLagMs)}.`;
}

/** Each thing once, though many cells share one scouting. */
export function scoutingFacts(cells: readonly CellReport[]): string[] {
  const all = cells.flatMap(({ scouting }) => scouting ?? []);
  const [first] = all;
  if (!first) return [];
  const { silence, moments } = first;
  const largest = all.reduce((most, each) =>
    (each.heldMost[0]?.lots ?? 0) > (most.heldMost[0]?.lots ?? 0) ? each : most,
  );
  const lag = cells.some(({ verdict }) => verdict === "fail")
    ? undefined
    : all.find((each) => each.leastLagMs !== undefined);
  const facts = silence
    ? [
        ...silence.refusals.map((refusal) => `Refused: ${refusal}`),
        ...silence.lastLines.map((line) => `It printed: ${line}`),
        ...(silence.advice ? [silence.advice] : []),
      ]
    : [
        heldPhrase(largest),
        ...(moments.length > 0 ? [`Faults were aimed at its ${listed(moments)}.`] : []),
        ...(lag ? [lagPhrase(lag.leastLagMs ?? null)] : []),
      ];
  return [...first.notes, ...facts];
}
