/** Cuts a parent down to what led to a moment. Mutants of mutants would otherwise grow, and cost more for no gain. */
import type { Fault } from "../../../simulator/faults/fault.ts";
import type { PlannedSignal } from "../../cell.ts";
import { compact } from "../../schema/shapes.ts";
import type { Dice } from "../dice.ts";
import type { CellDraft } from "./draft.ts";
import { portable } from "./signals.ts";
import type { Moment, SeenFault } from "./trail.ts";

const ODDS = { laterFaults: 85, laterSignals: 65, otherSignals: 65, outside: 50 };

/** Others may wait for one with an id, or aim at the copy that a deploy starts. */
export function isSpare(fault: Fault): boolean {
  return fault.id === undefined && fault.kind !== "deploy";
}

function rootOf(signals: readonly PlannedSignal[], id: string | undefined): string | undefined {
  const target = signals.find((signal) => signal.id === id)?.target;
  return target === undefined ? id : rootOf(signals, target);
}

/** Aimed by its signal, it hits the same request whichever other signals come and go. */
function pinned(fault: Fault, { request }: SeenFault): Fault {
  const { signal, atMs, every, chance, times, forMs } = fault.aim;
  const isCountedOverAll = (signal ?? atMs ?? every ?? chance) === undefined && fault.parameters.point !== "step";
  if (!request?.signal || !isCountedOverAll || !portable(fault)) return fault;
  const nth = request.nth > 1 ? request.nth : undefined;
  return { ...fault, aim: compact({ op: request.op, signal: request.signal, nth, times, forMs }) };
}

/** Call before any mutation. With `keepsSignals` the scenario is the user's own. */
export function trim(dice: Dice, draft: CellDraft, moment: Moment, keepsSignals: boolean): void {
  const { signals, trail } = draft;
  const gone = new Set<string | undefined>();
  if (!keepsSignals) {
    const roots = [moment.signal, moment.beside].map((id) => rootOf(signals, id));
    const dropsLater = dice.percent(ODDS.laterSignals);
    const dropsOthers = trail.namesSignals && moment.signal !== undefined && dice.percent(ODDS.otherSignals);
    for (const { id, atMs } of signals) {
      if ((dropsLater && atMs > moment.atMs) || (dropsOthers && !roots.includes(rootOf(signals, id)))) gone.add(id);
    }
    const outside = dice.percent(ODDS.outside)
      ? []
      : draft.outside?.filter(({ atMs }) => !dropsLater || atMs <= moment.atMs);
    draft.outside = outside?.length ? outside : undefined;
    const isAwaited = draft.faults.some((fault) => !isSpare(fault) && gone.has(fault.aim.signal));
    if (isAwaited || gone.size === signals.length) gone.clear();
  }
  const dropsLaterFaults = dice.percent(ODDS.laterFaults);
  const faults = draft.faults.flatMap((given, place) => {
    const seen = trail.faults[place] as SeenFault;
    const fault = keepsSignals ? given : pinned(given, seen);
    if (seen.request && !gone.has(seen.request.signal)) draft.firing.add(fault);
    const isLater = seen.request ? seen.requests > moment.requests : seen.atMs > moment.atMs;
    return isSpare(fault) && (gone.has(fault.aim.signal) || (dropsLaterFaults && isLater)) ? [] : [fault];
  });
  draft.faults = faults;
  if (gone.size === 0) return;
  const fromMs = trail.namesSignals ? Infinity : (signals.find(({ id }) => gone.has(id))?.atMs ?? Infinity);
  draft.signals = signals.filter(({ id }) => !gone.has(id));
  draft.trail = { ...trail, requests: trail.requests.filter(({ signal, atMs }) => !gone.has(signal) && atMs < fromMs) };
  if (draft.next && draft.next.atMs >= fromMs) draft.next = undefined;
}
