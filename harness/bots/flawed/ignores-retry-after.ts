import { ReferenceBot } from "../reference/bot.ts";
import { flaw } from "./flaw.ts";

class IgnoresRetryAfter extends ReferenceBot {
  /** Venues turn a limit that is ignored into a ban. */
  protected override pause(): void {}
}

export const ignoresRetryAfter = flaw("Retries on its own schedule, whatever `Retry-After` says.", IgnoresRetryAfter);
