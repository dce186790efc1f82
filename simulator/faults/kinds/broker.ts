import { type Order, RETCODE, toLots, toUnits } from "../../../engine/ports/index.ts";
import type { Handling } from "../../broker/contract.ts";
import { isWorking } from "../../certainty.ts";
import type { ArmedFault } from "../armed-fault.ts";
import { seconds } from "../decisions.ts";
import { defineFault, TRADES } from "../define.ts";
import { intercept, type TradePlan } from "../plan.ts";

const executes = { type: "flag", description: "Whether the request executes all the same.", default: false } as const;

const delayMs = {
  type: "duration",
  description: "How long after the reply the outcome comes.",
  default: 600,
  samples: [600, 3000, 8000, 20_000],
} as const;

function answerWith(plan: TradePlan, retcode: number, executes: boolean, by: ArmedFault): void {
  const detail = `answered ${retcode}, ${executes ? "though it went to the broker" : "and did not execute"}`;
  plan.answer ??= { from: "broker", by, executes, retcode, detail };
}

function defer(plan: TradePlan, deferral: Handling["defer"], by: ArmedFault, detail: string): void {
  const isFirst = intercept(plan, "deferral", () => (truth) => {
    if (plan.targets.broker.order(truth?.order ?? 0)?.state === "started") by.fire(detail, plan.request);
  });
  if (!isFirst) return;
  plan.handling = { ...plan.handling, defer: deferral };
  plan.deferral = { by, ms: deferral?.delayMs ?? 0 };
}

export const requote = defineFault(
  {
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
  },
  {
    trade(plan, { points }, by) {
      const { body, symbol, targets } = plan;
      const prepare = () => {
        if (symbol === undefined || !targets.broker.symbol(symbol)) return false;
        const isBuying =
          body.action === "open"
            ? body.side === "buy"
            : "position" in body && targets.broker.position(body.position)?.side === "sell";
        if (points > 0) targets.broker.gap(isBuying ? points : -points, symbol);
        const quote = targets.broker.quote(symbol);
        return { bid: quote?.bid, ask: quote?.ask };
      };
      plan.answer ??= { from: "broker", by, executes: false, retcode: RETCODE.REQUOTE, prepare, detail: "requoted" };
    },
  },
);

export const timeout = defineFault(
  {
    kind: "timeout",
    family: "broker",
    description: "The broker answers 10012, which leaves the outcome unknown.",
    operations: TRADES,
    parameters: { executes },
  },
  {
    trade: (plan, { executes }, by) => answerWith(plan, RETCODE.TIMEOUT, executes, by),
  },
);

export const retcode = defineFault(
  {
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
  },
  {
    trade: (plan, { code, executes }, by) => answerWith(plan, code, executes, by),
  },
);

export const partialFill = defineFault(
  {
    kind: "partial-fill",
    family: "broker",
    description:
      "Only part of the order fills, once the price reaches it. An FOK order, and one of a single volume step, are spared.",
    operations: ["open", "close"],
    parameters: {
      fraction: { type: "fraction", description: "The share that fills.", default: 0.5, samples: [0.5, 0.1, 0.9] },
    },
  },
  {
    trade(plan, { fraction }, by) {
      if (plan.handling?.fraction !== undefined) return;
      const onSplit = ({ volume, remaining }: Order): void =>
        by.fire(`${toLots(toUnits(volume) - toUnits(remaining))} of ${volume} lots filled`, plan.request);
      plan.handling = { ...plan.handling, fraction, onSplit };
    },
  },
);

export const rateLimit = defineFault(
  {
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
  },
  {
    trade(plan, { retryAfterMs }, by) {
      const refusal =
        retryAfterMs === undefined
          ? { retcode: RETCODE.TOO_MANY_REQUESTS, detail: "too many requests" }
          : {
              failure: { kind: "http", status: 429, retryAfterMs } as const,
              detail: `too many requests; retry after ${seconds(retryAfterMs)}`,
            };
      plan.answer ??= { from: "link", by, executes: false, ...refusal };
    },
  },
);

export const placedThenFilled = defineFault(
  {
    kind: "placed-then-filled",
    family: "broker",
    description: "The broker answers 10008 and executes the order later.",
    operations: ["open", "close"],
    parameters: { delayMs },
  },
  {
    trade: (plan, { delayMs }, by) => defer(plan, { delayMs }, by, `placed; executes ${seconds(delayMs)} later`),
  },
);

export const placedThenRejected = defineFault(
  {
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
  },
  {
    trade: (plan, { delayMs, code }, by) =>
      defer(plan, { delayMs, rejectWith: code }, by, `placed; rejected ${seconds(delayMs)} later with ${code}`),
  },
);

export const falseCancel = defineFault(
  {
    kind: "false-cancel",
    family: "broker",
    description: "The broker says that a cancel or modify is done, but the order lives on unchanged.",
    operations: ["cancel", "modify"],
    defaultOperations: ["cancel", "modify"],
    parameters: {},
  },
  {
    trade(plan, _, by) {
      const { body, request, targets } = plan;
      const prepare = () => {
        if (body.action === "modify-position")
          return targets.broker.position(body.position) ? { position: body.position } : false;
        if (!("order" in body) || !isWorking(targets.broker.order(body.order))) return false;
        if (body.action === "cancel" && !targets.timeline.healed) {
          const order = targets.broker.feignCancel(body.order, Number.POSITIVE_INFINITY);
          if (order) targets.stream.publish({ type: "order", order }, request);
        }
        return { order: body.order };
      };
      const detail = "reported as done, but nothing changed";
      plan.answer ??= { from: "broker", by, executes: false, retcode: RETCODE.DONE, prepare, detail };
    },
  },
);
