import type { DeepBot } from "./deep-bot.ts";

export const LATE_BOTS: Readonly<Record<string, DeepBot>> = {};
