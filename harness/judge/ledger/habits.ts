/** How a bot marks and sends its requests over a whole run, which narrows whose any one of them can be. */
import type { EventOf, History } from "../../../simulator/history.ts";
import { SignalTokens } from "../../../simulator/signal-token.ts";
import { ACTIONS, roleOf } from "./attribution.ts";
import { isEntry } from "./intents.ts";
import type { Intent, Ledger } from "./ledger.ts";

/** How many later signals are looked at for one that a queue could be serving. It keeps the cost linear. */
const MAX_QUEUED = 64;

export class Habits {
  private taggedIds: Set<string> | undefined;
  /** By signal, the lives in which its own call sent anything. */
  private sendingLives: Map<string, Set<number>> | undefined;

  constructor(private readonly ledger: Ledger) {}

  readonly isEverTagged = ({ signal }: Intent): boolean => {
    this.taggedIds ??= taggedIdsOf(this.ledger.history);
    return this.taggedIds.has(signal.id);
  };

  /**
   * In a bot with one queue, the call that finds it idle starts it, and the requests of later signals then seem to come
   * from that call. It can be so only for a signal whose own call sends nothing.
   */
  mayServeAnother(caller: Intent, event: EventOf<"request">): boolean {
    const { intents, lives, history } = this.ledger;
    const role = roleOf(event);
    this.sendingLives ??= sendingLivesOf(history);
    for (const other of intents.slice(-MAX_QUEUED)) {
      const { id, symbol, action } = other.signal;
      if (other === caller || other.implied || symbol !== event.symbol) continue;
      const mayWant = role === "entry" ? isEntry(other) || action === "close" : ACTIONS[role].includes(action);
      const isBehind = other.lastDeliveredAt >= Math.max(caller.deliveredAt, lives.at(-1) ?? 0);
      if (mayWant && isBehind && !this.sendingLives.get(id)?.has(lives.length - 1)) return true;
    }
    return false;
  }
}

function taggedIdsOf(history: History): Set<string> {
  const tokens = new SignalTokens();
  const ids = new Set<string>();
  for (const event of history) {
    if (event.type === "signal") tokens.add(event.signal.id);
    const tag = event.type === "request" ? tokens.find(event.body, event.options) : undefined;
    if (tag !== undefined) ids.add(tag);
  }
  return ids;
}

function sendingLivesOf(history: History): Map<string, Set<number>> {
  const lives = new Map<string, Set<number>>();
  let life = 0;
  for (const event of history) {
    if (event.type === "restart") life++;
    if (event.type === "request" && event.origin !== undefined)
      lives.set(event.origin, (lives.get(event.origin) ?? new Set()).add(life));
  }
  return lives;
}
