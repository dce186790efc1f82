import type { FaultTargets } from "../../link/fault-targets.ts";
import type { ArmedFault } from "../armed-fault.ts";
import { seconds } from "../decisions.ts";
import { defineFault, TRADES } from "../define.ts";
import { intercept } from "../plan.ts";
import { actOnAimedPositions, aimedPositions } from "../positions.ts";

const HOUR_MS = 3_600_000;

export const commentRewrite = defineFault(
  {
    kind: "comment-rewrite",
    family: "identity",
    description: "The broker overwrites the order's comment, and the client id with it. The magic number stays.",
    operations: ["open", "close"],
    parameters: {
      comment: { type: "text", description: "What it writes instead.", default: "[broker]", samples: ["[broker]", ""] },
    },
  },
  {
    trade(plan, { comment }, by) {
      const { body, request, targets } = plan;
      intercept(plan, "comment", () => {
        targets.broker.rewriteComments(comment);
        return (truth) => {
          targets.broker.rewriteComments(undefined);
          const hadTags = Boolean(body.clientId) || (Boolean(body.comment) && body.comment !== comment);
          if (hadTags && truth?.order) by.fire(`comment overwritten with "${comment}"`, request);
        };
      });
    },
  },
);

function stripTags({ broker }: FaultTargets, tickets: readonly number[], by: ArmedFault): void {
  for (const ticket of tickets) {
    if (broker.stripTags(ticket)) by.fire(`position ${ticket} lost its magic number and comment`);
  }
}

export const lostTags = defineFault(
  {
    kind: "lost-tags",
    family: "identity",
    description:
      "A position loses its magic number and comment, as at a rollover: a second after the aimed open, or just before a close or modify.",
    operations: ["open", "close", "modify"],
    timing: "episode",
    parameters: {},
  },
  {
    trade: (plan, _, by) => actOnAimedPositions(plan, "lost-tags", (tickets) => stripTags(plan.targets, tickets, by)),
    isOfAccount: true,
    begin: (targets, _, by) => stripTags(targets, aimedPositions(targets, by), by),
  },
);

export const keyExpiry = defineFault(
  {
    kind: "key-expiry",
    family: "identity",
    description: "A `keyed` venue forgets the request's key before its time, so that a repeat is a new order.",
    operations: TRADES,
    parameters: {
      delayMs: { type: "duration", description: "How long the key is kept.", default: 0, samples: [0, 3000] },
    },
  },
  {
    trade(plan, { delayMs }, by) {
      plan.forgetKey ??= { by, ms: delayMs };
    },
  },
);

export const clockSkew = defineFault(
  {
    kind: "clock-skew",
    family: "identity",
    description: "The broker's clock is off for the whole run, or the bot's wall clock jumps.",
    operations: TRADES,
    timing: "episode",
    parameters: {
      byMs: {
        type: "offset",
        description: "How far ahead that clock is; negative is behind.",
        default: -3 * HOUR_MS,
        samples: [-3 * HOUR_MS, 3 * HOUR_MS, -60_000, 60_000],
      },
      clock: { type: "choice", description: "Whose clock.", choices: ["broker", "bot"], default: "broker" },
    },
  },
  {
    isConstant: ({ clock }) => clock === "broker",
    begin(targets, { byMs, clock }, by) {
      if (byMs === 0) return;
      if (clock === "broker") targets.broker.skewClock(byMs);
      else targets.bot.skewMs += byMs;
      const detail = `the ${clock}'s clock is ${seconds(Math.abs(byMs))} ${byMs > 0 ? "ahead" : "behind"}`;
      targets.deferredFaults.expect({ by, contact: `${clock}-clock`, detail });
    },
  },
);

export const duplicateSignal = defineFault(
  {
    kind: "duplicate-signal",
    family: "identity",
    description: "A signal is delivered again with the same id.",
    operations: [],
    needs: "signals",
    parameters: {
      delayMs: {
        type: "duration",
        description: "How long after the first it comes.",
        default: 100,
        samples: [0, 100, 3000, 20_000],
      },
    },
  },
  {
    signal({ delayMs }, by, id) {
      by.fire(`signal ${id} comes again after ${seconds(delayMs)}`);
      return delayMs;
    },
  },
);
