import type { Clock, Timer } from "../../engine/ports/index.ts";
import type { PlannedPrice, PlannedSignal } from "../../scenarios/cell.ts";
import type { Simulation } from "../../simulator/contract.ts";
import type { EventOf } from "../../simulator/history.ts";
import type { Signal } from "../../simulator/signal.ts";

export type Delivery = Pick<EventOf<"signal">, "signal" | "delivery">;

function absolutePrice(price: PlannedPrice, symbol: string, simulation: Simulation): number {
  if (typeof price === "number") return price;
  const scale = 10 ** (simulation.world.symbols[symbol]?.digits ?? 0);
  return (Math.round(simulation.quote(symbol)[price.from] * scale) + price.points) / scale;
}

function withAbsolutePrices({ atMs: _, price, sl, tp, ...rest }: PlannedSignal, simulation: Simulation): Signal {
  const signal: { -readonly [Key in keyof Signal]: Signal[Key] } = rest;
  if (price !== undefined) signal.price = absolutePrice(price, rest.symbol, simulation);
  if (sl !== undefined) signal.sl = absolutePrice(sl, rest.symbol, simulation);
  if (tp !== undefined) signal.tp = absolutePrice(tp, rest.symbol, simulation);
  return signal;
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
        repeats.push(clock.after(delayMs, () => onDue({ signal, delivery: "duplicate" })));
      }
      onDue({ signal, delivery: "first" });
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
