/** A script's history from its own side: each order it sent, and what it had been shown by then. */
import { type Order, RETCODE } from "../../../../engine/ports/index.ts";
import { certaintyOfCode, isWorking } from "../../../../simulator/certainty.ts";
import type { EventOf, History, PageShown } from "../../../../simulator/history.ts";
import type { View } from "../../../../simulator/world.ts";

const VIEWS: ReadonlySet<string> = new Set<View>(["positions", "orders", "history-orders", "deals"]);

/** One of the script's requests to open or close, and what came of it. */
export interface Sent {
  readonly request: number;
  readonly sentAt: number;
  /** The position that it closes. */
  readonly closes: number | undefined;
  /** As it last stood; none if the broker made no order of it. */
  order?: Order;
  acceptedAt?: number;
  /** Its first and last deals. */
  filledAt?: number;
  lastFilledAt?: number;
  /** The broker answered, or the order ended, with only a part of it filled. */
  isPartial?: true;
  /** It took volume off a position, by its ticket or by netting. */
  reduces?: true;
  /** When the position that it opened was closed, or it was taken off the book unfilled. */
  goneAt?: number;
  /** When the process that sent it was killed. */
  crashedAt?: number;
  /** When an answer that did not tell of it came, and when the script first saw it in a list. */
  misledAt?: number;
  learntAt?: number;
  isConfirmed?: true;
  readonly deals: number[];
  /** The tickets under which its position was listed. */
  readonly positions: number[];
}

export interface Look {
  readonly view: View;
  readonly sentAt: number;
  readonly at: number;
  /** None if the read failed. */
  readonly page: PageShown | undefined;
}

/** When a market order filled, or a pending one came to rest. */
export function effectAt({ order, acceptedAt, filledAt }: Sent): number | undefined {
  return order?.type === "market" ? filledAt : acceptedAt;
}

export function isFlawed({ page }: Look): boolean {
  return !page || page.asOf < page.servedAt || (page.hidden ?? []).length > 0;
}

export function ticketsIn(view: View, sent: Sent): readonly number[] {
  if (view === "positions") return sent.positions;
  if (view === "deals") return sent.deals;
  return sent.order ? [sent.order.ticket] : [];
}

function shows({ view, page }: Look, sent: Sent): boolean {
  if (!page || !ticketsIn(view, sent).some((ticket) => page.tickets.includes(ticket))) return false;
  // On a netting account an old list has the position's ticket too, with the volume from before the fill.
  return view !== "positions" || page.asOf >= (sent.filledAt ?? Number.POSITIVE_INFINITY);
}

/** What the script could see as it sent one request. */
export interface Sight {
  readonly sent: Sent;
  /** The last read of each list. */
  readonly latest: readonly Look[];
  /** Reads that failed or showed the past since its previous request. */
  readonly flawed: readonly Look[];
}

class Reading {
  readonly sights: Sight[] = [];
  private readonly byRequest = new Map<number, Sent>();
  private readonly byOrder = new Map<number, Sent>();
  private readonly reads = new Map<number, Pick<Look, "view" | "sentAt">>();
  private readonly latest = new Map<View, Look>();
  private flawed: Look[] = [];
  private readonly unlearnt = new Set<Sent>();
  /** By a position's identifier: the requests dealt since it last changed, and those whose volume it still holds. */
  private readonly byPosition = new Map<number, Sent[]>();
  private readonly openers = new Map<number, Set<Sent>>();

  constructor(history: History) {
    for (const event of history) {
      if (event.type === "request") this.onRequest(event);
      else if (event.type === "reply") this.onReply(event);
      else if (event.type === "order") this.onOrder(event);
      else if (event.type === "deal") this.onDeal(event);
      else if (event.type === "read") this.onRead(event);
      else if (event.type === "read-reply") this.onLook(event);
      else if (event.type === "position") this.onPosition(event);
      else if (event.type === "crash") this.onCrash(event);
    }
  }

  private onRead({ request, view, at }: EventOf<"read">): void {
    if (VIEWS.has(view)) this.reads.set(request, { view: view as View, sentAt: at });
  }

  private onPosition({ position, at }: EventOf<"position">): void {
    const { identifier, ticket, volume, side } = position;
    for (const sent of this.byPosition.get(identifier)?.splice(0) ?? []) {
      sent.positions.push(ticket);
      if (!sent.reduces) this.openers.set(identifier, (this.openers.get(identifier) ?? new Set()).add(sent));
    }
    const openers = this.openers.get(identifier);
    for (const sent of openers ?? []) {
      if (volume > 0 && sent.order?.side === side) break;
      sent.goneAt = at;
      openers?.delete(sent);
    }
  }

  private onCrash({ at }: EventOf<"crash">): void {
    for (const { sent } of this.sights) sent.crashedAt ??= at;
    this.latest.clear();
    this.flawed = [];
  }

  private onRequest({ request, body, at }: EventOf<"request">): void {
    if (body.action !== "open" && body.action !== "close") return;
    const closes = body.action === "close" ? body.position : undefined;
    const sent: Sent = { request, sentAt: at, closes, deals: [], positions: [] };
    this.byRequest.set(request, sent);
    this.sights.push({ sent, latest: [...this.latest.values()], flawed: this.flawed });
    this.flawed = [];
  }

  private onReply({ request, answer, at }: EventOf<"reply">): void {
    const sent = this.byRequest.get(request);
    if (!sent) return;
    if (answer.ok && answer.value.retcode === RETCODE.DONE_PARTIAL) sent.isPartial = true;
    if (answer.ok && certaintyOfCode(answer.value.retcode) === "happened") sent.isConfirmed = true;
    else sent.misledAt = at;
  }

  private onOrder({ order, request, at }: EventOf<"order">): void {
    const sent = request === undefined ? undefined : this.byRequest.get(request);
    if (!sent) return;
    if (!sent.order) this.unlearnt.add(sent);
    sent.order = order;
    sent.acceptedAt ??= at;
    if (!isWorking(order) && order.remaining === order.volume) sent.goneAt = at;
    else if (!isWorking(order) && order.remaining > 0) sent.isPartial = true;
    this.byOrder.set(order.ticket, sent);
  }

  private onDeal({ deal, at }: EventOf<"deal">): void {
    const sent = this.byOrder.get(deal.order);
    if (!sent) return;
    sent.filledAt ??= at;
    sent.lastFilledAt = at;
    if (deal.entry === "out") sent.reduces = true;
    sent.deals.push(deal.ticket);
    sent.positions.push(deal.positionId);
    this.byPosition.set(deal.positionId, [...(this.byPosition.get(deal.positionId) ?? []), sent]);
  }

  private onLook({ request, page, at }: EventOf<"read-reply">): void {
    const read = this.reads.get(request);
    if (!read) return;
    const look = { ...read, at, page };
    this.latest.set(look.view, look);
    if (isFlawed(look)) this.flawed.push(look);
    for (const sent of this.unlearnt) {
      if (shows(look, sent)) sent.learntAt = at;
      if (sent.learntAt !== undefined || sent.isConfirmed) this.unlearnt.delete(sent);
    }
  }
}

export function sightsOf(history: History): readonly Sight[] {
  return new Reading(history).sights;
}
