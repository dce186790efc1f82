import type { IntentResult } from "./intents/result.ts";
import type { BreakerState, BreakerStatus } from "./policy/breaker/breaker.ts";
import type { AnswerClass } from "./policy/retry/classify.ts";
import type { Deal, Failure } from "./ports/index.ts";

/**
 * - `duplicate`: the broker holds more for an intent than was asked.
 * - `unresolved`: an outcome has stayed unknown too long.
 * - `no-effect`: an intent used all its attempts and changed nothing.
 * - `mismatch`: the venue contradicted what it had said or promised.
 * - `unprotected`: a position or order was refused its only stop-loss, or may have lost a level for good.
 * - `recovery`: the broker cannot be read after a start, so nothing is sent.
 * - `journal`: the journal could not be written.
 * - `journal-behind`: the broker has orders of this engine that the journal lacks.
 */
export type AlertKind =
  "duplicate" | "unresolved" | "no-effect" | "mismatch" | "unprotected" | "recovery" | "journal" | "journal-behind";

export type Decision = "queue" | "retry" | "replay" | "absent" | "keep-looking" | "top-up" | "flatten" | "reapply";

export type EventDetail =
  /** A trade request has been answered, has timed out, or was overtaken by news of its order. */
  | {
      readonly type: "attempt";
      /** Counted over the intent, from 1. */
      readonly attempt: number;
      readonly key: string;
      readonly payloadHash: string;
      readonly startMs: number;
      readonly finishMs: number;
      readonly transport: "reply" | "overtaken" | Failure["kind"];
      readonly verdict: AnswerClass;
      readonly code?: number;
      readonly tickets: { readonly order?: number; readonly deal?: number; readonly position?: number };
    }
  | {
      readonly type: "decision";
      readonly decision: Decision;
      /** How many attempts had been made. */
      readonly attempt: number;
      readonly delayMs?: number;
    }
  /** The caller's first result, and each change after it. After a crash the last one can come twice. */
  | { readonly type: "result"; readonly result: IntentResult; readonly first: boolean }
  /** A deal was booked, whether or not the engine asked for it. */
  | { readonly type: "fill"; readonly deal: Deal }
  | { readonly type: "alert"; readonly alert: AlertKind }
  | { readonly type: "breaker"; readonly from: BreakerState; readonly status: BreakerStatus };

interface EventContext {
  /** Wall time, as are an attempt's start and finish. */
  readonly timeMs: number;
  /** The broker's clock, as last synchronised. */
  readonly brokerTimeMs?: number;
  readonly venue: string;
  readonly account: string;
  readonly intent?: string;
  readonly strategy?: string;
  readonly symbol?: string;
  /** Lots that the intent has filled so far. */
  readonly filled?: number;
  readonly reason: string;
  /** What was consulted, and what it showed. */
  readonly evidence?: readonly string[];
}

/** Plain data, fit for a log: no event carries a credential or a venue's free text, but for a deal's comment. */
export type EngineEvent = EventDetail & EventContext;
