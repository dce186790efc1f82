/** Tells failures apart that fail one check for one likely cause, by the faults that each cannot do without. */
import { diagnosisOf } from "../../../reports/story/story.ts";
import type { Cell } from "../../../scenarios/cell.ts";
import { keepingFaults } from "../../../scenarios/generate/simpler.ts";
import type { Fault } from "../../../simulator/faults/fault.ts";
import type { Failure } from "./play.ts";

/** Failures are alike if they fail one check, for one likely cause, over one kind of signal. */
export function likenessOf({ cell, report, check }: Failure): string {
  const id = report.violations.find((violation) => violation.check === check)?.signal;
  const signal = cell.signals.find((each) => each.id === id);
  return [check, diagnosisOf(report)?.name, signal?.target && signal.action].join("/");
}

export function kindsOf(faults: readonly Fault[]): string[] {
  return faults.map(({ kind }) => kind).sort();
}

/** Kinds that are all one to a bot. Told apart, their combinations would make hundreds of groups of one mistake. */
const ALIKE: Readonly<Record<string, readonly string[]>> = {
  "unclear answer": [
    "lost-request",
    "lost-response",
    "slow-response",
    "late-execution",
    "early-event",
    "http-error",
    "timeout",
    "retcode",
    "disconnect",
    "terminal-restart",
  ],
  refusal: ["requote", "rate-limit", "refused", "market-closed"],
};

function needsOf(faults: readonly Fault[]): string {
  const kinds = kindsOf(faults);
  if (kinds.length < 2) return kinds.join();
  const sorts = kinds.map((kind) => Object.keys(ALIKE).find((sort) => ALIKE[sort]?.includes(kind)) ?? kind);
  return `several: ${[...new Set(sorts)].sort()}`;
}

/** A fault may be there only to use up the request before the one that matters. */
function aimedEarlier(faults: readonly Fault[]): Fault[] {
  return faults.map((fault) => {
    const { nth = 1, after: _, ...aim } = fault.aim;
    return { ...fault, aim: nth > 2 ? { ...aim, nth: nth - 1 } : aim };
  });
}

export class Needs {
  /** By likeness, the kinds that earlier failures came down to, as `kindsOf` gives them. */
  private readonly known = new Map<string, string[][]>();

  constructor(private readonly failureIn: (cell: Cell) => Promise<Failure | undefined>) {}

  /** The failure with no fault that it can do without, and the key of its group. `fired` are its faults that fired. */
  async reduce(found: Failure, fired: readonly Fault[]): Promise<{ key: string; failure: Failure }> {
    const likeness = likenessOf(found);
    const known = this.known.get(likeness) ?? [];
    const withOnly = async (from: Failure, faults: readonly Fault[]): Promise<Failure | undefined> => {
      if (faults.length === from.cell.world.faults.length) return from;
      const cell = keepingFaults(from.cell, faults);
      const failure = cell && (await this.failureIn(cell));
      return failure && likenessOf(failure) === likeness ? failure : undefined;
    };
    const keyed = (failure: Failure) => ({ key: `${likeness}/${needsOf(failure.cell.world.faults)}`, failure });

    // Most failures are the common one again, which takes one run to show.
    const likely = known
      .map((kinds) => [kinds, fired.filter(({ kind }) => kinds.includes(kind))] as const)
      .find(([kinds, faults]) => String(kindsOf(faults)) === String(kinds));
    const again = likely && (await withOnly(found, likely[1]));
    if (again) return keyed(again);

    let least = (await withOnly(found, fired)) ?? found;
    for (let place = least.cell.world.faults.length - 1; place >= 0; place--) {
      const others = least.cell.world.faults.toSpliced(place, 1);
      const isCounted = others.some(({ aim }) => (aim.nth ?? aim.after) !== undefined);
      least =
        (await withOnly(least, others)) ?? (isCounted ? await withOnly(least, aimedEarlier(others)) : least) ?? least;
    }
    const kinds = kindsOf(least.cell.world.faults);
    if (!known.some((other) => String(other) === String(kinds))) {
      this.known.set(
        likeness,
        [...known, kinds].sort((one, other) => one.length - other.length),
      );
    }
    return keyed(least);
  }
}
