import type { Desk } from "../desk.ts";
import { pointsBetween } from "../guards/symbol-rules.ts";
import type { Intent } from "../intents/intent.ts";
import type { Ending } from "../intents/record.ts";
import type { Quote, Side, SymbolInfo } from "../ports/index.ts";
import { insist } from "./turn.ts";

export type Prices = Pick<Quote, "bid" | "ask">;

/** Only instant and request execution trade at the price that a request names. */
export function namesPrice({ execution }: SymbolInfo): boolean {
  return execution === "instant" || execution === "request";
}

export async function readQuote(desk: Desk, intent: Intent): Promise<Prices | Ending> {
  const { symbol } = intent.record;
  const quote = await insist(desk, intent, `the price of ${symbol}`, () => desk.reader.quote(symbol));
  return "value" in quote ? quote.value : quote;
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
    return { kind: "guarded", reason, code: record.legs.at(-1)?.attempts.at(-1)?.code };
  }
  return namesPrice(info) ? { price, deviationPoints: limitPoints - Math.max(0, adversePoints) } : {};
}
