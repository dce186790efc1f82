/** Places an entry's order, and sends more only under rules 1, 3 and 4. */

import type { EngineContext } from "../context.ts";
import type { Intent } from "../intents/intent.ts";
import type { Ending, Generation } from "../intents/record.ts";
import type { OpenIntent } from "../intents/request.ts";
import { filledUnitsOf, statusOf, unitsFilledBy } from "../intents/transition.ts";
import type { Refresh } from "../options.ts";
import { secondPositionBar } from "../policy/guards/one-position.ts";
import { distanceDefect, onGrid, pickFilling, tradableUnits, volumeDefect } from "../policy/guards/symbol-rules.ts";
import { type OpenRequest, RETCODE, type SymbolInfo, toLots, toUnits } from "../ports/index.ts";
import { STOPS } from "../protection/controller.ts";
import { stopsToInherit } from "../protection/joining.ts";
import { namesPrice, type Prices, priceAtMarket, readQuote } from "./pricing.ts";
import { decide } from "./report.ts";
import { nextTag, sendNew } from "./send.ts";
import { awaitRecords, settle } from "./settle.ts";
import {
  backOff,
  endOn,
  entryBar,
  guarded,
  insist,
  lastCodeOf,
  lifeLeftMs,
  owesBackOff,
  takeTurn,
  triesLeft,
} from "./turn.ts";

const FILLED: Ending = { kind: "done", reason: "filled" };

export async function open(context: EngineContext, intent: Intent, terms: OpenIntent): Promise<Ending> {
  intent.record.wantedUnits = toUnits(terms.volume);
  if (context.settings.onePosition && intent.generations.length === 0) {
    const bar = await secondPositionBar(context, intent);
    if (bar) return bar;
  }
  return enter(context, intent, terms);
}

/** Works until the intent's `wantedUnits` have filled, or no more may be sent. */
export async function enter(context: EngineContext, intent: Intent, terms: OpenIntent): Promise<Ending> {
  const { record } = intent;
  for (;;) {
    const { unsettled } = intent;
    if (unsettled) {
      await settle(context, unsettled);
      continue;
    }
    const leftUnits = (record.wantedUnits ?? 0) - filledUnitsOf(record);
    if (leftUnits <= 0) return FILLED;
    const last = record.generations.findLast(({ request }) => request.action === "open");
    const ending = last && endAfter(context, intent, last);
    if (ending) return ending;
    // The back-off comes before the guards: the look that cleared this intent may be about to lift another's pause.
    if (last && statusOf(last) === "void" && owesBackOff(intent) && !record.withdrawn) {
      await backOff(
        context,
        intent,
        last.voided === "absent" ? "the last attempt never arrived" : "it was not executed",
      );
      continue;
    }
    const bar = entryBar(context, intent);
    if (bar) return bar;
    const records = awaitRecords(context, intent, intent.generations);
    const heldBack = records ? await records : await place(context, intent, terms, leftUnits);
    if (heldBack && !intent.unsettled) return heldBack;
  }
}

/** Why nothing more is to be sent after this generation, if nothing is. */
function endAfter(context: EngineContext, intent: Intent, generation: Generation): Ending | undefined {
  if (statusOf(generation) === "void") {
    // A refused replay says nothing of the first attempt, so it cannot make a proven absence final.
    const isFinal = generation.refusal === "final" && !refusedInheritedStops(generation);
    if (isFinal && generation.voided !== "absent") return endOn("refused", generation);
    return triesLeft(context, intent) > 0 ? undefined : endOn("exhausted", generation);
  }
  const end = generation.orders.at(-1)?.end;
  if (end === "rejected") return { kind: "refused", reason: "the broker accepted the order, then rejected it" };
  const atMarket = generation.request.action === "open" && generation.request.type === "market";
  if (!atMarket || unitsFilledBy(generation) === 0) return { kind: "cancelled", reason: `the order ended as ${end}` };
  if (context.settings.partialFill !== "top-up") return { kind: "cancelled", reason: "only part of the order filled" };
  return triesLeft(context, intent) > 0 ? undefined : endOn("exhausted", generation);
}

/** The entry did not ask for those stops, so it goes again without them, and the position's controller puts them back. */
function refusedInheritedStops(generation: Generation): boolean {
  return generation.inherited !== undefined && lastCodeOf(generation) === RETCODE.INVALID_STOPS;
}

/** Sends one order for the remainder. With no ending, look at the intent again: it may not have been sent. */
async function place(
  context: EngineContext,
  intent: Intent,
  terms: OpenIntent,
  leftUnits: number,
): Promise<Ending | undefined> {
  const { symbol } = terms;
  const filledUnits = filledUnitsOf(intent.record);
  // Asked now, the answer comes with the symbol's and costs no time.
  void context.reader.accountMode();
  const found = await insist(context, intent, `symbol ${symbol}`, () => context.reader.symbol(symbol));
  if (!("value" in found)) return found;
  const info = found.value;
  const defect = volumeDefect(info, terms.volume);
  if (defect) return guarded(defect);
  const units = tradableUnits(info, leftUnits);
  if (units === 0) return guarded(`the remaining ${toLots(leftUnits)} lots are below the minimum of ${info.volumeMin}`);
  if (filledUnits > 0) decide(context, intent, "top-up", { reason: `${toLots(units)} lots are still to fill` });

  const unchanged = (): boolean => filledUnitsOf(intent.record) === filledUnits;
  let bar: Ending | undefined;
  let refresh: Refresh | undefined;
  const onRelease = (): boolean => {
    bar = entryBar(context, intent);
    const verdict = bar ? false : askHook(context, intent);
    if (typeof verdict === "object") refresh = verdict;
    return verdict !== false;
  };
  const heldBack = await takeTurn(context, intent, { onRelease });
  if (heldBack) return bar ?? heldBack;

  intent.record.digits = info.digits;
  const levels = onGrid(refresh ? { ...terms, ...refresh } : terms, info.digits);
  const mayInherit = !intent.record.generations.some(refusedInheritedStops);
  const kept = mayInherit ? await stopsToInherit(context, intent, levels, info) : {};
  const atMarket = (levels.type ?? "market") === "market";
  const needsQuote = !atMarket || namesPrice(info) || levels.sl || levels.tp || levels.price;
  const quote = needsQuote ? await readQuote(context, intent) : undefined;
  if (quote && "kind" in quote) return quote;
  const request = draft(context, intent, { levels, info, quote, units });
  if ("kind" in request) return request;
  const { generations } = intent;
  const earlier = generations.length;
  // A venue that lied about an earlier generation may own up while this one waits for its token or its sync.
  const stillWanted = (): boolean =>
    unchanged() &&
    intent.unsettled === generations[earlier] &&
    lifeLeftMs(context, intent) >= 0 &&
    !intent.record.withdrawn &&
    !context.holds.reasonAgainst(intent);
  const inherited = STOPS.filter((name) => kept?.[name]);
  const sending = {
    request: { ...request, ...kept },
    inherited: inherited.length > 0 ? inherited : undefined,
    isBlind: kept ? undefined : true,
  };
  return stillWanted() ? sendNew(context, intent, sending, stillWanted) : undefined;
}

/** A hook that throws has not given its leave. */
function askHook(context: EngineContext, intent: Intent): Refresh | boolean | undefined {
  try {
    return context.options.onRelease?.(intent.record.request);
  } catch (error) {
    context.throwOutside(error);
    return false;
  }
}

function draft(
  { settings }: EngineContext,
  intent: Intent,
  order: { levels: OpenIntent; info: SymbolInfo; quote: Prices | undefined; units: number },
): OpenRequest | Ending {
  const { levels, info, quote, units } = order;
  const { symbol, side, type = "market", stopLimit, sl, tp, timeInForce, expiryTimeMs } = levels;
  const defect = quote && distanceDefect(info, quote, { ...levels, type });
  if (defect) return guarded(defect);
  const atMarket = type === "market";
  if (atMarket && levels.price) intent.record.referencePrice = levels.price;
  const limitPoints = levels.slippagePoints ?? settings.slippagePoints;
  const priced = atMarket ? priceAtMarket(intent, info, { side, limitPoints, quote }) : { price: levels.price };
  if ("kind" in priced) return priced;
  return {
    action: "open",
    symbol,
    side,
    type,
    volume: toLots(units),
    ...priced,
    stopLimit,
    sl,
    tp,
    // A pending order that could only fill whole or not at all is rarely what is meant: the venue's default is RETURN.
    filling: levels.filling ?? (atMarket ? pickFilling(info) : undefined),
    timeInForce,
    expiryTimeMs,
    magic: levels.magic ?? settings.magic,
    comment: nextTag(intent),
  };
}
