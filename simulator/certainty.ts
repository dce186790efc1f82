/** What an answer says about whether a request executed, and an order's state about whether it still can. */
import { type Failure, METAAPI_CODE, type Order, RETCODE, retcodeName } from "../engine/ports/index.ts";

export type Certainty = "happened" | "placed" | "no" | "unknown";

export function certaintyOfCode(retcode: number): Certainty {
  switch (retcode) {
    case RETCODE.DONE:
    case RETCODE.DONE_PARTIAL:
    case RETCODE.NO_CHANGES:
      return "happened";
    case METAAPI_CODE.TRADE_RETCODE_DISCONNECTED_BEFORE_TRADE:
    case METAAPI_CODE.ERR_PIP_SIZE_NOT_DEFINED:
    case METAAPI_CODE.ERR_INVESTOR:
    case METAAPI_CODE.ERR_NO_QUOTES:
    case METAAPI_CODE.TRADE_RETCODE_ORDER_TYPE_NOT_SUPPORTED:
    case METAAPI_CODE.ERR_TRADE_POSITION_NOT_FOUND:
    case METAAPI_CODE.ERR_TRADE_ORDER_NOT_FOUND:
      return "no";
    case RETCODE.PLACED:
      return "placed";
    case RETCODE.TIMEOUT:
    case RETCODE.CONNECTION:
    case RETCODE.ERROR:
    case RETCODE.LOCKED:
      return "unknown";
    default:
      return retcodeName(retcode) === undefined ? "unknown" : "no";
  }
}

export function claimsSuccess(retcode: number): boolean {
  const certainty = certaintyOfCode(retcode);
  return certainty === "happened" || certainty === "placed";
}

const NEVER_SENT_STATUSES = [400, 401, 403, 404, 429];

export function isCertainNo(failure: Failure): boolean {
  if (failure.kind !== "http") return failure.kind === "refused";
  return NEVER_SENT_STATUSES.includes(failure.status) || (failure.status === 503 && failure.error === "not_connected");
}

const TERMINAL_STATES = ["filled", "cancelled", "rejected", "expired"];

export function isWorking(order: Order | undefined): boolean {
  return order !== undefined && !TERMINAL_STATES.includes(order.state);
}
