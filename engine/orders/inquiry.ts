import type { EngineContext } from "../context.ts";
import type { Intent } from "../intents/intent.ts";
import { DoublingDelay } from "../policy/retry/doubling.ts";
import type { BrokerSnapshot, Need } from "../reconcile/reconciler.ts";
import { decide, escalate } from "./report.ts";

/** A doubt can last for days, and each look reads all that the account has done since it began. */
const DELAY_PER_ROW_MS = 10;
const SHARE_OF_AGE = 0.02;
const LONGEST_DELAY_MS = 300_000;

/**
 * The waits between looks at one doubt. Once it is old they grow with its age: reads count towards a gateway's quota
 * for the hour, and a doubt that used that up would hold back every close.
 */
export class LookDelay extends DoublingDelay {
  private ageMs = 0;

  override take(): number {
    const delayMs = Math.max(super.take(), Math.min(Math.round(this.ageMs * SHARE_OF_AGE), LONGEST_DELAY_MS));
    this.ageMs += delayMs;
    return delayMs;
  }
}

/** Repeated looks at the broker on an intent's behalf, further and further apart, with escalation in time. */
export class Inquiry {
  latest: BrokerSnapshot | undefined;
  private readonly delay: LookDelay;
  private delayMs: number;
  private dueAtMs: number;
  private looking = false;
  private fresh: BrokerSnapshot | undefined;

  constructor(
    private readonly context: EngineContext,
    private readonly intent: Intent,
  ) {
    this.delay = new LookDelay(context.settings.reconcile);
    this.delayMs = this.delay.take();
    this.dueAtMs = context.clock.monotonicMs() + this.delayMs;
  }

  /**
   * Waits for news or for the next look, and returns the look if one came. It is begun early at `soonAtMs`.
   * The intent is never left blocked on a read, so news and the escalation are both on time.
   */
  async next(need: Need, doubt: string | undefined, soonAtMs = Infinity): Promise<BrokerSnapshot | undefined> {
    const { context, intent } = this;
    const nowMs = context.clock.monotonicMs();
    const { startedAtMs = -Infinity, answered = true } = this.latest ?? {};
    if (!answered && startedAtMs < context.reconnectedAtMs) this.dueAtMs = nowMs;
    // Nobody should be called to a doubt that one more look would have settled.
    const { escalateAfterMs, firstDelayMs } = context.settings.reconcile;
    const mayEscalate = doubt !== undefined && !intent.record.escalation && this.latest !== undefined;
    const lastChanceMs = mayEscalate ? (intent.doubtSinceMs ?? nowMs) + escalateAfterMs - firstDelayMs : Infinity;
    const dueAtMs = Math.min(this.dueAtMs, ...[soonAtMs, lastChanceMs].filter((atMs) => startedAtMs < atMs));
    if (!this.looking && !this.fresh && nowMs >= dueAtMs) void this.look(need);
    const patienceMs = doubt === undefined ? Infinity : patience(context, intent, doubt, this.latest?.evidence);
    if (!this.fresh) await intent.wait(context.clock, Math.min(patienceMs, this.looking ? Infinity : dueAtMs - nowMs));
    const { fresh } = this;
    this.fresh = undefined;
    return fresh;
  }

  /** Says that the latest look settled nothing. It falls silent once the intent has been escalated. */
  keepLooking(reason: string): void {
    if (this.intent.record.escalation) return;
    decide(this.context, this.intent, "keep-looking", {
      reason,
      evidence: this.latest?.evidence,
      delayMs: this.delayMs,
    });
  }

  private async look(need: Need): Promise<void> {
    const { clock, reconciler } = this.context;
    this.looking = true;
    this.latest = await reconciler.look(need);
    this.fresh = this.latest;
    this.looking = false;
    this.delayMs = this.delay.take();
    if (this.intent.record.escalation) this.delayMs = Math.max(this.delayMs, this.latest.rows * DELAY_PER_ROW_MS);
    this.dueAtMs = clock.monotonicMs() + this.delayMs;
    this.intent.wake();
  }
}

/** How much longer a doubt may last. When that runs out the intent is escalated, and may wait without limit. */
export function patience(context: EngineContext, intent: Intent, doubt: string, evidence?: readonly string[]): number {
  if (intent.record.escalation) return Infinity;
  const { escalateAfterMs } = context.settings.reconcile;
  const nowMs = context.clock.monotonicMs();
  intent.doubtSinceMs ??= nowMs;
  const leftMs = intent.doubtSinceMs + escalateAfterMs - nowMs;
  if (leftMs > 0) return leftMs;
  escalate(context, intent, "unresolved", `after ${escalateAfterMs} ms, ${doubt}`, evidence);
  return Infinity;
}
