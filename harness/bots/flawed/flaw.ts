import type { BotModule, Capability } from "../../run/bot.ts";
import type { ReferenceBot } from "../reference/bot.ts";

export type FlawedBot = BotModule & { readonly description: string };

/** The reference bot with one step done wrong. It takes market signals, and whatever else its mistake needs. */
export function flaw(description: string, Bot: typeof ReferenceBot, needs: readonly Capability[] = []): FlawedBot {
  return { description, supports: ["market", ...needs], default: (context) => new Bot(context).recover() };
}
