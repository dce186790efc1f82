import type { Answer, TradeResult } from "../../../../engine/ports/index.ts";
import { DEFAULT_START_MS, DEFAULT_VENUE } from "../../../../simulator/defaults.ts";
import type { HistoryEvent } from "../../../../simulator/history.ts";
import type { ClaimStatus, Signal } from "../../../../simulator/signal.ts";
import { buildLedger } from "../../ledger/build.ts";
import { addRun, emptyTally, type Tally } from "../tally.ts";

const LOT_VALUE = 110_000;

/** Writes a history event by event, with times chosen so that its metrics can be worked out on paper. */
export class Story {
  private readonly events: object[] = [];
  private readonly signals = new Map<string, Signal>();
  private readonly bodies = new Map<number, { symbol: string; volume: number }>();
  private requests = 0;

  add(at: number, event: object): this {
    this.events.push({ at, ...event });
    return this;
  }

  signal(at: number, id: string, changes: Partial<Signal> = {}): this {
    const signal: Signal = { id, action: "buy", type: "market", symbol: "EURUSD", side: "buy", volume: 1, ...changes };
    this.signals.set(id, signal);
    return this.add(at, { type: "signal", signal, delivery: "first" });
  }

  /** Requests and reads are numbered together, from 1. */
  send(at: number, id: string, volume = 1): this {
    const { symbol, type } = this.signals.get(id) as Signal;
    const body = { action: "open", symbol, side: "buy", type, volume, comment: id };
    this.bodies.set(++this.requests, body);
    return this.add(at, { type: "request", request: this.requests, op: "open", body, symbol });
  }

  cancel(at: number, id: string): this {
    const body = { action: "cancel", order: 0, comment: id };
    return this.add(at, { type: "request", request: ++this.requests, op: "cancel", body });
  }

  /** The order's ticket is 100 more than its request's number. What does not fill is cancelled. */
  fill(at: number, request: number, lots?: number): this {
    const { symbol, volume } = this.bodies.get(request) as { symbol: string; volume: number };
    const filled = lots ?? volume;
    const ticket = 100 + request;
    const state = filled === volume ? "filled" : "cancelled";
    const order = { ticket, symbol, side: "buy", type: "market", volume };
    const deal = { ticket: 100 + ticket, order: ticket, positionId: ticket, symbol, side: "buy", entry: "in" };
    return this.add(at, { type: "order", request, order: { ...order, state: "started", remaining: volume } })
      .add(at, { type: "deal", deal: { ...deal, volume: filled }, notional: filled * LOT_VALUE })
      .add(at, { type: "order", request, order: { ...order, state, remaining: volume - filled } })
      .add(at, { type: "execution", request, result: { retcode: filled === volume ? 10009 : 10010, message: "" } });
  }

  reply(at: number, request: number, retcode: number): this {
    const answer: Answer<TradeResult> = { ok: true, value: { retcode, message: "" } };
    return this.add(at, { type: "reply", request, answer });
  }

  /** A read that takes 100 ms and ends at `at`. */
  read(at: number, view: string, tickets: number[]): this {
    const request = ++this.requests;
    const page = { tickets, total: tickets.length, servedAt: at - 50, asOf: at - 50 };
    return this.add(at - 100, { type: "read", request, view }).add(at, { type: "read-reply", request, page });
  }

  fault(at: number, kind: string, request?: number): this {
    return this.add(at, { type: "fault", index: 0, kind, request, detail: "" });
  }

  claim(at: number, signal: string, status: ClaimStatus): this {
    return this.add(at, { type: "claim", signal, claim: { status } });
  }

  end(at: number): Tally {
    this.add(at, { type: "end" });
    const tally = emptyTally();
    const world = { venue: DEFAULT_VENUE, startMs: DEFAULT_START_MS };
    addRun(tally, buildLedger(this.events as HistoryEvent[], world, false));
    return tally;
  }
}
