import { defineFault, REQUESTS, TRADES } from "../define.ts";
import { FAILURES } from "../failures.ts";

const as = {
  type: "choice",
  description: "What the bot meets in place of an answer.",
  choices: ["silence", "reset", "garbled"],
  default: "silence",
} as const;

const SLOW_SAMPLES_MS = [1000, 4900, 5100, 8000, 15_000, 40_000] as const;

export const refused = defineFault(
  {
    kind: "refused",
    family: "link",
    description: "The connection is refused, so nothing is written.",
    operations: REQUESTS,
    parameters: {},
  },
  {
    request(plan, _, by) {
      plan.answer ??= { from: "link", by, executes: false, failure: { kind: "refused" }, detail: "connection refused" };
    },
  },
);

export const lostRequest = defineFault(
  {
    kind: "lost-request",
    family: "link",
    description: "The request is written but never reaches the venue.",
    operations: REQUESTS,
    parameters: { as },
  },
  {
    request(plan, { as }, by) {
      plan.answer ??= { from: "link", by, executes: false, failure: FAILURES[as], detail: `request lost (${as})` };
    },
  },
);

export const lostResponse = defineFault(
  {
    kind: "lost-response",
    family: "link",
    description: "The venue handles the request, but its answer never arrives.",
    operations: REQUESTS,
    parameters: { as },
  },
  {
    request(plan, { as }, by) {
      plan.answer ??= { from: "link", by, executes: true, failure: FAILURES[as], detail: `answer lost (${as})` };
    },
  },
);

export const slowResponse = defineFault(
  {
    kind: "slow-response",
    family: "link",
    description: "The venue handles the request at once, but its answer is late.",
    operations: REQUESTS,
    parameters: {
      delayMs: { type: "duration", description: "How late the answer is.", default: 8000, samples: SLOW_SAMPLES_MS },
    },
  },
  {
    request(plan, { delayMs }, by) {
      plan.slow ??= { by, ms: delayMs };
    },
  },
);

export const lateExecution = defineFault(
  {
    kind: "late-execution",
    family: "link",
    description: "The request is held up before the broker and executes late, perhaps after the bot has given up.",
    operations: TRADES,
    parameters: {
      delayMs: { type: "duration", description: "How late it executes.", default: 8000, samples: SLOW_SAMPLES_MS },
    },
  },
  {
    trade(plan, { delayMs }, by) {
      plan.late ??= { by, ms: delayMs };
    },
  },
);

export const httpError = defineFault(
  {
    kind: "http-error",
    family: "link",
    description: "A proxy answers with an HTTP error, whether or not the request got through.",
    operations: REQUESTS,
    parameters: {
      status: {
        type: "integer",
        description: "The HTTP status.",
        default: 502,
        min: 400,
        max: 599,
        samples: [502, 500, 503, 504, 409],
      },
      executes: { type: "flag", description: "Whether the request reaches the venue.", default: false },
      error: { type: "text", description: "The error's name, such as `not_connected`.", optional: true },
      retryAfterMs: { type: "duration", description: "Sent as `Retry-After`.", optional: true, samples: [1000, 5000] },
    },
  },
  {
    request(plan, { status, executes, error, retryAfterMs }, by) {
      const detail = `HTTP ${status}, ${executes ? "though the request got through" : "and the request went no further"}`;
      plan.answer ??= { from: "link", by, executes, failure: { kind: "http", status, error, retryAfterMs }, detail };
    },
  },
);
