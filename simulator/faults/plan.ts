import type { FaultTargets } from "../link/fault-targets.ts";
import type { View } from "../world.ts";
import type { ArmedFault } from "./armed-fault.ts";
import type { Delay, Interception, Plan, TradeDecisions } from "./decisions.ts";

export interface ListFaults {
  lag?: Delay;
  empty?: ArmedFault;
  cap?: { readonly by: ArmedFault; readonly size: number };
}

export interface ReadPlan extends Plan {
  /** By the lists that the read asks for. */
  readonly lists: Partial<Record<View, ListFaults>>;
}

/** What the faults have decided for a trade, with the things that they may act on. */
export interface TradePlan extends TradeDecisions {
  readonly targets: FaultTargets;
}

/** False if an earlier fault has already decided that thing. */
export function intercept(plan: TradePlan, thing: string, interception: Interception): boolean {
  plan.interceptions ??= new Map();
  if (plan.interceptions.has(thing)) return false;
  plan.interceptions.set(thing, interception);
  return true;
}
