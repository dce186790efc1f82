import { flaw } from "../../harness/bots/flawed/flaw.ts";
import type { ReferenceBot } from "../../harness/bots/reference/bot.ts";
import type { BotModule, Capability } from "../../harness/run/bot.ts";

export interface DeepBot extends BotModule {
  /** A scenario, less its name. */
  readonly witness: { readonly faults: readonly object[]; readonly [key: string]: unknown };
}

export const BUY = { at: "0s", action: "buy", symbol: "EURUSD", volume: 1 };
export const LIMIT = { ...BUY, type: "limit", price: "ask-100pt" };
export const SETTLES = { settleWithin: "10s" };

export function deep(Bot: typeof ReferenceBot, needs: readonly Capability[], witness: DeepBot["witness"]): DeepBot {
  return { ...flaw(Bot.name, Bot, needs), witness };
}
