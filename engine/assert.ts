/** For what the engine's own logic guarantees. Going on with money at stake would be worse than stopping. */
export function assert(holds: unknown, invariant: string): asserts holds {
  if (!holds) throw new Error(`fillproof's engine broke its own rule that ${invariant}. Please report this.`);
}
