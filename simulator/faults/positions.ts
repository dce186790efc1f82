/** Which positions a fault means, for the kinds that act on them. */
import type { FaultTargets } from "../link/fault-targets.ts";
import type { ArmedFault } from "./armed-fault.ts";
import { intercept, type TradePlan } from "./plan.ts";

const AFTER_OPEN_MS = 1000;

/** Acts on those that the request names, just before it; or on the one that it opens, a second after. */
export function actOnAimedPositions(plan: TradePlan, thing: string, act: (tickets: readonly number[]) => void): void {
  const { body, targets } = plan;
  const { broker, timeline } = targets;
  intercept(plan, thing, () => {
    if (body.action !== "open") {
      if ("position" in body) act([body.position]);
      if (body.action === "close-symbol") act(broker.openPositions(body.symbol));
      return undefined;
    }
    return (truth) =>
      timeline.after(AFTER_OPEN_MS, () => {
        const ticket = truth?.position ?? broker.order(truth?.order ?? 0)?.positionId;
        if (ticket && !timeline.healed) act([ticket]);
      });
  });
}

/** For a fault that strikes at a time. */
export function aimedPositions({ broker, positionsOf }: FaultTargets, { aim }: ArmedFault): number[] {
  return aim.signal === undefined ? broker.openPositions(aim.symbol) : positionsOf(aim.signal);
}
