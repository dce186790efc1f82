/** What the journal holds of an intent. Volumes named `...Units` are whole units (see `toUnits`). */

import type { Refusal } from "../policy/retry/classify.ts";
import type { Side, TradeRequest } from "../ports/index.ts";
import type { IntentRequest } from "./request.ts";

/** One send. It is journalled as `sent` before it leaves, so after a crash `sent` means unknown. */
export interface Attempt {
  outcome: "sent" | "unknown" | "yes" | "no";
  code?: number;
}

export type OrderEnd = "filled" | "cancelled" | "rejected" | "expired";

/** What is known of an order at the broker. */
export interface PlacedOrder {
  readonly ticket: number;
  /** A lower bound until `end` is set. */
  filledUnits: number;
  /** Set only by its terminal record or a final reply, never by adding up deals. */
  end?: OrderEnd;
  /** The broker has shown it as a working order. */
  rested?: true;
  /** The identifier of its position. */
  positionId?: number;
  /** Any others: if its position is closed while it still works, its next fill can go into another. */
  otherPositions?: number[];
}

/** One generation: a body and a key, sent once or replayed. Its generation is its place in the list, from 1. */
export interface Generation {
  readonly request: TradeRequest;
  readonly attempts: Attempt[];
  /** More than one only at a venue that broke its word. */
  orders: PlacedOrder[];
  /** When it was first sent, by the wall clock and, no later than the truth, by the broker's. */
  readonly wallMs: number;
  readonly brokerTimeMs?: number;
  /** How it is known that no attempt executed, beyond the attempts' own answers. */
  voided?: "replayed" | "absent";
  refusal?: Refusal;
  /** A keyed venue has stored `unknown` for it, and will not send it again. */
  stuck?: true;
}

/** How an intent ended, unless its fills say more. */
export type EndingKind =
  | "done"
  | "partial"
  | "cancelled"
  | "superseded"
  | "exhausted"
  | "refused"
  | "circuit-open"
  | "queue-full"
  | "expired"
  | "guarded"
  | "dry-run";

export interface Ending {
  readonly kind: EndingKind;
  readonly reason: string;
  readonly code?: number;
}

export interface IntentRecord {
  readonly request: IntentRequest;
  readonly symbol: string;
  /** The side of the entry that it is, or acts on. */
  readonly side: Side;
  readonly wallMs: number;
  readonly generations: Generation[];
  /** For an entry or a close, the volume that its own orders are to fill, once that is known. */
  wantedUnits?: number;
  /** For an entry that got as far as an order, the decimal places of its symbol's prices. */
  digits?: number;
  /** The price that slippage is measured from. */
  referencePrice?: number;
  /** A later intent has taken over, so no new order may be sent for this one. */
  withdrawn?: true;
  /** Why a person should look at it. */
  escalation?: "unresolved" | "mismatch" | "unprotected";
  /** Its caller was told `working` or `unknown`, and may not have heard how it ended. */
  owesNews?: boolean;
  /** A modify that an earlier one, still in transit, could undo. */
  exposed?: boolean;
  /** A modify that could prove to have undone a stop that another chain sets on its position. */
  lingering?: boolean;
  /** A modify that a fill could slip past: what its chain had filled when it last set the positions' stops. */
  coveredUnits?: number;
  /** A person settled it: the units they found filled. */
  resolvedUnits?: number;
  ending?: Ending;
  endWallMs?: number;
}

/** Whether a modify is still looked after, though it has ended. */
export function isWatched({ exposed, lingering, coveredUnits }: IntentRecord): boolean {
  return Boolean(exposed || lingering) || coveredUnits !== undefined;
}
