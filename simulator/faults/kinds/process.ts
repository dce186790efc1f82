import { seconds } from "../decisions.ts";
import { defineFault, TRADES } from "../define.ts";
import type { Aim } from "../fault.ts";

/** It acts on the steps of the bot and not on a request, so `CrashPoints` carries it out, unless it has a time. */
export const crash = defineFault(
  {
    kind: "crash",
    family: "process",
    description: "The bot is killed and started again. Only what it had made durable survives.",
    operations: TRADES,
    parameters: {
      point: {
        type: "choice",
        description:
          "When it dies, relative to the aimed request. With `step`, `nth` counts every step of the run. `time` is at `at` itself, which is the default if `at` is its only aim.",
        choices: ["after-send", "before-send", "after-reply", "before-journal", "step", "time"],
        samples: ["after-send", "before-send", "after-reply", "before-journal", "step"],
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
  {
    begin({ bot }, { downtimeMs }, by) {
      const life = [...bot.lives].find(({ copy, onCrash }) => onCrash && (by.aim.copy ?? copy) === copy);
      if (!life) return;
      by.fire("killed");
      life.crash(downtimeMs);
    },
  },
);

/** Aimed at a request, it acts on the bot and not on the request, so `FaultSchedule.pauseAt` carries it out. */
export const pause = defineFault(
  {
    kind: "pause",
    family: "process",
    description:
      "One copy of the bot freezes, as a suspended machine does, and then goes on where it was. It keeps its locks.",
    operations: TRADES,
    timing: "episode",
    defaultForMs: 30_000,
    parameters: {
      point: {
        type: "choice",
        description: "When it freezes, relative to the aimed request. One that had not left is sent on waking.",
        choices: ["before-send", "after-send"],
        default: "before-send",
      },
    },
  },
  {
    begin({ bot }, _, by) {
      const life = [...bot.lives].find(({ copy }) => (by.aim.copy ?? copy) === copy);
      if (!life || !bot.deploy) return;
      by.fire(`frozen for ${seconds(by.lastsMs)}`);
      life.pause(by.lastsMs);
    },
  },
);

export const deploy = defineFault(
  {
    kind: "deploy",
    family: "process",
    description: "A rolling deploy: a new copy of the bot starts, and an old one gets SIGTERM and is then killed.",
    operations: TRADES,
    timing: "episode",
    parameters: {
      overlapMs: {
        type: "duration",
        description: "How long both run before SIGTERM.",
        default: 10_000,
        samples: [10_000, 0, 1000, 30_000],
      },
      graceMs: {
        type: "duration",
        description: "How long the old copy then has to end by itself.",
        default: 30_000,
        samples: [30_000, 0, 3000],
      },
    },
  },
  {
    begin({ bot }, { overlapMs, graceMs }, by) {
      const copy = bot.deploy?.({ copy: by.aim.copy, overlapMs, graceMs });
      if (copy !== undefined) by.fire(`copy ${copy} is started, to take over in ${seconds(overlapMs)}`);
    },
  },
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

/** Whether a crash that names no `point` means the time `at` itself. With any other aim, `at` opens a window. */
export function isAimedByTime({ atMs, copy: _, ...rest }: Aim): boolean {
  return atMs !== undefined && Object.values(rest).every((value) => value === undefined);
}
