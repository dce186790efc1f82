/**
 * The history: plain, timestamped events in the order they happened, and the only evidence that checks
 * and metrics see. `at` is whole milliseconds since the start of the run. Volumes are lots.
 */
import type {
  Answer,
  Deal,
  Failure,
  HistoryQuery,
  Order,
  Position,
  TradeEvent,
  TradeOptions,
  TradeRequest,
  TradeResult,
} from "../engine/ports/index.ts";
import type { Operation } from "./faults/fault.ts";
import type { Claim, Signal } from "./signal.ts";
import type { VenueProfile, View } from "./world.ts";

/** Reads that are not one of the four lists. */
type Lookup = "quote" | "symbol" | "symbols" | "account" | "health" | "snapshot" | "ticks" | "bars";

/** Where in the bot's code a call was made, as `file:line`: the call itself, then each caller in turn. */
export type CallSite = readonly string[];

/** What the bot sent and what reached it. `request` numbers trades and reads together, from 1. */
type LinkEvent =
  | {
      readonly type: "request";
      readonly request: number;
      readonly op: Exclude<Operation, "read">;
      /** As sent, before the broker cut or rewrote anything. */
      readonly body: TradeRequest;
      readonly options?: TradeOptions;
      /** Its own, or that of the order or position it names, if that ever existed. */
      readonly symbol?: string;
      /** The signal whose `onSignal` call it came from, where the driver can tell. */
      readonly origin?: string;
      readonly calledFrom?: CallSite;
      /** When the bot made the call, if it then froze before the request had left. */
      readonly calledAt?: number;
    }
  /** Recorded as it reaches the bot. Silence, and an answer to a bot that has crashed, leave none. */
  | { readonly type: "reply"; readonly request: number; readonly answer: Answer<TradeResult> }
  | {
      readonly type: "read";
      readonly request: number;
      readonly view: View | Lookup;
      readonly query?: HistoryQuery;
      /** For a list, the symbol whose rows the bot asked the terminal for. */
      readonly symbol?: string;
      readonly calledFrom?: CallSite;
    }
  | { readonly type: "read-reply"; readonly request: number; readonly failure?: Failure; readonly page?: PageShown }
  /** A stream event as it reaches the bot. */
  | { readonly type: "news"; readonly event: TradeEvent }
  | {
      readonly type: "fault";
      /** Its place in the world's list of faults. */
      readonly index: number;
      readonly kind: string;
      readonly request?: number;
      /** What it did, in a few words. */
      readonly detail: string;
    };

/** What a successful read of a list showed. A snapshot is recorded as a read of positions and one of orders. */
export interface PageShown {
  readonly tickets: readonly number[];
  /** Rows on the page. Set only in a report, where it has cut `tickets` short. */
  readonly rows?: number;
  /** Rows in the list as served, before paging. */
  readonly total: number;
  /** When the broker answered, and the earlier moment whose truth the list showed. */
  readonly servedAt: number;
  readonly asOf: number;
  /** Tickets that a truthful list would have held, before paging, and this one did not. */
  readonly hidden?: readonly number[];
}

/** What truly happened at the broker, whatever anyone was told. */
type BrokerEvent =
  /**
   * The broker dealt with a trade request; `result` is the true one. It follows the order, deal and
   * position events it caused. A request with none never reached the broker, or was answered from its key.
   */
  | { readonly type: "execution"; readonly request: number; readonly result: TradeResult }
  /** An order as it stands after each change. Its first event precedes its deals. */
  | {
      readonly type: "order";
      readonly order: Order;
      /** The request that created it, on every event of the order; none for the broker's own or an outsider's. */
      readonly request?: number;
      /** The id of the outside trade that created it. */
      readonly outside?: string;
    }
  /** Another trader acted. It follows the events that it caused. With no `result`, there was nothing left to act on. */
  | { readonly type: "outside"; readonly trade: Signal; readonly magic: number; readonly result?: TradeResult }
  /** An account, under the id by which it is known. A run with only one has no such event. */
  | { readonly type: "account"; readonly id: string; readonly venue: VenueProfile }
  | {
      readonly type: "deal";
      readonly deal: Deal;
      /** What the volume is worth in account currency. */
      readonly notional: number;
    }
  /** A position after each change; volume 0 once it is closed. */
  | { readonly type: "position"; readonly position: Position };

/**
 * What a bot got in place of something beyond the simulation, where it was not simply refused: the answer that the real
 * thing gives, a made-up one, a refusal for calling another broker, no answer to a prompt, no such module or symbol,
 * or a part of MQL5 that we do not simulate.
 */
export type BlockedOutcome =
  "answered" | "guessed" | "broker" | "unanswered" | "not-installed" | "no-symbol" | "unsupported";

/**
 * What befalls one copy of a bot. Told to stop, it has `stopped` by itself or is `killed`. One that `gave-way` ended
 * because another copy was up, and is started again later. The first copy's start is not recorded.
 */
export type CopyState = "started" | "paused" | "woken" | "told-to-stop" | "stopped" | "killed" | "gave-way";

/** What the bot was given, said and suffered. */
export type BotEvent =
  | { readonly type: "signal"; readonly signal: Signal; readonly delivery: "first" | "duplicate" | "after-crash" }
  /** One `onSignal` call returned. A claim that it returned is recorded just before. */
  | { readonly type: "return"; readonly signal: string }
  | { readonly type: "claim"; readonly signal: string; readonly claim: Claim }
  /** With `signal`, that call threw, which is an escalation. Without, the exception escaped elsewhere. */
  | {
      readonly type: "exception";
      readonly signal?: string;
      readonly message: string;
      readonly stack?: string;
      /** Set where a service answered the signal with this HTTP status. */
      readonly status?: number;
    }
  | { readonly type: "note"; readonly note: Note }
  | { readonly type: "output"; readonly stream: "stdout" | "stderr"; readonly text: string }
  /** The bot tried to reach something other than the simulated broker. */
  | { readonly type: "blocked"; readonly target: string; readonly outcome?: BlockedOutcome }
  | { readonly type: "crash"; readonly downtimeMs: number }
  | { readonly type: "restart" }
  | { readonly type: "copy"; readonly state: CopyState; readonly reason?: string }
  /** A bot that decides for itself ran to its end. If it is started again, that is no `restart`. */
  | { readonly type: "exit"; readonly status: number }
  /** The bot ended for good, not by a fault: it exited, failed to start, spun or went past a limit. */
  | { readonly type: "died"; readonly reason: string }
  /** What `positions()` returned after settling: net lots by symbol. */
  | { readonly type: "belief"; readonly positions: Readonly<Record<string, number>> };

/** Shown in timelines and ignored by checks. The viewer plots `gauges` over time. */
export interface Note {
  readonly message: string;
  readonly signal?: string;
  readonly reason?: string;
  readonly evidence?: readonly string[];
  readonly gauges?: {
    readonly breaker?: "closed" | "open" | "half-open";
    readonly tokens?: number;
    readonly queueDepth?: number;
  };
  readonly detail?: unknown;
}

/** `start` is the first event of a history and `end` the last. */
type PhaseEvent =
  | { readonly type: "start"; readonly startMs: number; readonly venue: VenueProfile }
  | { readonly type: "heal" }
  | { readonly type: "end" };

/** Whose event it is. */
export interface Actor {
  /** Which copy of the bot, from 1. Left out, the first. */
  readonly copy?: number;
  /** The account's id. Left out, the first account, or none in particular. */
  readonly account?: string;
}

export type HistoryEvent = (PhaseEvent | BotEvent | LinkEvent | BrokerEvent) & Actor & { readonly at: number };
export type History = readonly HistoryEvent[];
/** Where events are added. It marks them as its actor's. */
export interface Log {
  push(event: HistoryEvent): unknown;
}
export type EventOf<Type extends HistoryEvent["type"]> = Extract<HistoryEvent, { type: Type }>;
