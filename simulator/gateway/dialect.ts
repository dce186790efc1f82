/** MetaApi's REST API as it is documented, or that with fillproof's additions. */
import type { Answer, Failure, TradeResult } from "../../engine/ports/index.ts";
import { METAAPI_CODE } from "../../engine/ports/index.ts";
import { resultOf } from "../broker/results.ts";

export type Dialect = "fillproof" | "metaapi";

/** Its hosts for trading, market data and accounts, in any region. */
const METAAPI_HOST = /^mt-(client|market-data-client|provisioning)-api-v1\.[a-z0-9-]+\.agiliumtrade\.ai$/;

export function isMetaApiHost({ hostname }: URL): boolean {
  return METAAPI_HOST.test(hostname);
}

/** What MetaApi answers to a read while the terminal has no link to the broker. */
export const NOT_CONNECTED_YET = { kind: "http", status: 504, error: "TimeoutError" } as const;

function isNotConnected(failure: Failure): boolean {
  return failure.kind === "http" && failure.status === 503 && failure.error === "not_connected";
}

export function metaApiFailure(failure: Failure): Failure {
  if (isNotConnected(failure)) return NOT_CONNECTED_YET;
  return failure.kind === "http" && failure.status === 504 ? { ...failure, ...NOT_CONNECTED_YET } : failure;
}

/** Each stays as certain or uncertain as the answer in the history, by which the bot is judged. */
export function metaApiTradeAnswer(answer: Answer<TradeResult>): Answer<TradeResult> {
  if (!answer.ok)
    return isNotConnected(answer.failure)
      ? { ok: true, value: resultOf(METAAPI_CODE.TRADE_RETCODE_DISCONNECTED_BEFORE_TRADE) }
      : answer;
  const { retcode, message, order, position } = answer.value;
  return { ok: true, value: { retcode, message, order, position } };
}
