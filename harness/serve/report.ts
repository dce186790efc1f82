import type { Report } from "../../reports/report.ts";
import { COPY_FAULTS, EXPERT_FAULTS } from "../../simulator/faults/catalogue.ts";
import type { History } from "../../simulator/history.ts";
import { runCell } from "../campaigns/cells/run-cell.ts";
import { countCell, emptyCounts } from "../campaigns/gate/counts.ts";
import { runReport } from "../campaigns/gate/gate.ts";
import { emptyTally } from "../judge/metrics/tally.ts";
import { CAPABILITIES } from "../run/bot.ts";
import type { Driver } from "../run/driver.ts";
import type { ServedAccount } from "./account.ts";

/** The server does not start its client, and so cannot kill it. */
export const UNREACHABLE_FAULTS = ["crash", ...COPY_FAULTS, ...EXPERT_FAULTS];

/**
 * A trade that the broker may yet execute. A client gives up on a held order and sends another, which fills;
 * a report made before the first one lands would show a single fill.
 */
function hasTradeUnderWay(history: History, settleMs: number): boolean {
  const nowMs = history.at(-1)?.at ?? 0;
  const travelling = new Set<number | undefined>();
  const held = new Set<number | undefined>();
  for (const event of history) {
    // A rate limit that ignores a request leaves no word of it, so one this old counts as gone.
    if (event.type === "request" && nowMs - event.at < settleMs) travelling.add(event.request);
    if (event.type === "reply" || event.type === "fault" || event.type === "execution") {
      travelling.delete(event.request);
    }
    if (event.type === "fault" && event.kind === "late-execution") held.add(event.request);
    if (event.type === "execution") held.delete(event.request);
  }
  return travelling.size + held.size > 0;
}

/** Why a history in which nothing has failed is not yet a pass. */
function doubtOf({ scenario, signals }: ServedAccount, history: History): string | undefined {
  if (scenario.signals.length === 0) {
    return "no signal says what the client meant to trade, so a duplicate cannot be told from a second order";
  }
  const due = new Set(signals.map(({ id }) => id)).size;
  if (due < scenario.signals.length) return `only ${due} of ${scenario.signals.length} signals are due so far`;
  return hasTradeUnderWay(history, scenario.settleMs) ? "a trade is still on its way to the broker" : undefined;
}

/** The report of a run that ended now. The account goes on. */
export async function reportOn(account: ServedAccount, seed: string): Promise<Report> {
  const history = account.endedHistory();
  const doubt = doubtOf(account, history);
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
