/** Rules 2 and 3, which let a request whose outcome is unknown be sent again. See docs/engine.md. */
import type { EngineContext } from "../context.ts";
import type { LiveGeneration } from "../intents/intent.ts";
import { isAccepted, statusOf } from "../intents/transition.ts";
import type { BrokerSnapshot } from "../reconcile/reconciler.ts";

/** Rule 2: the venue is keyed, and less than half the key's life has passed. */
export function keyProtects(context: EngineContext, live: LiveGeneration): boolean {
  const { idempotency, keyTtlMs = 0 } = context.promises;
  return idempotency === "keyed" && keyAgeMs(context, live) < keyTtlMs / 2;
}

/**
 * After a restart it is the oldest that any clock makes it, and the wall clock alone is not trusted. Before one,
 * the monotonic clock is overruled only by both the others: it stands still while the machine is suspended.
 */
function keyAgeMs({ clock, reader }: EngineContext, { generation, firstSentAtMs }: LiveGeneration): number {
  const brokerAgeMs = generation.brokerTimeMs === undefined ? undefined : reader.brokerAgeMs(generation.brokerTimeMs);
  const wallAgeMs = clock.wallMs() - generation.wallMs;
  if (firstSentAtMs !== undefined) {
    return Math.max(clock.monotonicMs() - firstSentAtMs, Math.min(wallAgeMs, brokerAgeMs ?? Infinity));
  }
  return brokerAgeMs === undefined || brokerAgeMs < 0 ? Infinity : Math.max(brokerAgeMs, wallAgeMs);
}

/** From when a read can show that a generation will never execute. Never, at a venue that makes no such promise. */
export function settledAtMs({ promises }: EngineContext, { lastSentAtMs }: LiveGeneration): number {
  return lastSentAtMs + (promises.settleWithinMs ?? Infinity) + 1;
}

/** Rule 3: why the look does not prove the generation absent, or undefined if it does. */
export function gapInProof(context: EngineContext, live: LiveGeneration, look: BrokerSnapshot): string | undefined {
  if (!look.healthy) return "the venue is not healthy";
  if (statusOf(live.generation) !== "doubt" || isAccepted(live.generation)) return "the venue has accepted it";
  const trace = context.matcher.traceOf(live);
  if (trace !== undefined) return `order ${trace} is unexplained and could be this one, with its tag rewritten`;
  if (look.positions.some((position) => context.matcher.taggedBy(position) === live)) return "a position bears its tag";
  if (context.promises.settleWithinMs === undefined) return "it was not found, which proves nothing at this venue";
  if (look.startedAtMs < settledAtMs(context, live)) return "it was not found, but may still be on its way";
  return look.conclusive ? undefined : "the order lists were not read whole";
}
