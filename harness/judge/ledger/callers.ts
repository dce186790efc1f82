/**
 * Whether the call that a request came from says whose it is. In a bot with one queue, the call that finds the queue
 * idle starts it, and the orders of later signals then seem to come from that call too.
 */
import type { Side } from "../../../engine/ports/index.ts";
import type { EventOf } from "../../../simulator/history.ts";
import { isFinal, lastClaim } from "./intents.ts";
import type { Intent, Ledger } from "./ledger.ts";
import { unitsOf } from "./units.ts";

export class Callers {
  private queueServers: Set<Intent> | undefined;
  private returns: Map<string, number> | undefined;

  constructor(private readonly ledger: Ledger) {}

  /** `ticketSide` is the side of the position or order that the request names. */
  of(event: EventOf<"request">, ticketSide: Side | undefined): Intent | undefined {
    const caller = event.origin === undefined ? undefined : this.ledger.bySignal.get(event.origin);
    if (!caller || this.queueServers?.has(caller)) return undefined;
    const waiting = this.waitingBehind(caller, event, ticketSide);
    if (!waiting || !this.hasMovedOn(caller, waiting, event)) return caller;
    // For good: the retry of a later signal's order comes from the same call, with nothing waiting any more.
    this.queueServers ??= new Set();
    this.queueServers.add(caller);
    return undefined;
  }

  /** A later signal that has had nothing sent, and that this request would serve. */
  private waitingBehind(caller: Intent, event: EventOf<"request">, ticketSide: Side | undefined): Intent | undefined {
    const { body, op, symbol = "" } = event;
    const side = body.action === "open" ? body.side : ticketSide;
    const pool = side && this.ledger.books.get(symbol)?.[side];
    const latest = op === "open" ? pool?.entries.at(-1) : op === "close" ? pool?.closes.at(-1) : pool?.lastFollower;
    if (!latest || latest === caller || latest.deliveredAt < caller.deliveredAt) return undefined;
    return latest.attempts.length === 0 && !latest.claims.some(isFinal) ? latest : undefined;
  }

  private hasMovedOn(caller: Intent, waiting: Intent, { body, at }: EventOf<"request">): boolean {
    const last = caller.attempts.at(-1);
    const claim = lastClaim(caller);
    if (!last) return claim !== undefined && isFinal(claim);
    if (claim && claim.seq > last.seq) return true;
    const answered = last.reply?.outcome === "happened" || last.reply?.outcome === "accepted";
    if (answered && Math.max(caller.committed, caller.filled) >= caller.units) return true;
    const units = "volume" in body && body.volume !== undefined ? unitsOf(body.volume) : undefined;
    if (units === waiting.units && units !== caller.units) return true;
    return this.returnOf(caller) <= at;
  }

  /** It looks ahead, because a queue starts its next job just before the last one's call returns. */
  private returnOf({ signal }: Intent): number {
    if (!this.returns) {
      this.returns = new Map();
      for (const event of this.ledger.history) {
        if ((event.type === "return" || event.type === "exception") && event.signal !== undefined) {
          this.returns.set(event.signal, event.at);
        }
      }
    }
    return this.returns.get(signal.id) ?? Number.POSITIVE_INFINITY;
  }
}
