/** Answers in the terminal's terms. It knows nothing of HTTP, so each failure of the link becomes a return code. */
import { type Answer, RETCODE, type TradeResult } from "../../engine/ports/index.ts";
import { resultOf } from "../broker/results.ts";

export type ResultRecord = Readonly<ReturnType<typeof resultRecord>>;

/** The program gets no result at all: Python's `None`. */
export const NO_RESULT: Answer<TradeResult> = { ok: false, failure: { kind: "garbled" } };

/** Only the statuses that are a certain no become codes that are one. */
function codeOfStatus(status: number): number {
  if (status === 429) return RETCODE.TOO_MANY_REQUESTS;
  if (status === 400) return RETCODE.INVALID;
  if (status === 401 || status === 403 || status === 404) return RETCODE.REJECT;
  if (status === 408 || status === 504) return RETCODE.TIMEOUT;
  return status === 502 || status === 503 ? RETCODE.CONNECTION : RETCODE.ERROR;
}

/** What a program can see of an answer: no status, no `Retry-After`, and nothing about keys. */
export function answerAsTold(answer: Answer<TradeResult>): Answer<TradeResult> {
  if (answer.ok) {
    const { outcome: _outcome, replayed: _replayed, position: _position, ...value } = answer.value;
    return { ok: true, value };
  }
  const { failure } = answer;
  if (failure.kind === "garbled") return NO_RESULT;
  if (failure.kind === "http") return { ok: true, value: resultOf(codeOfStatus(failure.status)) };
  return { ok: true, value: resultOf(failure.kind === "timeout" ? RETCODE.TIMEOUT : RETCODE.CONNECTION) };
}

/** `MqlTradeResult`. */
export function resultRecord(result: TradeResult, requestId: number) {
  const { retcode, deal = 0, order = 0, volume = 0, price = 0, bid = 0, ask = 0, message } = result;
  return { retcode, deal, order, volume, price, bid, ask, comment: message, request_id: requestId };
}
