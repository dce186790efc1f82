import type { BlockedOutcome, History } from "../../../simulator/history.ts";
import type { Incarnation } from "../../run/incarnation.ts";

/**
 * Records what one life of a bot tried to reach. A loop that calls one host is listed once, and again after each fault:
 * when the bot then stops, the judge asks which of the two came last.
 */
export class BlockedList {
  private readonly listed = new Set<string>();
  private eventsSeen = 0;

  constructor(
    private readonly incarnation: Pick<Incarnation, "record">,
    private readonly simulation: { readonly history: History },
  ) {}

  add(target: string, outcome?: BlockedOutcome): void {
    const { history } = this.simulation;
    while (this.eventsSeen < history.length) if (history[this.eventsSeen++]?.type === "fault") this.listed.clear();
    const key = `${outcome} ${target}`;
    if (!this.listed.has(key)) this.incarnation.record({ type: "blocked", target, ...(outcome && { outcome }) });
    this.listed.add(key);
  }
}
