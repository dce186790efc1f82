import type { Desk } from "../desk.ts";
import type { Intent } from "../intents/intent.ts";
import type { Look, Need } from "../reconcile/reconciler.ts";
import { decide, escalate } from "./report.ts";

/** A doubt can last for days, and each look reads all that the account has done since it began. */
const DELAY_PER_ROW_MS = 10;

/** Repeated looks at the broker on an intent's behalf, further and further apart, with escalation in time. */
export class Inquiry {
  latest: Look | undefined;
  private delayMs: number;
  private dueAtMs: number;
  private looking = false;
  private fresh: Look | undefined;

  constructor(
    private readonly desk: Desk,
    private readonly intent: Intent,
  ) {
    this.delayMs = desk.settings.reconcile.firstDelayMs;
    this.dueAtMs = desk.clock.monotonicMs() + this.delayMs;
  }

  /**
   * Waits for news or for the next look, and returns the look if one came. It is begun early at `soonAtMs`.
   * The intent is never left blocked on a read, so news and the escalation are both on time.
   */
  async next(need: Need, doubt: string | undefined, soonAtMs = Infinity): Promise<Look | undefined> {
    const { desk, intent } = this;
    const nowMs = desk.clock.monotonicMs();
    const { startedAtMs = -Infinity, answered = true } = this.latest ?? {};
    if (!answered && startedAtMs < desk.reconnectedAtMs) this.dueAtMs = nowMs;
    const dueAtMs = startedAtMs < soonAtMs ? Math.min(this.dueAtMs, soonAtMs) : this.dueAtMs;
    if (!this.looking && !this.fresh && nowMs >= dueAtMs) void this.look(need);
    const patienceMs = doubt === undefined ? Infinity : patience(desk, intent, doubt, this.latest?.evidence);
    if (!this.fresh) await intent.wait(desk.clock, Math.min(patienceMs, this.looking ? Infinity : dueAtMs - nowMs));
    const { fresh } = this;
    this.fresh = undefined;
    return fresh;
  }

  /** Says that the latest look settled nothing. It falls silent once the intent has been escalated. */
  keepLooking(reason: string): void {
    if (this.intent.record.escalation) return;
    decide(this.desk, this.intent, "keep-looking", { reason, evidence: this.latest?.evidence, delayMs: this.delayMs });
  }

  private async look(need: Need): Promise<void> {
    const { clock, reconciler, settings } = this.desk;
    this.looking = true;
    this.latest = await reconciler.look(need);
    this.fresh = this.latest;
    this.looking = false;
    this.delayMs = Math.min(2 * this.delayMs, settings.reconcile.maxDelayMs);
    if (this.intent.record.escalation) this.delayMs = Math.max(this.delayMs, this.latest.rows * DELAY_PER_ROW_MS);
    this.dueAtMs = clock.monotonicMs() + this.delayMs;
    this.intent.wake();
  }
}

/** How much longer a doubt may last. When that runs out the intent is escalated, and may wait without limit. */
export function patience(desk: Desk, intent: Intent, doubt: string, evidence?: readonly string[]): number {
  if (intent.record.escalation) return Infinity;
  const { escalateAfterMs } = desk.settings.reconcile;
  const nowMs = desk.clock.monotonicMs();
  intent.doubtSinceMs ??= nowMs;
  const leftMs = intent.doubtSinceMs + escalateAfterMs - nowMs;
  if (leftMs > 0) return leftMs;
  escalate(desk, intent, "unresolved", `after ${escalateAfterMs} ms, ${doubt}`, evidence);
  return Infinity;
}
