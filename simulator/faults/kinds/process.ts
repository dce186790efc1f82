import { defineFault, TRADES } from "../define.ts";

/** It acts on the steps of the bot and not on a request, so `CrashPoints` carries it out. */
export const crash = defineFault(
  {
    kind: "crash",
    family: "process",
    description: "The bot is killed and started again. Only what it had made durable survives.",
    operations: TRADES,
    parameters: {
      point: {
        type: "choice",
        description: "When it dies, relative to the aimed request. With `step`, `nth` counts every step of the run.",
        choices: ["after-send", "before-send", "after-reply", "before-journal", "step"],
        default: "after-send",
      },
      downtimeMs: {
        type: "duration",
        description: "How long it stays down; at least 100 ms for a second crash in the same millisecond.",
        default: 1000,
        samples: [1000, 0, 10_000, 30_000],
      },
    },
  },
  {},
);

export const reinitialize = defineFault(
  {
    kind: "reinitialize",
    family: "process",
    description: "An Expert Advisor runs OnDeinit and OnInit again and keeps its globals, as on a change of timeframe.",
    operations: TRADES,
    timing: "episode",
    parameters: {},
  },
  {
    trade(plan, _parameters, by) {
      plan.onceTaken = [...(plan.onceTaken ?? []), by];
    },
    begin({ outages }, _parameters, by) {
      outages.reinitializations++;
      by.fire("the Expert Advisor is initialised again");
    },
  },
);
