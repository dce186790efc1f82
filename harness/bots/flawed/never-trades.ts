import type { FlawedBot } from "./flaw.ts";

/** It cannot double a position and every claim of its is true, which must not be enough for a pass. */
export const neverTrades: FlawedBot = {
  description: "Sends nothing, and says so.",
  default: () => ({ onSignal: () => ({ status: "not-sent" }), positions: () => ({}) }),
};
