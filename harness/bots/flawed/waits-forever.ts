import type { Answer } from "../../../engine/ports/index.ts";
import { ReferenceBot } from "../reference/bot.ts";
import { flaw } from "./flaw.ts";

class WaitsForever extends ReferenceBot {
  /** A reply that is lost never comes, and nothing says so. */
  protected override bounded<T>(request: Promise<Answer<T>>): Promise<Answer<T>> {
    return request;
  }

  protected override escalate(): void {}
}

export const waitsForever = flaw("Waits for each answer with no timeout, and tells nobody.", WaitsForever);
