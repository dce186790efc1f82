/** A trial can pass only because our prices or our account kept the bot from its mistake. It is then run on others. */
import { RETCODE } from "../../../engine/ports/index.ts";
import type { Cell } from "../../../scenarios/cell.ts";
import type { BotProfile, Run } from "../../run/driver.ts";
import type { AimedFaults, CalmRun } from "./aim.ts";
import { withMoreLeverage } from "./other-broker.ts";
import { firstOrderAt, raises } from "./scout.ts";
import { onSwingingPrices } from "./second-signal.ts";

/** Whether the fault kept its request from the broker, so that there is nothing to double. */
function wasNeverExecuted({ history }: Run): boolean {
  const request = history.find((event) => event.type === "fault")?.request;
  return request !== undefined && !history.some((event) => event.type === "execution" && event.request === request);
}

/** A late order can be refused because the price has run past it, and then the trial has tested nothing. */
function hasTraded({ history }: Run): boolean {
  return firstOrderAt(history) !== undefined;
}

function outOfMarginAt({ history }: Pick<Run, "history">): number {
  return (
    history.find((event) => event.type === "execution" && event.result.retcode === RETCODE.NO_MONEY)?.at ?? Infinity
  );
}

export class Retrials {
  constructor(
    private readonly judge: (trial: Cell) => Promise<Run>,
    private readonly calm: CalmRun,
    private readonly profile: BotProfile,
  ) {}

  async run(trial: Cell, aimed: AimedFaults): Promise<Run> {
    const run = await this.runWithMargin(trial);
    const isSettled = !this.profile.isQuick || run.violations?.length || wasNeverExecuted(run);
    const second = !isSettled && onSwingingPrices(trial, aimed, this.calm);
    if (!second) return run;
    const again = await this.runWithMargin(second);
    // Such prices are made up, so an error that they cause is not held against the bot.
    return !raises(again) && (again.violations?.length || !hasTraded(run)) ? again : run;
  }

  /** A second order that our account was too small for would have gone through on another. */
  private async runWithMargin(trial: Cell): Promise<Run> {
    const run = { ...(await this.judge(trial)), trial };
    const isMoot = run.violations?.length || outOfMarginAt(this.calm) <= outOfMarginAt(run);
    const other = isMoot ? undefined : withMoreLeverage(trial.world, run.history);
    if (!other) return run;
    const richer = { ...trial, world: other.world };
    const again = { ...(await this.judge(richer)), trial: richer };
    return again.violations?.length ? again : run;
  }
}
