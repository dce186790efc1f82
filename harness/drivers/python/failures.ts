/** Failures of the link in the terms of the `MetaTrader5` package, which knows nothing of HTTP. */
import { type Answer, type Failure, RETCODE, type TradeResult } from "../../../engine/ports/index.ts";
import type { LastError } from "./protocol.ts";

export const LAST_ERRORS = {
  failed: [-1, "Terminal: Call failed"],
  notFound: [-4, "Terminal: Not found"],
  receiveFailed: [-10002, "IPC recv failed"],
  initializeFailed: [-10003, "IPC initialize failed"],
  notConnected: [-10004, "No IPC connection"],
  timeout: [-10005, "IPC timeout"],
} as const satisfies Record<string, LastError>;

/** `order_send` gives None. */
export const NO_RESULT: Answer<TradeResult> = { ok: false, failure: { kind: "garbled" } };

function result(retcode: number, message: string): Answer<TradeResult> {
  return { ok: true, value: { retcode, message } };
}

const NO_CONNECTION = result(RETCODE.CONNECTION, "No connection");
const TIMEOUT = result(RETCODE.TIMEOUT, "Request timeout");

/** Only the statuses that are a certain no become codes that are one. */
function fromStatus(status: number): Answer<TradeResult> {
  if (status === 429) return result(RETCODE.TOO_MANY_REQUESTS, "Too many requests");
  if (status === 400) return result(RETCODE.INVALID, "Invalid request");
  if (status === 401 || status === 403 || status === 404) return result(RETCODE.REJECT, "Request rejected");
  if (status === 408 || status === 504) return TIMEOUT;
  return status === 502 || status === 503 ? NO_CONNECTION : result(RETCODE.ERROR, "Request processing error");
}

/** What `order_send` can show of an answer: no status, no `Retry-After`, and nothing about keys. */
export function tradeAsTold(answer: Answer<TradeResult>): Answer<TradeResult> {
  if (answer.ok) {
    const { outcome: _outcome, replayed: _replayed, position: _position, ...value } = answer.value;
    return { ok: true, value };
  }
  const { failure } = answer;
  if (failure.kind === "http") return fromStatus(failure.status);
  if (failure.kind === "garbled") return NO_RESULT;
  return failure.kind === "timeout" ? TIMEOUT : NO_CONNECTION;
}

/** Why a read gives None. */
export function readError(failure: Failure): LastError {
  if (failure.kind === "timeout") return LAST_ERRORS.timeout;
  return failure.kind === "reset" || failure.kind === "garbled" ? LAST_ERRORS.receiveFailed : LAST_ERRORS.failed;
}
