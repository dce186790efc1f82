import type { Timeline } from "../link/timeline.ts";
import type { Signal, SignalAction } from "../signal.ts";
import type { ArmedFault, Target } from "./armed-fault.ts";
import type { ValuesOf } from "./define.ts";
import type { Operation } from "./fault.ts";
import type { crash } from "./kinds/process.ts";

export interface Crash extends ValuesOf<typeof crash> {
  readonly by: ArmedFault;
}

interface AimedCrash extends Crash {
  /** For `before-journal`: signals announced that could lead to the aimed request and have not yet. */
  signalsWaiting: number;
  /** Whether the next matching request was already counted, at a sync before it. */
  isCountedAhead: boolean;
}

const OPERATIONS_OF: Readonly<Record<SignalAction, readonly Operation[]>> = {
  buy: ["open"],
  sell: ["open"],
  close: ["close"],
  modify: ["modify"],
  cancel: ["cancel"],
  replace: ["cancel", "open", "modify"],
};

/** Says which crash, if any, is due at each step of the bot. Every crash counts each step; the first listed wins. */
export class CrashPoints {
  steps = 0;
  private readonly crashes: AimedCrash[] = [];

  constructor(private readonly timeline: Timeline) {}

  add(by: ArmedFault): void {
    const { point, downtimeMs } = by.values as ValuesOf<typeof crash>;
    this.crashes.push({ by, point, downtimeMs, signalsWaiting: 0, isCountedAhead: false });
  }

  announce({ id, symbol, action }: Signal): void {
    for (const crash of this.crashes) {
      const { account, copy } = crash.by.aim;
      if (OPERATIONS_OF[action].some((op) => crash.by.matches({ op, symbol, signal: id, account, copy })))
        crash.signalsWaiting++;
    }
  }

  step(copy: number): Crash | undefined {
    if (this.timeline.healed) return undefined;
    this.steps++;
    return this.first(isDueAtStep, copy);
  }

  beforeSync(copy: number): Crash | undefined {
    return this.first(isDueBeforeSync, copy);
  }

  beforeSend(target: Target): Crash | undefined {
    return this.first(isDueBeforeSend, target);
  }

  /** A crash that is due once this request is on the wire, at once or as its answer arrives. */
  onceSent(target: Target): Crash | undefined {
    return this.first(isDueOnceSent, target);
  }

  private first<Context>(isDue: (crash: AimedCrash, context: Context) => boolean, context: Context): Crash | undefined {
    if (this.timeline.healed) return undefined;
    let due: Crash | undefined;
    for (const crash of this.crashes) if (isDue(crash, context)) due ??= crash;
    return due;
  }
}

function isDueAtStep({ point, by }: AimedCrash, copy: number): boolean {
  return point === "step" && (by.aim.copy ?? copy) === copy && by.take();
}

function isDueBeforeSync(crash: AimedCrash, copy: number): boolean {
  if (crash.point !== "before-journal" || crash.signalsWaiting === 0 || crash.isCountedAhead) return false;
  if (!crash.by.isOpen() || (crash.by.aim.copy ?? copy) !== copy) return false;
  const isDue = crash.by.take();
  crash.isCountedAhead = !isDue;
  return isDue;
}

function isDueBeforeSend(crash: AimedCrash, target: Target): boolean {
  if ((crash.point !== "before-send" && crash.point !== "before-journal") || !crash.by.matches(target)) return false;
  const isDue = !crash.isCountedAhead && crash.by.take();
  crash.isCountedAhead = false;
  if (!isDue && crash.signalsWaiting > 0) crash.signalsWaiting--;
  return isDue;
}

function isDueOnceSent({ point, by }: AimedCrash, target: Target): boolean {
  return (point === "after-send" || point === "after-reply") && by.matches(target) && by.take();
}
