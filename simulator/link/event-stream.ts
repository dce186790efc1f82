import type { TradeEvent } from "../../engine/ports/index.ts";
import type { ArmedFault } from "../faults/armed-fault.ts";
import { type Delay, type EventFaults, seconds, type TradeDecisions } from "../faults/decisions.ts";
import type { Log } from "../history.ts";
import type { Timeline } from "./timeline.ts";

/** MT5 keeps this many transactions for a program; a newer one displaces the oldest. */
const QUEUE_LENGTH = 1024;

export interface Subscriber {
  /** Called once before each delivery. False if the bot died at that step. */
  survives(): boolean;
  listener(event: TradeEvent): void;
}

interface Parcel {
  readonly event: TradeEvent;
  readonly dueAt: number;
  readonly copy?: Delay;
  readonly request?: number;
}

type Change = Exclude<TradeEvent, { type: "stream" }>;

/** Carries the broker's changes to subscribers: in order, and after the reply that they belong to, unless a fault hits. */
export class EventStream {
  /** The request that the broker is dealing with. */
  cause: TradeDecisions | undefined;
  /** When the last event that `cause` led to is due. */
  causedDueAt: number | undefined;
  private subscribers: readonly Subscriber[] = [];
  private readonly queue: Parcel[] = [];
  private isPumping = false;
  private lastDueAt = 0;
  private breaks = 0;
  /** Records a break that began before anyone listened. */
  private reportBreak: (() => void) | undefined;
  private faultsByRequest: Map<number, TradeDecisions["events"]> | undefined;
  private held: Map<number, Parcel[]> | undefined;

  constructor(
    private readonly timeline: Timeline,
    private readonly log: Log,
    private readonly latencyMs: () => number,
    private readonly onDelivery: () => void,
  ) {}

  subscribe(subscriber: Subscriber): () => void {
    this.subscribers = [...this.subscribers, subscriber];
    return () => {
      this.subscribers = this.subscribers.filter((other) => other !== subscriber);
    };
  }

  /** Has a request's faults hit every event of it and of its order, however much later. */
  follow({ request, events }: TradeDecisions): void {
    this.faultsByRequest ??= new Map();
    this.faultsByRequest.set(request, events);
  }

  publish(event: Change, creator: number | undefined): void {
    const latencyMs = this.latencyMs();
    if (this.subscribers.length === 0) return;
    if (this.breaks > 0) {
      this.reportBreak?.();
      return;
    }
    const { cause } = this;
    const dueAt = this.timeline.now() + Math.max(latencyMs, cause ? cause.backMs + 1 : 0);
    const request = cause?.events ? cause.request : creator;
    const { drop, copy, reverse } = this.faultsOf(request, event);
    if (drop) drop.fire(`${event.type} event dropped`, request);
    else if (reverse && request !== undefined) this.hold({ event, dueAt, copy, request }, request, reverse);
    else {
      this.enqueue({ event, dueAt, copy, request });
      if (cause) this.causedDueAt = this.lastDueAt;
    }
  }

  private faultsOf(request: number | undefined, event: Change): EventFaults {
    if (request === undefined || this.timeline.healed) return {};
    return this.faultsByRequest?.get(request)?.[event.type] ?? {};
  }

  /** Breaks the stream for a time. What was on its way is lost. */
  interrupt(by: ArmedFault, durationMs: number): void {
    if (this.breaks++ === 0) {
      const report = (): void => {
        this.reportBreak = undefined;
        by.fire(`event stream down for ${seconds(durationMs)}`);
      };
      this.reportBreak = report;
      if (this.subscribers.length > 0) report();
      const notices = this.queue.splice(0).filter(({ event }) => event.type === "stream");
      this.queue.push(...notices);
      this.announce(false);
    }
    this.timeline.after(durationMs, () => {
      if (this.breaks > 0 && --this.breaks === 0) this.announce(true);
    });
  }

  heal(): void {
    if (this.breaks > 0) this.announce(true);
    this.breaks = 0;
  }

  private announce(up: boolean): void {
    this.enqueue({ event: { type: "stream", up }, dueAt: this.timeline.now() });
  }

  private hold(parcel: Parcel, request: number, { by, ms }: Delay): void {
    this.held ??= new Map();
    const batch = this.held.get(request);
    if (batch) {
      batch.push(parcel);
      return;
    }
    const parcels = [parcel];
    this.held.set(request, parcels);
    this.timeline.after(parcel.dueAt - this.timeline.now() + ms, () => {
      this.held?.delete(request);
      if (parcels.length > 1 && this.isHeard()) by.fire(`${parcels.length} events arrive newest first`, request);
      for (const each of parcels.reverse()) this.deliver(each);
    });
  }

  private enqueue(parcel: Parcel): void {
    this.lastDueAt = Math.max(this.lastDueAt, parcel.dueAt);
    if (this.queue.push(parcel) > QUEUE_LENGTH) this.queue.shift();
    this.pump();
  }

  /** One event a timer, so that the bot acts on each before the next. One timer at a time keeps their order. */
  private pump(): void {
    const next = this.queue[0];
    if (this.isPumping || !next) return;
    this.isPumping = true;
    this.timeline.after(next.dueAt - this.timeline.now(), () => {
      this.isPumping = false;
      const isDue = this.queue[0] === next;
      if (isDue) this.queue.shift();
      this.pump();
      if (isDue) this.deliver(next);
    });
  }

  private isHeard(): boolean {
    return this.subscribers.length > 0 && this.breaks === 0;
  }

  private deliver({ event, copy, request }: Parcel): void {
    if (event.type !== "stream" && this.breaks > 0) return;
    if (copy) {
      this.timeline.after(copy.ms, () => {
        if (!this.isHeard()) return;
        copy.by.fire(`events arrive again after ${seconds(copy.ms)}`, request);
        this.deliver({ event, dueAt: this.timeline.now() });
      });
    }
    const living = this.subscribers.filter((subscriber) => subscriber.survives());
    if (living.length === 0) return;
    if (event.type !== "stream") this.onDelivery();
    this.log.push({ at: this.timeline.now(), type: "news", event });
    for (const subscriber of living) if (this.subscribers.includes(subscriber)) subscriber.listener(event);
  }
}
