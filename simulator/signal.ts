import type { Filling, Side } from "../engine/ports/index.ts";

export type SignalAction = "buy" | "sell" | "close" | "modify" | "cancel" | "replace";

/** What a strategy asks of a bot. Volumes are lots and prices are absolute. */
export interface Signal {
  readonly id: string;
  readonly action: SignalAction;
  /** With a `target`, the target's type unless a `replace` gives another. */
  readonly type: "market" | "limit" | "stop";
  readonly symbol: string;
  /** With a `target`, the target's side: closing a buy has side `buy`. */
  readonly side: Side;
  /** For a `replace`, the new total for the chain. With a `target` and no volume of its own, the target's. */
  readonly volume: number;
  readonly target?: string;
  readonly price?: number;
  /** In a `modify`, a stop that is left out stays as it is. */
  readonly sl?: number;
  readonly tp?: number;
  /** In points. */
  readonly slippage?: number;
  readonly filling?: Filling;
  readonly priority?: number;
  /** How long the signal may wait to be sent. */
  readonly ttlMs?: number;
}

/** An absolute price, or one that is so many points from the quote when the signal is first due. */
export type PlannedPrice = number | { readonly from: "bid" | "ask"; readonly points: number };

/** A signal with its target's symbol, side, type and volume filled in, and its prices still relative. */
export interface PlannedSignal extends Omit<Signal, "price" | "sl" | "tp"> {
  readonly atMs: number;
  readonly price?: PlannedPrice;
  readonly sl?: PlannedPrice;
  readonly tp?: PlannedPrice;
}

/** `working` and `unknown` are open; the rest are final. `done` ends a close, modify or cancel. */
export const CLAIM_STATUSES = [
  "filled",
  "partial",
  "done",
  "cancelled",
  "rejected",
  "not-sent",
  "working",
  "unknown",
] as const;
export type ClaimStatus = (typeof CLAIM_STATUSES)[number];

/** What a bot says became of a signal. */
export interface Claim {
  readonly status: ClaimStatus;
  /** Lots filled by this signal's own orders: a `replace` leaves out what its target had filled. */
  readonly filled?: number;
  readonly reason?: string;
}
