import type { Claim, Signal } from "../../../simulator/signal.ts";
import { ReferenceBot } from "../reference/bot.ts";
import { flaw } from "./flaw.ts";

class KeepsLosers extends ReferenceBot {
  /** A filter that was meant for taking profit, and also runs on the closes that cut a loss. */
  override async onSignal(signal: Signal): Promise<Claim | undefined> {
    if (signal.action !== "close") return super.onSignal(signal);
    const positions = await this.poll(() => this.list((page) => this.context.venue.positions(page)));
    return positions.some(({ profit }) => profit < 0) ? undefined : super.onSignal(signal);
  }
}

export const keepsLosers = flaw("Passes over a close while the position is losing.", KeepsLosers, ["close"]);
