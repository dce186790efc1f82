import type { Finding } from "../../reports/report.ts";
import type { Cell } from "../../scenarios/cell.ts";
import { CHECKS } from "./checks/catalogue.ts";
import type { Findings } from "./checks/check.ts";
import { accountsOf, labelOf } from "./ledger/accounts.ts";
import type { Ledger } from "./ledger/ledger.ts";

/** Of each check, a cell lists this many findings, then counts the rest. */
const MAX_PER_CHECK = 20;

export function onAccount(finding: Finding, account: string | undefined): Finding {
  return account === undefined
    ? finding
    : { ...finding, account, message: `on account ${account}, ${finding.message}` };
}

/** Sorts findings into those that fail the cell and those that do not. */
export class FindingCollector implements Findings {
  readonly violations: Finding[] = [];
  readonly warnings: Finding[] = [];
  private check = "";
  private found = 0;
  private account: string | undefined;
  /** What a check of the bot as a whole has said, which it would say again for each account. */
  private said: Set<string> | undefined;
  private unlisted: Map<Finding[], number> | undefined;

  constructor(
    private readonly cell: Cell,
    private readonly strict: boolean,
    private readonly tolerated: readonly string[],
  ) {}

  runChecks(ledger: Ledger): void {
    const accounts = accountsOf(ledger);
    for (const check of CHECKS) {
      if (ledger.scripted && check.needsSignals) continue;
      this.check = check.name;
      this.found = 0;
      this.said = check.isOfWholeBot && ledger.accounts ? new Set() : undefined;
      for (const account of accounts) {
        this.account = check.isOfWholeBot ? undefined : labelOf(account);
        check.run(account, this, this.cell);
      }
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
    if (this.said?.has(finding.message)) return;
    this.said?.add(finding.message);
    const list = this.listFor(this.check, fails);
    if (this.found++ < MAX_PER_CHECK || list[list.length - 1]?.check !== this.check) {
      list.push(this.marked(onAccount({ check: this.check, ...finding }, this.account), fails));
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
