import type { Clock, Timer } from "../../engine/ports/index.ts";
import { withAbsolutePrices } from "../../simulator/absolute-prices.ts";
import type { Simulation } from "../../simulator/contract.ts";
import type { EventOf } from "../../simulator/history.ts";
import type { PlannedSignal } from "../../simulator/signal.ts";

export interface Delivery extends Pick<EventOf<"signal">, "signal" | "delivery"> {
  /** Its signal's, among those of the run. */
  readonly place: number;
}

/** Hands over each signal when it is due, and again when a fault repeats it. */
export function feedSignals(
  planned: readonly PlannedSignal[],
  simulation: Simulation,
  clock: Clock,
  onDue: (delivery: Delivery) => void,
): Timer {
  const repeats: Timer[] = [];
  let next: Timer | undefined;
  const schedule = (index: number): void => {
    const plan = planned[index];
    if (!plan) return;
    next = clock.after(plan.atMs - simulation.now(), () => {
      schedule(index + 1);
      const signal = withAbsolutePrices(plan, simulation);
      for (const delayMs of simulation.announce(signal)) {
        repeats.push(clock.after(delayMs, () => onDue({ signal, delivery: "duplicate", place: index })));
      }
      onDue({ signal, delivery: "first", place: index });
    });
  };
  schedule(0);
  return {
    cancel() {
      next?.cancel();
      for (const repeat of repeats) repeat.cancel();
    },
  };
}
