/** Bounds on one run, set above real use. They stop a bot that would otherwise never let the run end. */
export const RUN_LIMITS = {
  /** Events in one history. */
  events: 5_000_000,
  /** Timers fired without virtual time moving. */
  timersAtOneInstant: 1_000_000,
  /** Characters of printed output that are kept; the rest is dropped. */
  outputCharacters: 1_000_000,
  /** Copies of the bot, over all deploys. */
  copies: 16,
  /** Virtual time that `positions()` may take. */
  beliefMs: 60_000,
} as const;
