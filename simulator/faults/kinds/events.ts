import type { EventFaults } from "../decisions.ts";
import { defineFault, TRADES } from "../define.ts";
import type { TradePlan } from "../plan.ts";

const family = { family: "events", operations: TRADES, needs: "events" } as const;

const event = {
  type: "choice",
  description: "Which of the request's events.",
  choices: ["all", "order", "deal"],
  default: "all",
} as const;

function eventsOf(plan: TradePlan, type: "all" | "order" | "deal"): EventFaults[] {
  plan.events ??= { order: {}, deal: {} };
  return type === "all" ? Object.values(plan.events) : [plan.events[type]];
}

export const duplicateEvent = defineFault(
  {
    ...family,
    kind: "duplicate-event",
    description: "The events of the request and its order arrive twice.",
    parameters: {
      delayMs: {
        type: "duration",
        description: "How long after the first the copy comes.",
        default: 100,
        samples: [0, 100, 5000, 40_000],
      },
      event,
    },
  },
  {
    trade(plan, { event, delayMs }, by) {
      for (const faults of eventsOf(plan, event)) faults.copy ??= { by, ms: delayMs };
    },
  },
);

export const droppedEvent = defineFault(
  {
    ...family,
    kind: "dropped-event",
    description: "The events of the request and its order never arrive.",
    parameters: { event },
  },
  {
    trade(plan, { event }, by) {
      for (const faults of eventsOf(plan, event)) faults.drop ??= by;
    },
  },
);

export const reorderedEvents = defineFault(
  {
    ...family,
    kind: "reordered-events",
    description: "The events of the request and its order are held back, then arrive newest first.",
    parameters: {
      delayMs: { type: "duration", description: "How long they are held.", default: 500, samples: [0, 500, 5000] },
    },
  },
  {
    trade(plan, { delayMs }, by) {
      for (const faults of eventsOf(plan, "all")) faults.reverse ??= { by, ms: delayMs };
    },
  },
);

export const earlyEvent = defineFault(
  {
    ...family,
    kind: "early-event",
    description: "The request's events arrive before its reply.",
    parameters: {
      leadMs: {
        type: "duration",
        description: "How long the reply trails them.",
        default: 100,
        samples: [1, 100, 2000],
      },
    },
  },
  {
    trade(plan, { leadMs }, by) {
      plan.trail ??= { by, ms: leadMs };
    },
  },
);

export const streamOutage = defineFault(
  {
    ...family,
    kind: "stream-outage",
    description: "The event stream breaks and comes back; what happened in between is not sent.",
    timing: "episode",
    defaultForMs: 10_000,
    parameters: {},
  },
  {
    isOfAccount: true,
    begin: ({ stream }, _, by) => stream.interrupt(by, by.lastsMs),
  },
);
