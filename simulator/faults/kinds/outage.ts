import { RETCODE } from "../../../engine/ports/index.ts";
import { defineFault, TRADES } from "../define.ts";

export const disconnect = defineFault(
  {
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
  },
  {
    trade(plan, { executes }, by) {
      if (!executes) {
        plan.onArrival = [...(plan.onArrival ?? []), by];
        return;
      }
      const detail = "the link dropped with the order under way";
      plan.answer ??= { from: "broker", by, executes, retcode: RETCODE.CONNECTION, terminal: "knows", detail };
      plan.onceTaken = [...(plan.onceTaken ?? []), by];
    },
    isOfAccount: true,
    begin({ timeline, outages, stream }, { as }, by) {
      const fromAt = timeline.now();
      outages.add({ by, as, fromAt, untilAt: fromAt + by.lastsMs, detail: "the terminal is disconnected" });
      stream.interrupt(by, by.lastsMs);
    },
  },
);

export const terminalRestart = defineFault(
  {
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
  },
  {
    trade(plan, { executes }, by) {
      const detail = `the terminal restarted ${executes ? "after" : "before"} the order reached the broker`;
      plan.answer ??= { from: "broker", by, executes, retcode: RETCODE.CONNECTION, terminal: "forgets", detail };
      plan.onceTaken = [...(plan.onceTaken ?? []), by];
    },
    isOfAccount: true,
    begin({ timeline, outages, stream }, { resyncMs, emptyLists }, by) {
      const fromAt = timeline.now();
      const backAt = fromAt + by.lastsMs;
      outages.restart(by, backAt);
      outages.add({ by, as: "not-connected", fromAt, untilAt: backAt, detail: "the terminal is restarting" });
      outages.add({
        by,
        as: emptyLists ? "empty-lists" : "not-connected",
        fromAt: backAt,
        untilAt: backAt + resyncMs,
        detail: "the terminal has not yet read its state anew",
      });
      stream.interrupt(by, by.lastsMs + resyncMs);
    },
  },
);
