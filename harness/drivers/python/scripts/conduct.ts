import type { Side } from "../../../../engine/ports/index.ts";
import type { History } from "../../../../simulator/history.ts";
import { type Holding, Holdings } from "./holdings.ts";
import { effectAt, type Sent, sightsOf } from "./sights.ts";

/** What a script did in one run, in the terms in which two runs of it are compared. */
export class Conduct {
  readonly diedAt: number;
  readonly endAt: number;
  private readonly sent: readonly Sent[];
  private readonly measured = new Map<string, Holdings>();

  constructor(readonly history: History) {
    this.diedAt = history.find(({ type }) => type === "died")?.at ?? Infinity;
    this.endAt = history.at(-1)?.at ?? 0;
    this.sent = sightsOf(history).map(({ sent }) => sent);
  }

  holdings(holding: Holding): Holdings {
    const key = JSON.stringify(holding);
    const holdings = this.measured.get(key) ?? new Holdings(this.history, holding);
    this.measured.set(key, holdings);
    return holdings;
  }

  filledInPart(request: number): boolean {
    return this.sent.some((sent) => sent.request === request && sent.isPartial);
  }

  requestsBefore(time: number): number {
    return this.sent.findLastIndex(({ sentAt }) => sentAt < time) + 1;
  }

  /** The most of its orders that were held or resting together, at any moment from `from` to `to`. */
  mostStacked({ symbol, side }: { symbol: string; side: Side }, from: number, to: number): number {
    const changes = this.sent.flatMap((sent): [at: number, change: number][] => {
      const { order, goneAt = Infinity, reduces } = sent;
      const at = effectAt(sent);
      if (order?.symbol !== symbol || order.side !== side || reduces || at === undefined) return [];
      return at > to || goneAt <= Math.max(at, from)
        ? []
        : [
            [at, 1],
            [goneAt, -1],
          ];
    });
    let [stacked, most] = [0, 0];
    for (const [, change] of changes.sort(([a, first], [b, second]) => a - b || first - second)) {
      stacked += change;
      most = Math.max(most, stacked);
    }
    return most;
  }
}
