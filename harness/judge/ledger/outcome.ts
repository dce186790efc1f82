import type { Answer, Order, TradeResult } from "../../../engine/ports/index.ts";

/** What one answer proves about its own request. `accepted` means that the broker has it and the outcome is to come. */
export type Outcome = "happened" | "accepted" | "no" | "unknown";

const PLACED = 10008;
export const DONE = 10009;
export const DONE_PARTIAL = 10010;
export const NO_CHANGES = 10025;

const CERTAIN_NO = new Set([
  10004, 10006, 10007, 10013, 10014, 10015, 10016, 10017, 10018, 10019, 10020, 10021, 10022, 10023, 10024, 10026, 10027,
  10029, 10030, 10032, 10033, 10034, 10035, 10036, 10038, 10039, 10040, 10041, 10042, 10043, 10044, 10045, 10046,
]);
/** Of its own codes, -11, -7, -5 and -1 leave the outcome unknown. */
const METAAPI_CERTAIN_NO = new Set([-10, -9, -8, -6, -4, 4753, 4754]);
const CERTAIN_NO_STATUSES = new Set([400, 401, 403, 404, 429]);
const KNOWN_KEYED_OUTCOMES = new Set(["applied", "no_change", "partial", "rejected"]);

export function outcomeOfResult({ retcode, outcome }: TradeResult): Outcome {
  if (outcome !== undefined && !KNOWN_KEYED_OUTCOMES.has(outcome)) return "unknown";
  if (retcode === DONE || retcode === DONE_PARTIAL || retcode === NO_CHANGES) return "happened";
  if (retcode === PLACED) return "accepted";
  return CERTAIN_NO.has(retcode) || METAAPI_CERTAIN_NO.has(retcode) ? "no" : "unknown";
}

export function outcomeOf(answer: Answer<TradeResult>): Outcome {
  if (answer.ok) return outcomeOfResult(answer.value);
  const { failure } = answer;
  if (failure.kind !== "http") return failure.kind === "refused" ? "no" : "unknown";
  const notConnected = failure.status === 503 && failure.error === "not_connected";
  return notConnected || CERTAIN_NO_STATUSES.has(failure.status) ? "no" : "unknown";
}

export function isTerminal({ state }: Order): boolean {
  return state === "filled" || state === "cancelled" || state === "rejected" || state === "expired";
}
