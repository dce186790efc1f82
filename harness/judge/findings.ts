import type { Finding } from "../../reports/report.ts";
import type { Cell } from "../../scenarios/cell.ts";
import { CHECKS } from "./checks/catalogue.ts";
import type { Findings } from "./checks/check.ts";
import type { Ledger } from "./ledger/ledger.ts";

/** Of each check, a cell lists this many findings, then counts the rest. */
const MAX_PER_CHECK = 20;

/** Sorts findings into those that fail the cell and those that do not. */
export class FindingCollector implements Findings {
  readonly violations: Finding[] = [];
  readonly warnings: Finding[] = [];
  private check = "";
  private found = 0;
  private unlisted: Map<Finding[], number> | undefined;

  constructor(
    private readonly cell: Cell,
    private readonly strict: boolean,
    private readonly tolerated: readonly string[],
  ) {}

  runChecks(ledger: Ledger): void {
    for (const check of CHECKS) {
      if (ledger.scripted && check.needsSignals) continue;
      this.check = check.name;
      this.found = 0;
      check.run(ledger, this, this.cell);
      if (!this.unlisted) continue;
      for (const [list, count] of this.unlisted) {
        const tolerated = list.at(-1)?.tolerated;
        list.push({ check: check.name, message: `and ${count} more`, ...(tolerated && { tolerated }) });
      }
      this.unlisted = undefined;
    }
  }

  fail(finding: Omit<Finding, "check">): void {
    this.list(finding, true);
  }

  warn(finding: Omit<Finding, "check">): void {
    this.list(finding, this.strict);
  }

  /** Adds a finding that was made elsewhere. */
  add(finding: Finding, fails: boolean): void {
    this.listFor(finding.check, fails).push(this.marked(finding, fails));
  }

  private list(finding: Omit<Finding, "check">, fails: boolean): void {
    const list = this.listFor(this.check, fails);
    if (this.found++ < MAX_PER_CHECK || list[list.length - 1]?.check !== this.check) {
      list.push(this.marked({ check: this.check, ...finding }, fails));
      return;
    }
    this.unlisted ??= new Map();
    this.unlisted.set(list, (this.unlisted.get(list) ?? 0) + 1);
  }

  private marked(finding: Finding, fails: boolean): Finding {
    return fails && this.tolerated.includes(finding.check) ? { ...finding, tolerated: true } : finding;
  }

  private listFor(check: string, fails: boolean): Finding[] {
    return fails && !this.tolerated.includes(check) ? this.violations : this.warnings;
  }
}
