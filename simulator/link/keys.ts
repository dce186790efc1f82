import {
  type Answer,
  RETCODE,
  type TradeOptions,
  type TradeRequest,
  type TradeResult,
} from "../../engine/ports/index.ts";
import { certaintyOfCode } from "../certainty.ts";
import type { TradePlan } from "../faults/plan.ts";

export const DEFAULT_KEY_TTL_MS = 86_400_000;
const IN_FLIGHT_RETRY_AFTER_MS = 1000;

export function keyOf(body: TradeRequest, options: TradeOptions | undefined): string | undefined {
  return options?.key || body.clientId || undefined;
}

/** The word that a `keyed` venue adds to a result. */
export function withOutcome(result: TradeResult): TradeResult {
  return { ...result, outcome: outcomeOf(result.retcode) };
}

function outcomeOf(retcode: number): string {
  if (retcode === RETCODE.NO_CHANGES || retcode === RETCODE.POSITION_CLOSED) return "no_change";
  if (retcode === RETCODE.DONE_PARTIAL) return "partial";
  const certainty = certaintyOfCode(retcode);
  if (certainty === "unknown") return "unknown";
  return certainty === "no" ? "rejected" : "applied";
}

export interface KeyEntry {
  readonly first: TradePlan;
  readonly storedAt: number;
  /** What a repeat is told. Unset while the first call is running. */
  result?: TradeResult;
}

function isSameBody(a: TradeRequest, b: TradeRequest): boolean {
  const covers = (one: object, other: object) =>
    Object.entries(one).every(([name, value]) => Reflect.get(other, name) === value);
  return covers(a, b) && covers(b, a);
}

function conflict(error: string, retryAfterMs?: number): Answer<TradeResult> {
  const failure = { kind: "http", status: 409, error } as const;
  return { ok: false, failure: retryAfterMs === undefined ? failure : { ...failure, retryAfterMs } };
}

export const DUPLICATE_ORDER = conflict("duplicate_order");

/** The keys of a `keyed` venue. */
export class KeyStore {
  private readonly entries = new Map<string, KeyEntry>();

  constructor(private readonly ttlMs: number = DEFAULT_KEY_TTL_MS) {}

  /** The answer to a key that is known, or undefined if the request is to be sent. */
  repeat(key: string, plan: TradePlan, now: number): Answer<TradeResult> | undefined {
    const entry = this.entries.get(key);
    if (!entry) return undefined;
    const { first, storedAt, result } = entry;
    if (result && now >= storedAt + this.ttlMs) return undefined;
    if (first.forgetKey && now >= storedAt + first.forgetKey.ms) {
      first.forgetKey.by.fire("the key was forgotten, so the repeat is a new request", plan.request);
      return undefined;
    }
    if (!isSameBody(first.body, plan.body)) return conflict("idempotency_conflict");
    if (!result) return conflict("idempotency_in_flight", IN_FLIGHT_RETRY_AFTER_MS);
    return { ok: true, value: { ...result, replayed: true } };
  }

  open(key: string, first: TradePlan, now: number): KeyEntry {
    const entry = { first, storedAt: now };
    this.entries.set(key, entry);
    return entry;
  }
}
