import type { FaultTargets } from "../../link/fault-targets.ts";
import type { ArmedFault } from "../armed-fault.ts";
import { seconds } from "../decisions.ts";
import { defineFault, TRADES } from "../define.ts";
import { intercept } from "../plan.ts";
import { actOnAimedPositions, aimedPositions } from "../positions.ts";

function closeFromOutside(
  { broker }: FaultTargets,
  tickets: readonly number[],
  { fraction, reason }: { readonly fraction: number; readonly reason: "client" | "stop-out" },
  by: ArmedFault,
): void {
  for (const ticket of tickets) {
    const lots = broker.closePosition(ticket, fraction, reason);
    if (lots > 0) by.fire(`${lots} lots of position ${ticket} closed from outside (${reason})`);
  }
}

export const fillRace = defineFault(
  {
    kind: "fill-race",
    family: "market",
    description: "The price spikes to a working order, and fills it, just as its cancel or modify arrives.",
    operations: ["cancel", "modify"],
    defaultOperations: ["cancel", "modify"],
    parameters: {
      fraction: {
        type: "fraction",
        description: "The share of what remains that fills. An FOK order fills whole.",
        default: 1,
        samples: [1, 0.5],
      },
    },
  },
  {
    trade(plan, { fraction }, by) {
      const { body, request, targets } = plan;
      intercept(plan, "race", () => {
        const lots = "order" in body ? targets.broker.fillOrder(body.order, fraction) : 0;
        if (lots > 0) by.fire(`${lots} lots filled as the request arrived`, request);
        return undefined;
      });
    },
  },
);

export const priceGap = defineFault(
  {
    kind: "price-gap",
    family: "market",
    description: "The price jumps and stays there, passing over any stops and pending orders on the way.",
    operations: TRADES,
    timing: "episode",
    parameters: {
      points: {
        type: "integer",
        description: "How far it jumps; negative is down.",
        default: -300,
        samples: [-300, 300, -30, 30],
      },
    },
  },
  {
    begin({ broker, deferredFaults }, { points }, by) {
      if (points === 0) return;
      const { symbol } = by.aim;
      deferredFaults.expect({ by, contact: "price", symbol, detail: `the price jumped by ${points} points` });
      broker.gap(points, symbol);
    },
  },
);

export const wideSpread = defineFault(
  {
    kind: "wide-spread",
    family: "market",
    description: "The spread widens for a time.",
    operations: TRADES,
    timing: "episode",
    defaultForMs: 10_000,
    parameters: {
      points: { type: "integer", description: "The spread while it lasts.", default: 200, min: 1, samples: [200, 50] },
    },
  },
  {
    begin({ broker, timeline, deferredFaults }, { points }, by) {
      const { symbol } = by.aim;
      const untilAt = timeline.now() + by.lastsMs;
      deferredFaults.expect({ by, contact: "price", symbol, untilAt, detail: `the spread is ${points} points` });
      broker.widenSpread(points, untilAt, symbol);
    },
  },
);

export const outsideClose = defineFault(
  {
    kind: "outside-close",
    family: "market",
    description: "Someone else closes a position: a second after the aimed open, or just before a close or modify.",
    operations: ["open", "close", "modify"],
    timing: "episode",
    parameters: {
      fraction: { type: "fraction", description: "The share that is closed.", default: 1, samples: [1, 0.5, 0.25] },
      reason: {
        type: "choice",
        description: "Who closes it: a person at the terminal, or the broker.",
        choices: ["client", "stop-out"],
        default: "client",
      },
    },
  },
  {
    trade: (plan, values, by) =>
      actOnAimedPositions(plan, "outside-close", (tickets) => closeFromOutside(plan.targets, tickets, values, by)),
    isOfAccount: true,
    begin: (targets, values, by) => closeFromOutside(targets, aimedPositions(targets, by), values, by),
  },
);

export const marketClosed = defineFault(
  {
    kind: "market-closed",
    family: "market",
    description: "Trading stops for a time, and requests are refused with 10018.",
    operations: TRADES,
    timing: "episode",
    defaultForMs: 10_000,
    parameters: {},
  },
  {
    begin({ broker, timeline, deferredFaults }, _, by) {
      const { symbol } = by.aim;
      const untilAt = timeline.now() + by.lastsMs;
      deferredFaults.expect({
        by,
        contact: "closure",
        symbol,
        untilAt,
        detail: `the market is closed for ${seconds(by.lastsMs)}`,
      });
      broker.closeMarket(untilAt, symbol);
    },
  },
);
