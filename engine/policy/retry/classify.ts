import type { EngineConfig } from "../../config.ts";
import { type Answer, type Failure, METAAPI_CODE, RETCODE, retcodeName, type TradeResult } from "../../ports/index.ts";

/** A certain no: try again, read the state again first, or stop. */
export type Refusal = "retry" | "reread" | "final";

/** What an answer says of the one request it answers. */
export type AnswerClass = "accepted" | "unknown" | Refusal;

type Overrides = Pick<EngineConfig, "codes" | "statuses">;

const CODES: Readonly<Record<AnswerClass, readonly number[]>> = {
  accepted: [RETCODE.DONE, RETCODE.DONE_PARTIAL, RETCODE.NO_CHANGES, RETCODE.PLACED],
  unknown: [RETCODE.TIMEOUT, RETCODE.CONNECTION, RETCODE.ERROR, RETCODE.LOCKED],
  retry: [
    RETCODE.REQUOTE,
    RETCODE.PRICE_CHANGED,
    RETCODE.PRICE_OFF,
    RETCODE.TOO_MANY_REQUESTS,
    METAAPI_CODE.TRADE_RETCODE_DISCONNECTED_BEFORE_TRADE,
    METAAPI_CODE.ERR_NO_QUOTES,
  ],
  reread: [
    RETCODE.ORDER_CHANGED,
    RETCODE.POSITION_CLOSED,
    RETCODE.CLOSE_ORDER_EXIST,
    METAAPI_CODE.ERR_TRADE_POSITION_NOT_FOUND,
  ],
  // And every other code of MT5's.
  final: [
    METAAPI_CODE.ERR_PIP_SIZE_NOT_DEFINED,
    METAAPI_CODE.ERR_INVESTOR,
    METAAPI_CODE.TRADE_RETCODE_ORDER_TYPE_NOT_SUPPORTED,
    METAAPI_CODE.ERR_TRADE_ORDER_NOT_FOUND,
  ],
};
const FINAL_STATUSES = [400, 401, 403, 404];
const KNOWN_OUTCOMES = ["applied", "no_change", "partial", "rejected"];

/** Sorts an answer by what it proves. Whatever is not recognised is `unknown`. */
export function classifyAnswer(answer: Answer<TradeResult>, overrides: Overrides = {}): AnswerClass {
  if (!answer.ok) return classifyFailure(answer.failure, overrides.statuses);
  const { retcode, outcome } = answer.value;
  if (outcome !== undefined && !KNOWN_OUTCOMES.includes(outcome)) return "unknown";
  const found =
    classIn(overrides.codes, retcode) ?? classIn(CODES, retcode) ?? (retcodeName(retcode) ? "final" : "unknown");
  const contradicted = found === "accepted" ? outcome === "rejected" : outcome === "applied" || outcome === "partial";
  return contradicted ? "unknown" : found;
}

function classifyFailure(failure: Failure, statuses: Overrides["statuses"]): AnswerClass {
  if (failure.kind !== "http") return failure.kind === "refused" ? "retry" : "unknown";
  const { status, error } = failure;
  const overridden = classIn(statuses, status);
  if (overridden) return overridden;
  if (status === 429 || (status === 503 && error === "not_connected")) return "retry";
  return FINAL_STATUSES.includes(status) ? "final" : "unknown";
}

function classIn(
  classes: Partial<Record<AnswerClass, readonly number[]>> | undefined,
  code: number,
): AnswerClass | undefined {
  for (const name in classes) if (classes[name as AnswerClass]?.includes(code)) return name as AnswerClass;
  return undefined;
}

/** The return code or HTTP status, if the answer has one. */
export function codeOf(answer: Answer<TradeResult>): number | undefined {
  if (answer.ok) return answer.value.retcode;
  return answer.failure.kind === "http" ? answer.failure.status : undefined;
}

/** Names an answer by its codes alone: a venue's free text could quote a token. */
export function describeAnswer(answer: Answer<TradeResult>): string {
  if (!answer.ok) return describeFailure(answer.failure);
  return `${answer.value.retcode} ${retcodeName(answer.value.retcode) ?? "(unlisted code)"}`;
}

export function describeFailure(failure: Failure): string {
  if (failure.kind === "http") return `HTTP ${failure.status}`;
  return failure.kind === "refused" || failure.kind === "reset" ? `connection ${failure.kind}` : failure.kind;
}
