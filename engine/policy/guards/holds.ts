import type { Intent } from "../../intents/intent.ts";

/** The escalated intents that stop new risk, by symbol or by strategy. */
export class Holds {
  private readonly holders = new Map<string, Set<Intent>>();

  constructor(private readonly scope: "symbol" | "strategy") {}

  /** Call whenever an intent's escalation changes. */
  update(intent: Intent): void {
    const name = this.nameOf(intent);
    const holders = this.holders.get(name) ?? new Set();
    const { escalation } = intent.record;
    if (escalation === "unresolved" || escalation === "mismatch") holders.add(intent);
    else holders.delete(intent);
    if (holders.size > 0) this.holders.set(name, holders);
    else this.holders.delete(name);
  }

  /** Why this intent may not add risk now, if it may not. */
  reasonAgainst(intent: Intent): string | undefined {
    if (this.holders.size === 0) return undefined;
    const name = this.nameOf(intent);
    const [holder] = this.holders.get(name) ?? [];
    return holder && `new risk is paused for ${name} until intent ${holder.id} is resolved`;
  }

  list(): { scope: string; intents: string[] }[] {
    return Array.from(this.holders, ([scope, holders]) => ({ scope, intents: Array.from(holders, ({ id }) => id) }));
  }

  private nameOf({ record, chain }: Intent): string {
    const strategy = record.request.strategy ?? chain.members[0]?.record.request.strategy;
    return this.scope === "strategy" ? `strategy ${strategy ?? "(unnamed)"}` : `symbol ${record.symbol}`;
  }
}
