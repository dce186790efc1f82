import { defineFault, TRADES } from "../define.ts";

export const disconnect = defineFault({
  kind: "disconnect",
  family: "link",
  description: "The terminal loses the broker: requests fail, health is bad and the event stream is down.",
  operations: TRADES,
  timing: "episode",
  defaultForMs: 10_000,
  parameters: {
    as: {
      type: "choice",
      description: "What requests meet: 503 `not_connected`, code 10031, a refused connection, or no answer.",
      choices: ["not-connected", "no-connection-code", "refused", "silence"],
      default: "not-connected",
    },
    executes: {
      type: "flag",
      description: "Whether the aimed request gets through just before the link drops, and loses its answer.",
      default: false,
    },
  },
});

export const terminalRestart = defineFault({
  kind: "terminal-restart",
  family: "link",
  description: "The terminal restarts mid-order: that order's outcome is unknown, and its key stays so.",
  operations: TRADES,
  timing: "episode",
  defaultForMs: 5000,
  parameters: {
    executes: { type: "flag", description: "Whether the aimed request had reached the broker.", default: true },
    resyncMs: {
      type: "duration",
      description: "How long it stays unhealthy once it is back, while it reads positions and orders anew.",
      default: 2000,
      samples: [0, 2000, 10_000],
    },
    emptyLists: {
      type: "flag",
      description: "Whether lists come back empty during that time, instead of failing.",
      default: false,
    },
  },
});
