import { type Answer, RETCODE, type TradeResult } from "../../../engine/ports/index.ts";

/** `taken` means that the broker has the request. `retry` and `refused` are both a certain no. */
export type Verdict = "taken" | "retry" | "refused" | "unknown";

const TAKEN: readonly number[] = [RETCODE.DONE, RETCODE.DONE_PARTIAL, RETCODE.PLACED, RETCODE.NO_CHANGES];
const UNKNOWN: readonly number[] = [RETCODE.TIMEOUT, RETCODE.CONNECTION, RETCODE.ERROR, RETCODE.LOCKED];
const RETRY: readonly number[] = [
  RETCODE.REQUOTE,
  RETCODE.PRICE_CHANGED,
  RETCODE.PRICE_OFF,
  RETCODE.TOO_MANY_REQUESTS,
  RETCODE.ORDER_CHANGED,
  RETCODE.POSITION_CLOSED,
  RETCODE.INVALID_CLOSE_VOLUME,
  RETCODE.CLOSE_ORDER_EXIST,
];
const DOCUMENTED: readonly number[] = Object.values(RETCODE);

export function verdictOf(answer: Answer<TradeResult>): Verdict {
  if (answer.ok) {
    const { retcode, outcome } = answer.value;
    if (outcome === "unknown" || UNKNOWN.includes(retcode) || !DOCUMENTED.includes(retcode)) return "unknown";
    if (TAKEN.includes(retcode)) return "taken";
    return RETRY.includes(retcode) ? "retry" : "refused";
  }
  const { failure } = answer;
  if (failure.kind !== "http") return failure.kind === "refused" ? "retry" : "unknown";
  if (failure.status === 429 || (failure.status === 503 && failure.error === "not_connected")) return "retry";
  return [400, 401, 403, 404].includes(failure.status) ? "refused" : "unknown";
}
