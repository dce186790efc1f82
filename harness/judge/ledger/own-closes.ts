/**
 * Whether a close that carries its target's id is the bot's own, though a close signal is waiting. A bot that takes
 * off a partial fill, or a position whose stop was refused, can do so just as the signal comes.
 */
import type { History } from "../../../simulator/history.ts";
import type { Claim } from "../../../simulator/signal.ts";
import { SignalTokens } from "../../../simulator/signal-token.ts";
import { workingOrders } from "./goals.ts";
import { isEntry } from "./intents.ts";
import type { Intent } from "./ledger.ts";

export class OwnCloses {
  private disowning: Set<string> | undefined;

  constructor(private readonly history: History) {}

  includes(tagged: Intent): boolean {
    const closes = tagged.chain.followers.filter(({ signal }) => signal.action === "close");
    if (closes.length === 0 || !givesCause(tagged)) return false;
    this.disowning ??= disowningSignals(this.history);
    const { disowning } = this;
    return closes.every(({ signal }) => disowning.has(signal.id));
  }
}

function givesCause(intent: Intent): boolean {
  if (!isEntry(intent)) return intent.signal.action === "modify";
  return intent.chain.filled < intent.units && workingOrders(intent).length === 0;
}

/** Signals that sooner or later have requests under their own id, or whose last claim takes credit for no trade. */
function disowningSignals(history: History): Set<string> {
  const tokens = new SignalTokens();
  const claims = new Map<string, Claim>();
  const ids = new Set<string>();
  for (const event of history) {
    if (event.type === "signal") tokens.add(event.signal.id);
    else if (event.type === "claim") claims.set(event.signal, event.claim);
    const tag = event.type === "request" ? tokens.find(event.body, event.options) : undefined;
    if (tag !== undefined) ids.add(tag);
  }
  for (const [id, { status, filled }] of claims) {
    if (status === "not-sent" || status === "unknown" || (status === "done" && filled === 0)) ids.add(id);
  }
  return ids;
}
