/** What a reader should do about a run. Every output opens with it. */
import type { CellReport, Report } from "../report.ts";
import { diagnosisOf } from "../story/story.ts";
import { gatewayRefusalIn } from "../story/turned-away.ts";
import { complaintOf, type FailureGroup, failureGroupsOf } from "./failures.ts";
import { outcomeOf } from "./outcome.ts";
import { toleratedOf } from "./tolerated.ts";

const SAFE_ORDER = "Or send with CSafeTrade in place of CTrade, from node_modules/fillproof/mql5/SafeOrder.mqh.";

export function nextStepOf(report: Report): string {
  const [commonest] = failureGroupsOf(report);
  const turnedAway = turnedAwayIn(commonest?.example ?? report.cells.find(({ verdict }) => verdict === "inconclusive"));
  if (turnedAway) return `${turnedAway} Put that request right, and run it again.`;
  if (commonest) return mend(commonest, report.driver);
  if (report.thresholds.some(({ outcome }) => outcome === "fail"))
    return 'Bring the bot within the broken threshold, or change that under "thresholds" in the config.';
  if (report.baseline?.some(({ regression }) => regression))
    return "Undo what made the bot worse than its baseline, or keep this report.json as the new one.";
  if (report.incomplete) return "Run it again, to its end.";
  if (report.verdict !== "pass") return proveMore(report);
  if (report.shard) return 'Join the shards with "fillproof merge".';
  if (report.cells.some((cell) => outcomeOf(cell) === "accepted")) return "Mend the accepted failures when you can.";
  if (report.cells.some((cell) => cell.warnings.length > toleratedOf(cell).length))
    return "Read the warnings: the bot took a risk, and was spared.";
  return report.search
    ? "Nothing to mend. Another --seed, or more --runs, looks further."
    : 'Nothing to mend. "fillproof explore" searches for rarer faults.';
}

/** A request that never reached the broker explains what was left undone, but not an order too many. */
function turnedAwayIn(cell: CellReport | undefined): string | undefined {
  const tradedTooMuch = cell?.violations.some(({ excessVolume }) => excessVolume !== undefined);
  return tradedTooMuch ? undefined : gatewayRefusalIn(cell?.evidence?.history ?? []);
}

/** The line of the bot's own code that sent the order to blame. */
function blamedLine({ violations }: CellReport): string | undefined {
  const calls = violations.find((violation) => violation.calls)?.calls;
  return (calls?.repeat ?? calls?.first)?.calledFrom?.join(" < ");
}

function mend({ example }: FailureGroup, driver: string): string {
  const diagnosis = diagnosisOf(example);
  const place = blamedLine(example) ?? "the bot";
  if (!diagnosis) return `Mend ${place}, which fails ${complaintOf(example)}`;
  // No way of sending can make up for what the bot itself forgets.
  const isInSending = example.violations.some(({ calls }) => calls?.repeat) && diagnosis.name !== "state-in-memory";
  const ready = driver === "mql5" && isInSending ? ` ${SAFE_ORDER}` : "";
  return `Mend ${place}. ${diagnosis.title}. ${diagnosis.remedy}${ready}`;
}

function proveMore({ cells, search, reason }: Report): string {
  const unproved = cells.find(({ verdict }) => verdict === "inconclusive");
  const advice = unproved?.scouting?.silence?.advice;
  if (advice) return `Get the bot to trade. ${advice}`;
  if (!unproved && !search) return "Name scenarios that suit this bot: none of these could test it.";
  return `Run it again once this is put right: ${unproved?.reason ?? reason}`;
}
