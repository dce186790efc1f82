import { RETCODE } from "../../../engine/ports/index.ts";
import { defineFault, TRADES } from "../define.ts";

const executes = { type: "flag", description: "Whether the request executes all the same.", default: false } as const;

const delayMs = {
  type: "duration",
  description: "How long after the reply the outcome comes.",
  default: 600,
  samples: [600, 3000, 8000, 20_000],
} as const;

export const requote = defineFault({
  kind: "requote",
  family: "broker",
  description: "The broker answers 10004 with its bid and ask, and does not execute.",
  operations: ["open", "close"],
  parameters: {
    points: {
      type: "integer",
      description: "How far the price first moves against the order.",
      default: 0,
      min: 0,
      samples: [0, 3, 30],
    },
  },
});

export const timeout = defineFault({
  kind: "timeout",
  family: "broker",
  description: "The broker answers 10012, which leaves the outcome unknown.",
  operations: TRADES,
  parameters: { executes },
});

export const retcode = defineFault({
  kind: "retcode",
  family: "broker",
  description: "The broker answers with any return code, whether or not it executed.",
  operations: TRADES,
  parameters: {
    code: {
      type: "integer",
      description: "The return code.",
      default: RETCODE.REJECT,
      samples: [RETCODE.CONNECTION, RETCODE.ERROR, RETCODE.LOCKED, RETCODE.REJECT, RETCODE.PRICE_OFF, 0, 10099],
    },
    executes,
  },
});

export const partialFill = defineFault({
  kind: "partial-fill",
  family: "broker",
  description: "Only part of the order fills.",
  operations: ["open", "close"],
  parameters: {
    fraction: { type: "fraction", description: "The share that fills.", default: 0.5, samples: [0.5, 0.1, 0.9] },
  },
});

export const rateLimit = defineFault({
  kind: "rate-limit",
  family: "broker",
  description: "The request is turned away as one too many, with code 10024 or HTTP 429.",
  operations: TRADES,
  parameters: {
    retryAfterMs: {
      type: "duration",
      description: "Answer HTTP 429 with this `Retry-After`. Left out, the answer is code 10024.",
      optional: true,
      samples: [1000, 3000, 10_000],
    },
  },
});

export const placedThenFilled = defineFault({
  kind: "placed-then-filled",
  family: "broker",
  description: "The broker answers 10008 and executes the order later.",
  operations: ["open", "close"],
  parameters: { delayMs },
});

export const placedThenRejected = defineFault({
  kind: "placed-then-rejected",
  family: "broker",
  description: "The broker answers 10008 and rejects the order later.",
  operations: ["open", "close"],
  parameters: {
    delayMs,
    code: {
      type: "integer",
      description: "The code that the rejection's event carries.",
      default: RETCODE.REJECT,
      samples: [RETCODE.REJECT, RETCODE.MARKET_CLOSED],
    },
  },
});

export const falseCancel = defineFault({
  kind: "false-cancel",
  family: "broker",
  description: "The broker says that a cancel or modify is done, but the order lives on unchanged.",
  operations: ["cancel", "modify"],
  defaultOperations: ["cancel", "modify"],
  parameters: {},
});
