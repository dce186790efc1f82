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
  /** The stops that it had when it was cancelled. */
  stops?: { readonly sl?: number; readonly tp?: number };
  /** The identifier of its position. */
  positionId?: number;
  /** Any others: if its position is closed while it still works, its next fill can go into another. */
  otherPositions?: number[];
  /** The tickets of those of its deals that the controllers have heard of. */
  deals?: number[];
  /** Each of those took from a netting position of the other side, so it has no share in one. */
  onlyReduced?: boolean;
}

/** A body and a key, sent once or replayed. An intent starts a new generation to send anything else. */
export interface Generation {
  readonly request: TradeRequest;
  /** For a modify, the journal's key of the controller that it writes for. */
  controller?: string;
  /** For an entry, the stops that it carries only to keep them on the netting position that it joins. */
  readonly inherited?: readonly ("sl" | "tp")[];
  /** For an entry, that no list showed the netting position that it may join, nor so that position's stops. */
  readonly isBlind?: boolean;
  /** The journal had lost it, and it was made from the broker's records of an order in that state. */
  readonly adopted?: "resting" | "ended";
  /** The latest order pruned before it. One up to that with its tag was for an earlier intent with the same id. */
  readonly afterTicket?: number;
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
  /** The id of its chain's first entry, once its own target has been pruned. */
  root?: string;
  readonly symbol: string;
  /** The side of the entry that it is, or acts on. */
  readonly side: Side;
  readonly wallMs: number;
  /** When it was submitted, as a stamp (see protection/controller.ts). A later intent's levels replace an earlier one's. */
  readonly version: number;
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

  /** A person settled it: the units they found filled. */
  resolvedUnits?: number;
  /** How a modify is to end, once the policy has closed its target. Its wish is gone, so a restart would find it met. */
  gaveUp?: Ending;
  ending?: Ending;
  endWallMs?: number;
}
