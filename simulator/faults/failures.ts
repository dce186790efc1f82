import type { Failure } from "../../engine/ports/index.ts";

/** What each value of a fault's `as` gives the bot. */
export const FAILURES = {
  silence: undefined,
  refused: { kind: "refused" },
  reset: { kind: "reset" },
  garbled: { kind: "garbled" },
  error: { kind: "http", status: 500 },
} as const satisfies Record<string, Failure | undefined>;
