import { type Filling, type OrderType, type Side, type TimeInForce, toUnits } from "../ports/index.ts";

interface IntentBase {
  /** Derive it from the signal, never from the clock or chance: the same id again joins the first. */
  readonly id: string;
  readonly strategy?: string;
  /** In the queue, higher goes first. The default is 0. */
  readonly priority?: number;
  /** How long after it is submitted an order may still be sent for it. */
  readonly ttlMs?: number;
}

interface OrderTerms {
  readonly type?: OrderType;
  /** A pending order's level. For a market order, the quote that slippage is measured from. */
  readonly price?: number;
  readonly stopLimit?: number;
  readonly sl?: number;
  readonly tp?: number;
  readonly slippagePoints?: number;
  readonly filling?: Filling;
  readonly timeInForce?: TimeInForce;
  /** In broker time. */
  readonly expiryTimeMs?: number;
}

/** Buys or sells `volume` lots, at market unless `type` says otherwise. */
export interface OpenIntent extends IntentBase, OrderTerms {
  readonly action: "open";
  readonly symbol: string;
  readonly side: Side;
  readonly volume: number;
  readonly magic?: number;
}

/** Cancels the target's order and places what is left of `volume`, the new total. Terms left out carry over. */
export interface ReplaceIntent extends IntentBase, OrderTerms {
  readonly action: "replace";
  readonly target: string;
  readonly volume: number;
}

/** Closes `volume` lots of what the target has filled, or all of it. A working order is left working. */
export interface CloseIntent extends IntentBase, Pick<OrderTerms, "slippagePoints" | "filling"> {
  readonly action: "close";
  readonly target: string;
  readonly volume?: number;
}

/** Changes the target's working order and its positions. A value left out stays; a stop of 0 is removed. */
export interface ModifyIntent extends IntentBase, Pick<OrderTerms, "price" | "sl" | "tp"> {
  readonly action: "modify";
  readonly target: string;
}

/** Stops the target: nothing more is sent for it, and its working order is cancelled. */
export interface CancelIntent extends IntentBase {
  readonly action: "cancel";
  readonly target: string;
}

/** What a strategy wants done. `target` is the id of an earlier intent. */
export type IntentRequest = OpenIntent | ReplaceIntent | CloseIntent | ModifyIntent | CancelIntent;

export type AnyIntent = Partial<Omit<OpenIntent, "action">> & { readonly action: string; readonly target?: string };

/** What makes two requests the same one. A market order's quote is no part of it. */
export function fingerprintOf(accountId: string, request: IntentRequest): string {
  const terms: AnyIntent = request;
  const type = terms.type ?? (request.action === "open" ? "market" : undefined);
  return JSON.stringify([
    accountId,
    terms.strategy,
    terms.action,
    terms.target,
    terms.symbol,
    terms.side,
    type,
    toUnits(terms.volume ?? 0),
    type === "market" ? undefined : terms.price,
    terms.stopLimit,
    terms.sl,
    terms.tp,
    terms.timeInForce ?? "gtc",
    terms.expiryTimeMs,
  ]);
}
