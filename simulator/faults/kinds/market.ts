import { defineFault, TRADES } from "../define.ts";

export const fillRace = defineFault({
  kind: "fill-race",
  family: "market",
  description: "A working order fills just as its cancel or modify arrives.",
  operations: ["cancel", "modify"],
  defaultOperations: ["cancel", "modify"],
  parameters: {
    fraction: { type: "fraction", description: "The share of what remains that fills.", default: 1, samples: [1, 0.5] },
  },
});

export const priceGap = defineFault({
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
});

export const wideSpread = defineFault({
  kind: "wide-spread",
  family: "market",
  description: "The spread widens for a time.",
  operations: TRADES,
  timing: "episode",
  defaultForMs: 10_000,
  parameters: {
    points: { type: "integer", description: "The spread while it lasts.", default: 200, min: 1, samples: [200, 50] },
  },
});

export const outsideClose = defineFault({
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
});

export const marketClosed = defineFault({
  kind: "market-closed",
  family: "market",
  description: "Trading stops for a time, and requests are refused with 10018.",
  operations: TRADES,
  timing: "episode",
  defaultForMs: 10_000,
  parameters: {},
});
