import type { Claim, Signal } from "../../../simulator/signal.ts";
import { ReferenceBot } from "../reference/bot.ts";
import { flaw } from "./flaw.ts";

class TradesEachTick extends ReferenceBot {
  private readonly seen = new Set<string>();

  /** Strategies repeat themselves: the condition that held on one tick still holds on the next. */
  override onSignal(signal: Signal): Promise<Claim | undefined> {
    if (this.seen.has(signal.id)) return this.open({ signal, sends: [], keys: 100, requests: 0 }, signal.volume);
    this.seen.add(signal.id);
    return super.onSignal(signal);
  }
}

export const tradesEachTick = flaw("Treats a signal that comes again as a new one.", TradesEachTick);
