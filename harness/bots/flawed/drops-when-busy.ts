import type { Claim, Signal } from "../../../simulator/signal.ts";
import { ReferenceBot } from "../reference/bot.ts";
import { flaw } from "./flaw.ts";

const MOST_AT_ONCE = 3;

class DropsWhenBusy extends ReferenceBot {
  private busy = 0;

  /** A bot may shed load, but whoever sent the signal believes in the position until told otherwise. */
  override async onSignal(signal: Signal): Promise<Claim | undefined> {
    if (this.busy >= MOST_AT_ONCE) return undefined;
    this.busy++;
    return super.onSignal(signal).finally(() => this.busy--);
  }
}

export const dropsWhenBusy = flaw("Passes over signals while it has three under way, and tells nobody.", DropsWhenBusy);
