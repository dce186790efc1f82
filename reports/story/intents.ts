/** Decides which events are told together. */
import type { TradeRequest } from "../../engine/ports/index.ts";
import type { HistoryEvent } from "../../simulator/history.ts";
import type { Attempt, Trace } from "./trace.ts";

/**
 * An intent is told with the signals that later act on it, since a close or a replace means nothing
 * alone. Orders that no one signal owns are told with every signal of their symbol and side.
 */
export class Intents {
  readonly #trace: Trace;
  readonly #pools = new Set<string>();

  constructor(trace: Trace) {
    this.#trace = trace;
    for (const { signal, sent } of trace.attempts.values()) {
      if (signal === undefined && sent.body.action === "open") this.#pools.add(poolOf(sent.body));
    }
  }

  /** Undefined for what concerns every intent alike, such as a read or a crash. */
  ofEvent(event: HistoryEvent): string | undefined {
    const about = event.type === "news" ? event.event : event;
    if (about.type === "signal") return this.ofSignal(about.signal.id);
    if (about.type === "note") return this.ofSignal(about.note.signal);
    if (about.type === "order") return this.#ofTicket(about.order.ticket) ?? this.#ofTicket(about.order.positionId);
    if (about.type === "deal") return this.#ofTicket(about.deal.order) ?? this.#ofTicket(about.deal.positionId);
    if (about.type === "position") return this.#ofTicket(about.position.identifier);
    if ("signal" in about) return this.ofSignal(about.signal);
    return "request" in about ? this.ofRequest(about.request) : undefined;
  }

  ofSignal(id: string | undefined): string | undefined {
    let signal = id === undefined ? undefined : this.#trace.signals.get(id);
    // Counting the steps keeps a damaged report, whose targets form a ring, from hanging us.
    for (let steps = this.#trace.signals.size; steps > 0 && signal?.target !== undefined; steps--) {
      signal = this.#trace.signals.get(signal.target) ?? { ...signal, target: undefined };
    }
    if (!signal) return undefined;
    return this.#pools.has(poolOf(signal)) ? poolOf(signal) : `signal ${signal.id}`;
  }

  ofRequest(request: number | undefined): string | undefined {
    const attempt = request === undefined ? undefined : this.#trace.attempts.get(request);
    if (!attempt) return undefined;
    const { body } = attempt.sent;
    const named = "position" in body ? body.position : "order" in body ? body.order : 0;
    return this.#ofOwner(attempt) ?? this.#ofOwner(this.#trace.makers.get(named));
  }

  #ofTicket(ticket: number): string | undefined {
    return this.ofRequest(this.#trace.makers.get(ticket)?.sent.request);
  }

  #ofOwner(attempt: Attempt | undefined): string | undefined {
    const body = attempt?.sent.body;
    return this.ofSignal(attempt?.signal) ?? (body?.action === "open" ? poolOf(body) : undefined);
  }
}

function poolOf({ side, symbol }: Pick<Extract<TradeRequest, { action: "open" }>, "side" | "symbol">): string {
  return `${side} ${symbol}`;
}
