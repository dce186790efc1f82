import { closest } from "fastest-levenshtein";
import type { CellReport } from "../../../reports/report.ts";
import { InputError } from "../../../scenarios/input-error.ts";

/** A known failure, by the name of its scenario or cell. */
export interface Acceptance {
  readonly name: string;
  readonly reason: string;
}

type Named = Pick<CellReport, "name" | "scenario">;

function covers({ name }: Acceptance, cell: Named): boolean {
  return name === cell.name || name === cell.scenario;
}

export function checkAcceptances(acceptances: readonly Acceptance[], cells: readonly Named[]): void {
  const names = cells.flatMap((cell) => [cell.scenario, cell.name]);
  const mistakes = acceptances
    .filter((acceptance) => !cells.some((cell) => covers(acceptance, cell)))
    .map(({ name }) => `accept names "${name}", which is no scenario or cell. The nearest is ${closest(name, names)}.`);
  if (mistakes.length > 0) throw new InputError(mistakes.join("\n"));
}

/** Marks the failures that each acceptance covers; where it covers none, the passes, to show that it can go. */
export function markAccepted(cells: readonly CellReport[], acceptances: readonly Acceptance[]): CellReport[] {
  const reasons = new Map<CellReport, string>();
  for (const acceptance of acceptances) {
    const covered = cells.filter((cell) => covers(acceptance, cell));
    const marked = covered.some((cell) => cell.verdict === "fail") ? "fail" : "pass";
    for (const cell of covered) if (cell.verdict === marked) reasons.set(cell, acceptance.reason);
  }
  return cells.map((cell) => {
    const { accepted: _, ...plain } = cell;
    const reason = reasons.get(cell);
    return reason === undefined ? plain : { ...plain, accepted: { reason } };
  });
}
