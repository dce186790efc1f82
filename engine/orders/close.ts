/** Closes by position ticket, and never more than the target put there. */

import type { EngineContext } from "../context.ts";
import type { Intent } from "../intents/intent.ts";
import type { Ending, Generation } from "../intents/record.ts";
import type { CloseIntent } from "../intents/request.ts";
import { askedUnitsOf, filledUnitsOf, isUnsettled, statusOf, unitsFilledBy } from "../intents/transition.ts";
import { pickFilling, tradableUnits } from "../policy/guards/symbol-rules.ts";
import { type CloseRequest, opposite, RETCODE, toLots, toUnits } from "../ports/index.ts";
import { lostCloseOf } from "./adopt.ts";
import { saysClosed } from "./amend.ts";
import { LookDelay, patience } from "./inquiry.ts";
import { namesPrice, priceAtMarket, readQuote } from "./pricing.ts";
import { clearDoubt } from "./report.ts";
import { nextTag, sendNew } from "./send.ts";
import { awaitRecords, settle } from "./settle.ts";
import {
  entriesBefore,
  findHoldings,
  type Holding,
  isClose,
  isReachable,
  mayHoldUnseen,
  rootTerms,
  sumFilledUnits,
  waitBehind,
  workingGeneration,
} from "./target.ts";
import {
  backOff,
  endOn,
  guarded,
  insist,
  lastCodeOf,
  lifeLeftMs,
  owesBackOff,
  subjectOf,
  takeTurn,
  triesLeft,
} from "./turn.ts";

const CLOSED: Ending = { kind: "done", reason: "closed" };
const GONE: Ending = { kind: "done", reason: "its target has nothing left open" };
const UNTRACED = guarded("its target was resolved by hand with no order ticket, so its position is not known");

export async function close(context: EngineContext, intent: Intent, terms: CloseIntent): Promise<Ending> {
  const { record } = intent;
  if (intent.generations.length === 0) {
    await waitBehind(context, intent, (other) =>
      other.isEntry ? !isReachable(context, other) : isClose(other) && !other.told,
    );
    const resting = workingGeneration(intent);
    if (resting) await context.reconciler.look({ generations: [resting] });
    if (sumFilledUnits(entriesBefore(intent)) === 0) return guarded("its target has filled nothing");
    const lost = context.orphans.isEmpty ? undefined : await lostCloseOf(context, intent);
    if (lost)
      return guarded(
        `order ${lost}, which the journal lacks, may have closed its share: submit that close's id again first`,
      );
  }
  for (const delay = new LookDelay(context.settings.reconcile); ; ) {
    const { unsettled } = intent;
    if (unsettled) {
      await settle(context, unsettled);
      continue;
    }
    if (takeShare(intent, terms).leftUnits <= 0) return closedAll(intent, terms);
    const last = record.generations.at(-1);
    const ending = last && endAfter(context, intent, last);
    if (ending) return ending;
    if (last && unitsFilledBy(last) === 0 && owesBackOff(intent)) {
      await backOff(context, intent, "the close was not executed");
      continue;
    }
    await awaitRecords(context, intent, intent.generations);
    const found = await findHoldings(context, intent);
    const emptied = found.filter((holding) => ownUnits(intent, holding) <= 0 && !holding.mayBeMore);
    const holdings = found.filter((one) => !emptied.includes(one) && !closesOf(intent, one).some(saysClosed));
    const isOwed = (id: number): boolean => !emptied.some(({ positionId }) => positionId === id);
    if (holdings.length === 0 && !mayHoldUnseen(context, intent, isOwed)) {
      return entriesBefore(intent).some(isUntraced) ? UNTRACED : closedAll(intent, terms);
    }
    const named = holdings.filter(({ ticket }) => ticket !== undefined);
    const holding = named.find((one) => freeUnitsIn(intent, one) > 0);
    if (holding && shareOf(intent, terms).freeUnits > 0) {
      clearDoubt(context, intent);
      const heldBack = await sendClose(context, intent, terms, holding);
      if (heldBack && !intent.unsettled) return heldBack;
    } else if (shareOf(intent, terms).leftUnits > 0) {
      const doubt =
        named.length > 0 ? "it is not known how much of the position is still its own" : "the position does not show";
      await intent.wait(context.clock, Math.min(delay.take(), patience(context, intent, doubt)));
    }
  }
}

function isUntraced({ record }: Intent): boolean {
  return (
    (record.resolvedUnits ?? 0) > record.generations.reduce((sum, generation) => sum + unitsFilledBy(generation), 0)
  );
}

/** What a close has still to take, and how much of that no other close may already be taking. */
interface Share {
  readonly leftUnits: number;
  readonly freeUnits: number;
}

function shareOf(intent: Intent, { volume = Infinity }: CloseIntent): Share {
  const closes = intent.chain.members.filter(isClose);
  const openUnits = sumFilledUnits(entriesBefore(intent)) - sumFilledUnits(closes);
  const leftUnits = Math.max(0, Math.min(openUnits, toUnits(volume) - filledUnitsOf(intent.record)));
  return { leftUnits, freeUnits: Math.min(leftUnits, openUnits - reservedUnits(intent)) };
}

/** What the chain's other closes may yet take, in all or of one position. */
function reservedUnits(intent: Intent, holding?: Holding): number {
  let units = 0;
  for (const other of intent.chain.members.filter(isClose)) {
    const generation = other === intent || other.record.ending ? undefined : other.unsettled?.generation;
    if (generation && (!holding || closesOf(other, holding).includes(generation)))
      units += askedUnitsOf(generation) - unitsFilledBy(generation);
  }
  return units;
}

/** A close wants its share as it is now, which grows with each fill of a target that is still working. */
function takeShare(intent: Intent, terms: CloseIntent): Share {
  const share = shareOf(intent, terms);
  intent.record.wantedUnits = filledUnitsOf(intent.record) + share.leftUnits;
  return share;
}

/** While the target's order works, more may have filled unseen, so a close short of its volume is only partial. */
function closedAll(intent: Intent, { volume = Infinity }: CloseIntent): Ending {
  const { record } = intent;
  const closedUnits = filledUnitsOf(record);
  if (closedUnits >= toUnits(volume) || !workingGeneration(intent)) return closedUnits > 0 ? CLOSED : GONE;
  record.wantedUnits = undefined;
  return guarded("its target's order is still working");
}

function closesOf({ record }: Intent, { ticket, positionId }: Holding): Generation[] {
  return record.generations.filter((generation) => -subjectOf(generation) === (ticket ?? positionId));
}

/** What the chain put into this position and has not taken out. Its share of one that has gone is not to be had here. */
function ownUnits({ chain }: Intent, holding: Holding): number {
  const closes = chain.members.filter(isClose).flatMap((member) => closesOf(member, holding));
  return holding.units - closes.reduce((sum, generation) => sum + unitsFilledBy(generation), 0);
}

function freeUnitsIn(intent: Intent, holding: Holding): number {
  return ownUnits(intent, holding) - reservedUnits(intent, holding);
}

function endAfter(context: EngineContext, intent: Intent, generation: Generation): Ending | undefined {
  const refused = statusOf(generation) === "void" && generation.refusal === "final" && generation.voided !== "absent";
  // Too large a volume means that the position has shrunk, which the next read will show.
  if (refused && lastCodeOf(generation) !== RETCODE.INVALID_CLOSE_VOLUME) return endOn("refused", generation);
  if (generation.orders.at(-1)?.end === "rejected") {
    return { kind: "refused", reason: "the broker accepted the close, then rejected it" };
  }
  return triesLeft(context, intent) > 0 ? undefined : endOn("exhausted", generation);
}

async function sendClose(
  context: EngineContext,
  intent: Intent,
  terms: CloseIntent,
  holding: Holding,
): Promise<Ending | undefined> {
  const { record, generations } = intent;
  const { symbol } = record;
  const found = await insist(context, intent, `symbol ${symbol}`, () => context.reader.symbol(symbol));
  if (!("value" in found)) return found;
  const info = found.value;
  const { freeUnits } = takeShare(intent, terms);
  const mostUnits = Math.min(freeUnits, freeUnitsIn(intent, holding), heldUnits(context, intent, holding));
  const units = tradableUnits(info, mostUnits);
  if (mostUnits <= 0) return undefined;
  if (units === 0) return guarded(`${toLots(mostUnits)} lots is below the minimum of ${info.volumeMin}`);
  const heldBack = await takeTurn(context, intent);
  if (heldBack) return heldBack;
  const quote = namesPrice(info) ? await readQuote(context, intent) : undefined;
  if (quote && "kind" in quote) return quote;
  const side = opposite(record.side);
  const limitPoints = terms.slippagePoints ?? context.settings.slippagePoints;
  const priced = priceAtMarket(intent, info, { side, limitPoints, quote });
  if ("kind" in priced) return priced;
  const request: CloseRequest = {
    action: "close",
    position: holding.ticket ?? holding.positionId,
    volume: toLots(units),
    ...priced,
    filling: terms.filling ?? pickFilling(info),
    magic: rootTerms(intent.chain).magic ?? context.settings.magic,
    comment: nextTag(intent),
  };
  const earlier = generations.length;
  const stillWanted = (): boolean =>
    Math.min(shareOf(intent, terms).freeUnits, freeUnitsIn(intent, holding)) >= units &&
    intent.unsettled === generations[earlier] &&
    lifeLeftMs(context, intent) >= 0;
  return stillWanted() ? sendNew(context, intent, { request }, stillWanted) : undefined;
}

/** The best guess at a position's size. A guess too large is refused, and one too small leaves a remainder. */
function heldUnits({ fillStore }: EngineContext, { record }: Intent, { shown, units, positionId }: Holding): number {
  const guessUnits = shown ? toUnits(shown.volume) : units;
  const tooLarge = record.generations.filter(
    (generation) => !isUnsettled(generation) && lastCodeOf(generation) === RETCODE.INVALID_CLOSE_VOLUME,
  );
  const stale =
    !shown || tooLarge.some((generation) => askedUnitsOf(generation) <= guessUnits) || filledUnitsOf(record) > 0;
  const dealtUnits = fillStore.positionUnits(positionId, record.side);
  return stale && dealtUnits > 0 ? Math.min(guessUnits, dealtUnits) : guessUnits;
}
