import type { EngineContext } from "../context.ts";
import type { Intent } from "../intents/intent.ts";
import type { Ending } from "../intents/record.ts";
import { pointsBetween } from "../policy/guards/symbol-rules.ts";
import type { Quote, Side, SymbolInfo } from "../ports/index.ts";
import { insist, takeTurn } from "./turn.ts";

export type Prices = Pick<Quote, "bid" | "ask">;

/** Only instant and request execution trade at the price that a request names. */
export function namesPrice({ execution }: SymbolInfo): boolean {
  return execution === "instant" || execution === "request";
}

/** For an intent that has had its turn. */
export async function readQuote(context: EngineContext, intent: Intent): Promise<Prices | Ending> {
  const { clock, reader } = context;
  const { symbol } = intent.record;
  let reads = 0;
  const quote = await insist(context, intent, `the price of ${symbol}`, () => {
    reads++;
    return reader.quote(symbol);
  });
  if (!("value" in quote)) return quote;
  if (reads === 1) return quote.value;
  // Every token granted during an outage of prices would be spent at once when it ended, so this one has lapsed.
  const readAtMs = clock.monotonicMs();
  const heldBack = await takeTurn(context, intent);
  if (heldBack) return heldBack;
  const fresh = clock.monotonicMs() > readAtMs ? await reader.quote(symbol) : undefined;
  return fresh?.ok ? fresh.value : quote.value;
}

/**
 * The price and deviation of a market order. Slippage is measured from the intent's first price, so that a run
 * of small requotes cannot add up to a large one.
 */
export function priceAtMarket(
  intent: Intent,
  info: SymbolInfo,
  order: { readonly side: Side; readonly limitPoints: number; readonly quote: Prices | undefined },
): { readonly price?: number; readonly deviationPoints?: number } | Ending {
  const { record } = intent;
  const { side, limitPoints, quote = intent.requote } = order;
  intent.requote = undefined;
  if (!quote) return {};
  const price = side === "buy" ? quote.ask : quote.bid;
  record.referencePrice ??= price;
  const adversePoints = (side === "buy" ? 1 : -1) * pointsBetween(info, record.referencePrice, price);
  if (adversePoints > limitPoints) {
    const reason = `the price has moved ${adversePoints} points against it, and its limit is ${limitPoints}`;
    return { kind: "guarded", reason, code: record.generations.at(-1)?.attempts.at(-1)?.code };
  }
  return namesPrice(info) ? { price, deviationPoints: limitPoints - Math.max(0, adversePoints) } : {};
}
