/** What a bot hands back is untyped. A misspelt claim that was quietly dropped would switch a check off. */
import { inspect } from "node:util";
import type { Note } from "../../simulator/history.ts";
import { CLAIM_STATUSES, type Claim, type ClaimStatus } from "../../simulator/signal.ts";

const STATUSES: ReadonlySet<unknown> = new Set(CLAIM_STATUSES);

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

const BREAKER_STATES: ReadonlySet<unknown> = new Set(["closed", "open", "half-open"]);
const NOTE_CHARACTERS = 10_000;

/** A copy as JSON, or its description where it is too long or JSON cannot hold it, as with a cycle. */
function readDetail(detail: unknown): unknown {
  try {
    const text = JSON.stringify(detail);
    return text.length <= NOTE_CHARACTERS ? JSON.parse(text) : show(detail);
  } catch {
    return show(detail);
  }
}

/** Any value makes a note, since notes decide nothing; but only plain data of the right shape gets into a report. */
export function readNote(value: unknown): Note {
  const text = (part: unknown): string => (typeof part === "string" ? part.slice(0, NOTE_CHARACTERS) : show(part));
  if (!isRecord(value) || typeof value.message !== "string") return { message: text(value) };
  const { message, signal, reason, evidence, gauges, detail } = value;
  const note: { -readonly [Key in keyof Note]: Note[Key] } = { message: text(message) };
  if (typeof signal === "string") note.signal = signal;
  if (reason !== undefined) note.reason = text(reason);
  if (Array.isArray(evidence)) note.evidence = evidence.map(text);
  if (detail !== undefined) note.detail = readDetail(detail);
  if (isRecord(gauges)) {
    const isGauge = ([name, reading]: [string, unknown]): boolean =>
      name === "breaker"
        ? BREAKER_STATES.has(reading)
        : ["tokens", "queueDepth"].includes(name) && Number.isFinite(reading);
    note.gauges = Object.fromEntries(Object.entries(gauges).filter(isGauge));
  }
  return note;
}

/** A service's answer to a signal, other than 2xx. */
export class HttpTrouble {
  constructor(
    readonly status: number,
    readonly message: string,
  ) {}
}

export function readError(error: unknown): { message: string; stack?: string; status?: number } {
  if (error instanceof HttpTrouble) return { message: error.message, status: error.status };
  if (!isRecord(error) || typeof error.message !== "string") return { message: show(error) };
  return typeof error.stack === "string" ? { message: error.message, stack: error.stack } : { message: error.message };
}
