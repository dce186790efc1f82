import type { Report } from "../../reports/report.ts";
import { CAPABILITIES } from "../bot.ts";
import type { Driver } from "../drivers/driver.ts";
import { countCell, emptyCounts } from "../gate/counts.ts";
import { runReport } from "../gate/gate.ts";
import { emptyTally } from "../metrics/tally.ts";
import { runCell } from "../run/run-cell.ts";
import type { ServedAccount } from "./account.ts";

/** The server neither starts its client nor sets its clock. */
export const UNREACHABLE_FAULTS = ["crash"];

/** Why a history in which nothing has failed is not yet a pass. */
function doubtOf({ scenario, signals }: ServedAccount): string | undefined {
  if (scenario.signals.length === 0) {
    return "no signal says what the client meant to trade, so a duplicate cannot be told from a second order";
  }
  const due = new Set(signals.map(({ id }) => id)).size;
  return due < scenario.signals.length ? `only ${due} of ${scenario.signals.length} signals are due so far` : undefined;
}

/** The report of a run that ended now. The account goes on. */
export async function reportOn(account: ServedAccount, seed: string): Promise<Report> {
  const history = account.endedHistory();
  const doubt = doubtOf(account);
  const driver: Driver = {
    profile: { supports: CAPABILITIES, isEngine: false, isScript: false, unreachableFaults: UNREACHABLE_FAULTS },
    run: async () => ({ history, steps: 0, unrepeatable: "it ran in real time, and was judged as it stood" }),
    close: async () => {},
  };
  const { report, tally = emptyTally() } = await runCell(driver, account.cell, { seed, keepEvidence: true });
  const cell =
    report.verdict === "pass" && doubt ? { ...report, verdict: "inconclusive" as const, reason: doubt } : report;
  const heading = { seed, bot: "a client of fillproof serve", driver: "process" };
  const counts = emptyCounts();
  countCell(counts, cell, tally);
  return runReport(heading, { cells: [cell], counts }, { accept: [], thresholds: {} });
}
