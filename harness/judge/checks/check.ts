import type { Finding } from "../../../reports/report.ts";
import type { Cell } from "../../../scenarios/cell.ts";
import type { Ledger } from "../ledger/ledger.ts";

/** Where a check puts what it finds. Its name is added for it. */
export interface Findings {
  fail(finding: Omit<Finding, "check">): void;
  /** Something that did no harm this time. It fails the cell only under `--strict`. */
  warn(finding: Omit<Finding, "check">): void;
}

export interface Check {
  readonly name: string;
  /** When it fails, in one line. */
  readonly description: string;
  /** It holds a bot to its signals, so a script is beyond it. */
  readonly needsSignals: boolean;
  /** What it finds is of no one account. */
  readonly isOfWholeBot?: true;
  run(ledger: Ledger, findings: Findings, cell: Cell): void;
}

export function secondsText(ms: number): string {
  return `${ms / 1000} s`;
}
