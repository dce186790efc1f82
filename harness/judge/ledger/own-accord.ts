/** A bot may close a partial fill, or a position whose stop was refused, just as a close signal comes. */
import type { TradeRequest } from "../../../engine/ports/index.ts";
import { openUnits, workingOrders } from "./goals.ts";
import { isEntry, isFinal, standsEscalated, unitsToClose } from "./intents.ts";
import type { Intent } from "./ledger.ts";
import { unitsOf } from "./units.ts";

export interface Closing {
  readonly body: TradeRequest;
  /** The signal in whose call it was made. */
  readonly origin: string | undefined;
  /** What the position that it names holds. */
  readonly heldUnits: number | undefined;
  /** The close signals that it could be for. */
  readonly rivals: readonly Intent[];
}

/**
 * Whether the close can be the bot's own, for what befell this signal. It cannot if it passes for that of a signal to close
 * a part, or the bot could send that twice unblamed. Beside a signal to close all, it can hide no excess.
 */
export function mayBeOwnClose(intent: Intent, { body, origin, heldUnits, rivals }: Closing): boolean {
  if (!hasCauseToClose(intent)) return false;
  // A replacement's partial fill, like each position of a hedging account, is only a part of what its chain holds.
  const wholeUnits = Math.min(openUnits(intent.chain), intent.filled || Infinity, heldUnits || Infinity);
  const units = "volume" in body && body.volume !== undefined ? unitsOf(body.volume) : Infinity;
  const passesFor = (close: Intent): boolean => {
    const { calls, claims, attempts, chain } = close;
    // A bot that crashed before the wire cannot tell, and leaves the signal's share alone until it can.
    if (unitsToClose(close) >= chain.filled || units > close.units || (attempts.length === 0 && standsEscalated(close)))
      return false;
    const isOpen = calls > 0 || !claims.some(isFinal);
    return units < wholeUnits || (isOpen && attempts.some(({ event }) => event.origin === origin));
  };
  return !rivals.some(passesFor);
}

function hasCauseToClose(intent: Intent): boolean {
  const { chain, signal, units } = intent;
  if (!isEntry(intent)) return signal.action === "modify";
  return (chain.filled < units && workingOrders(intent).length === 0) || mayLackStop(intent);
}

/** For all that the bot has heard, its last try at giving the entry's position a stop-loss has failed. */
function mayLackStop({ attempts }: Intent): boolean {
  const last = attempts.findLast(({ event: { body } }) => body.action === "modify-position" && body.sl);
  return last !== undefined && last.reply?.outcome !== "happened";
}
