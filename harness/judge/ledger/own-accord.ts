/** A bot may close a partial fill, or a position whose stop was refused, just as a close signal comes. */
import type { TradeRequest } from "../../../engine/ports/index.ts";
import { openUnits, workingOrders } from "./goals.ts";
import { isEntry, isFinal, standsEscalated, unitsToClose } from "./intents.ts";
import type { Intent } from "./ledger.ts";
import { unitsOf } from "./units.ts";

/** A stop that was refused longer ago than so many signals is no cause. It keeps the cost linear. */
const MODIFIES_KEPT = 16;

export interface Closing {
  readonly body: TradeRequest;
  /** What the position that it names holds. */
  readonly heldUnits: number | undefined;
  /** The close signals that it could be for. */
  readonly rivals: readonly Intent[];
  isEverTagged(intent: Intent): boolean;
}

/**
 * Whether the close can be the bot's own, for what befell this signal. It cannot if it passes for that of a signal to close
 * a part, or the bot could send that twice unblamed. Beside a signal to close all, it can hide no excess.
 */
export function mayBeOwnClose(intent: Intent, { body, heldUnits, rivals, isEverTagged }: Closing): boolean {
  if (!hasCauseToClose(intent)) return false;
  // A replacement's partial fill, like each position of a hedging account, is only a part of what its chain holds.
  const wholeUnits = Math.min(openUnits(intent.chain), intent.filled || Infinity, heldUnits || Infinity);
  const freeUnits = rivals.filter(mayHaveLeft).reduce((left, close) => left - close.units, wholeUnits);
  const units = "volume" in body && body.volume !== undefined ? unitsOf(body.volume) : Infinity;
  const passesFor = (close: Intent): boolean => {
    if (unitsToClose(close) >= close.chain.filled || units > close.units) return false;
    const isOpen = close.calls > 0 || !close.claims.some(isFinal);
    return units < freeUnits ? isOpen || !isEverTagged(close) : isOpen && close.attempts.length > 0;
  };
  return !rivals.some(passesFor);
}

/** A bot that crashed just before the wire cannot tell that it sent nothing, and leaves that signal's share alone. */
function mayHaveLeft(close: Intent): boolean {
  return close.attempts.length === 0 && close.lastDeliveredAt > close.deliveredAt && standsEscalated(close);
}

function hasCauseToClose(intent: Intent): boolean {
  const { chain, signal, units } = intent;
  if (!isEntry(intent)) return signal.action === "modify";
  const isPartial = chain.filled < units && workingOrders(intent).length === 0;
  return isPartial || mayLackStop(intent) || chain.followers.slice(-MODIFIES_KEPT).some(mayLackStop);
}

/** For all that the bot has heard, its last try for this signal at giving a position a stop-loss has failed. */
function mayLackStop({ attempts }: Intent): boolean {
  const last = attempts.findLast(({ event: { body } }) => body.action === "modify-position" && body.sl);
  return last !== undefined && last.reply?.outcome !== "happened";
}
