import type { FaultDescription } from "./fault.ts";

export function defineFault<const Kind extends FaultDescription>(kind: Kind): Kind {
  return kind;
}

export const TRADES = ["open", "close", "modify", "cancel"] as const;
export const REQUESTS = [...TRADES, "read"] as const;
