/** What a bot hands back is untyped. A misspelt claim that was quietly dropped would switch a check off. */
import { inspect } from "node:util";
import type { Claim, ClaimStatus } from "../../simulator/signal.ts";

const STATUSES: ReadonlySet<unknown> = new Set<ClaimStatus>([
  "filled",
  "partial",
  "done",
  "cancelled",
  "rejected",
  "not-sent",
  "working",
  "unknown",
]);

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function show(value: unknown): string {
  return inspect(value, { depth: 1, breakLength: Infinity, maxStringLength: 60, maxArrayLength: 5 }).slice(0, 200);
}

/** False for what an order function happens to return, such as a ticket or an HTTP response. */
export function isMeantAsClaim(value: unknown): boolean {
  return isRecord(value) && typeof value.status === "string";
}

/** A copy of the claim, or what is wrong with it. */
export function readClaim(value: unknown): Claim | string {
  if (!isRecord(value) || !STATUSES.has(value.status)) {
    return `${show(value)} is not a claim: its status must be one of ${[...STATUSES].join(", ")}`;
  }
  const { filled, reason } = value;
  const claim: { -readonly [Key in keyof Claim]: Claim[Key] } = { status: value.status as ClaimStatus };
  if (filled !== undefined && filled !== null) {
    if (typeof filled !== "number" || !Number.isFinite(filled) || filled < 0) {
      return `${show(value)} is not a claim: filled must be a number of lots, 0 or more`;
    }
    claim.filled = filled;
  }
  if (reason !== undefined && reason !== null) claim.reason = typeof reason === "string" ? reason : show(reason);
  return claim;
}

/** A copy of the net lots by symbol, or what is wrong with them. */
export function readBelief(value: unknown): Record<string, number> | string {
  const entries = value instanceof Map ? [...value] : isRecord(value) ? Object.entries(value) : undefined;
  if (entries?.every(([, lots]) => Number.isFinite(lots))) return Object.fromEntries(entries);
  return `positions() returned ${show(value)}: it must give net lots by symbol, such as { EURUSD: 1 }`;
}

export function readError(error: unknown): { message: string; stack?: string } {
  if (!isRecord(error) || typeof error.message !== "string") return { message: show(error) };
  return typeof error.stack === "string" ? { message: error.message, stack: error.stack } : { message: error.message };
}
