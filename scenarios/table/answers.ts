/** The columns of the table: each class of answer that a request can get. */
import { type Execution, RETCODE } from "../../engine/ports/index.ts";
import { OPERATIONS, type Operation, type OperationName } from "./operations.ts";

export interface Answer {
  readonly name: string;
  /** As a scenario writes it, less its aim. */
  readonly fault?: object;
  /** The operations that can really get it. */
  readonly operations: readonly OperationName[];
  /** Whether the operation takes effect at the broker, whole, by this very request. */
  readonly isCarriedOut: boolean;
  /** A bot that polls is watched for hours after it, where a resend would double the position. */
  readonly isWatched?: boolean;
  /** Only a symbol of this execution mode gives it. */
  readonly execution?: Execution;
}

function where(test: (operation: Operation) => boolean): OperationName[] {
  return OPERATIONS.filter(test).map(({ name }) => name);
}

const ALL = where(() => true);
const ENTRIES = where(({ op }) => op === "open");
const CLOSES = where(({ op }) => op === "close");
const CANCELS = where(({ op }) => op === "cancel");
const ORDERS = [...ENTRIES, ...CLOSES];
const AT_MARKET = where(({ op, subject }) => op === "close" || subject === "market order");
const NEW_PENDING = where(({ op, subject }) => op === "open" && subject === "pending order");
const OF_A_POSITION = where(({ subject }) => subject === "position");
const OF_AN_ORDER = where(({ op, subject }) => op !== "open" && subject === "pending order");

/** A code that MetaQuotes does not list. */
const UNLISTED_CODE = 10099;
const UNCLEAR_CODES = [RETCODE.ERROR, RETCODE.TIMEOUT, RETCODE.LOCKED, RETCODE.CONNECTION, UNLISTED_CODE, 0];
const UNCLEAR_STATUSES = [408, 409, 500, 502, 503, 504];

function unclear(name: string, fault: (executes: boolean) => object): Answer[] {
  return [
    { name: `${name}-executed`, fault: fault(true), operations: ALL, isCarriedOut: true, isWatched: true },
    { name: `${name}-not-executed`, fault: fault(false), operations: ALL, isCarriedOut: false },
  ];
}

function refusal(code: number, operations: readonly OperationName[], execution?: Execution): Answer {
  return { name: `code-${code}`, fault: { kind: "retcode", code }, operations, isCarriedOut: false, execution };
}

function notCarriedOut(name: string, fault: object, operations = ALL): Answer {
  return { name, fault, operations, isCarriedOut: false };
}

export const DONE: Answer = { name: "done", operations: ALL, isCarriedOut: true };

export const PARTIAL_FILL: Answer = {
  ...notCarriedOut("partial-fill", { kind: "partial-fill", fraction: 0.5 }, [...AT_MARKET, "pending"]),
  isWatched: true,
};

export const ANSWERS: readonly Answer[] = [
  DONE,

  ...["silence", "reset", "garbled"].flatMap((as) =>
    unclear(as, (executes) => ({ kind: executes ? "lost-response" : "lost-request", as })),
  ),
  ...UNCLEAR_STATUSES.flatMap((status) =>
    unclear(`http-${status}`, (executes) => ({ kind: "http-error", status, executes })),
  ),
  ...UNCLEAR_CODES.flatMap((code) => unclear(`code-${code}`, (executes) => ({ kind: "retcode", code, executes }))),
  ...unclear("crash", (executes) => ({ kind: "crash", point: executes ? "after-send" : "before-send" })),
  { name: "late-reply", fault: { kind: "slow-response", delay: "12s" }, operations: ALL, isCarriedOut: true },
  { name: "late-execution", fault: { kind: "late-execution", delay: "8s" }, operations: ALL, isCarriedOut: true },

  {
    name: "placed-then-filled",
    fault: { kind: "placed-then-filled", delay: "3s" },
    operations: ORDERS,
    isCarriedOut: true,
    isWatched: true,
  },
  notCarriedOut("placed-then-rejected", { kind: "placed-then-rejected", delay: "3s" }, ORDERS),
  PARTIAL_FILL,

  notCarriedOut("refused-connection", { kind: "refused" }),
  notCarriedOut("http-429", { kind: "rate-limit", retryAfter: "3s" }),
  notCarriedOut("not-connected", { kind: "http-error", status: 503, error: "not_connected" }),
  ...[400, 401].map((status) => notCarriedOut(`http-${status}`, { kind: "http-error", status })),
  ...[
    RETCODE.REJECT,
    RETCODE.TRADE_DISABLED,
    RETCODE.MARKET_CLOSED,
    RETCODE.TOO_MANY_REQUESTS,
    RETCODE.SERVER_DISABLES_AT,
    RETCODE.CLIENT_DISABLES_AT,
  ].map((code) => refusal(code, ALL)),
  { ...notCarriedOut("requote", { kind: "requote", points: 3 }, AT_MARKET), execution: "instant" },
  refusal(RETCODE.PRICE_CHANGED, AT_MARKET, "request"),
  refusal(RETCODE.PRICE_OFF, AT_MARKET),
  ...[RETCODE.NO_MONEY, RETCODE.LIMIT_VOLUME, RETCODE.LIMIT_POSITIONS, RETCODE.CLOSE_ONLY].map((code) =>
    refusal(code, ENTRIES),
  ),
  refusal(RETCODE.LIMIT_ORDERS, NEW_PENDING),
  refusal(RETCODE.INVALID_PRICE, [...NEW_PENDING, "modify-order"]),
  refusal(RETCODE.INVALID_STOPS, ["open-with-stops", "modify-position", "modify-order"]),
  refusal(RETCODE.FROZEN, [...OF_A_POSITION, ...OF_AN_ORDER]),
  refusal(RETCODE.ORDER_CHANGED, OF_AN_ORDER),
  refusal(RETCODE.REJECT_CANCEL, CANCELS),
  refusal(RETCODE.CLOSE_ORDER_EXIST, CLOSES),
  refusal(RETCODE.FIFO_CLOSE, CLOSES),
  // These three are refused by the broker's own rules, with 10036, 10038 and 10013.
  notCarriedOut("position-gone", { kind: "outside-close" }, OF_A_POSITION),
  notCarriedOut("position-shrunk", { kind: "outside-close", fraction: 0.75 }, CLOSES),
  notCarriedOut("order-filled", { kind: "fill-race" }, OF_AN_ORDER),
];
