/** What a bot that decides for itself did in one run, in the terms in which two runs of it are compared. */
import type { Deal, Order, Position, Side } from "../../../engine/ports/index.ts";
import { claimsSuccess, isWorking } from "../../../simulator/certainty.ts";
import type { EventOf, History, HistoryEvent } from "../../../simulator/history.ts";
import { unitsOf } from "../ledger/units.ts";

/** One symbol and side, on one account. */
export interface Direction {
  /** As events have it. */
  readonly account: string | undefined;
  readonly symbol: string;
  readonly side: Side;
}

/** A position or a pending order. */
export interface Holding extends Direction {
  /** The same in two runs if it came about at the same moment, on the same terms. */
  readonly key: string;
  readonly kind: "position" | "order";
  readonly ticket: number;
  readonly openedAt: number;
  /** The requests that made it, or added to it. */
  readonly requests: number[];
  readonly cuts: { readonly at: number; readonly closedUnits: number; readonly request?: number }[];
  units: number;
  /** Since when it has had a stop-loss without a break. */
  stoppedAt?: number;
  gone?: { readonly at: number; readonly byBot: boolean };
}

/** One symbol and side, just after the bot took on more of it. */
export interface Rise {
  readonly at: number;
  /** In positions and working orders. */
  readonly heldUnits: number;
  /** The same, plus all that has been closed. */
  readonly takenUnits: number;
  /** The requests whose effect still stands, in the order sent. */
  readonly standing: readonly number[];
}

/** A request to cancel an order of that size. */
interface Cancel {
  readonly sentAt: number;
  readonly units: number;
}

export class Exposure implements Direction {
  readonly rises: Rise[] = [];
  /** Those that the broker carried out. */
  readonly cancels: (Cancel & { readonly doneAt: number })[] = [];
  readonly live = new Set<Holding>();
  closedUnits = 0;
  /** On a netting account, the last order if it was of this side and only closed the other. Its repeat would reverse. */
  closer: number | undefined;
  private lastTakenUnits = 0;

  constructor(
    readonly account: string | undefined,
    readonly symbol: string,
    readonly side: Side,
  ) {}

  measure(at: number): void {
    let heldUnits = 0;
    for (const { units } of this.live) heldUnits += units;
    const takenUnits = heldUnits + this.closedUnits;
    if (takenUnits > this.lastTakenUnits) {
      const requests = [...[...this.live].flatMap((holding) => holding.requests), this.closer ?? []].flat();
      this.rises.push({ at, heldUnits, takenUnits, standing: [...new Set(requests)].sort((a, b) => a - b) });
      this.closer = undefined;
    }
    this.lastTakenUnits = takenUnits;
  }
}

export class Conduct {
  readonly requests = new Map<number, EventOf<"request">>();
  readonly exposures = new Map<string, Exposure>();
  readonly holdings = new Map<string, Holding>();
  /** When a fault struck, or a list hid a row, and the request that met it. */
  readonly troubles: { readonly at: number; readonly request?: number }[] = [];
  /** Requests that have closed some of a position. */
  readonly closers = new Set<number>();
  readonly restartsAt: number[] = [];
  /** By request, those that have not reached the broker. */
  readonly cancelsUnderWay = new Map<number, Cancel & { readonly of: Exposure }>();
  /** By what their events have as `account`. None, in a run with one. */
  readonly accountIds = new Map<string | undefined, string>();
  endAt = 0;
  isOver = false;
  private eventsRead = 0;
  private readonly makers = new Map<number, number | undefined>();
  private readonly orders = new Map<number, Holding>();
  private readonly positions = new Map<number, Holding>();
  private readonly changed = new Set<Exposure>();
  private lastDeal: Deal | undefined;
  /** That of the event being read. */
  private account: string | undefined;
  private hasCopies = false;

  /** The history may still be growing: `catchUp` reads what has been added. */
  constructor(readonly history: History) {
    this.catchUp();
  }

  catchUp(): void {
    for (; this.eventsRead < this.history.length; this.eventsRead++) {
      const event = this.history[this.eventsRead] as HistoryEvent;
      // An order that fills is in both books, or in neither, until all the events of that fill are in.
      if (event.at > this.endAt || event.type === "execution") this.measure();
      this.endAt = event.at;
      this.read(event);
    }
    this.measure();
  }

  exposure({ account, symbol, side }: Direction): Exposure {
    const key = `${side} ${symbol} ${account}`;
    const exposure = this.exposures.get(key) ?? new Exposure(account, symbol, side);
    this.exposures.set(key, exposure);
    return exposure;
  }

  private opposite({ account, symbol, side }: Direction): Exposure {
    return this.exposure({ account, symbol, side: side === "buy" ? "sell" : "buy" });
  }

  private measure(): void {
    for (const exposure of this.changed) exposure.measure(this.endAt);
    this.changed.clear();
  }

  private read(event: HistoryEvent): void {
    this.account = event.account;
    if (event.type === "request") {
      this.requests.set(event.request, event);
      this.readCancel(event);
      // Whatever one of several copies sends, the others do not hear of.
      if (this.hasCopies) this.troubles.push(event);
    } else if (event.type === "copy") this.hasCopies ||= event.state === "started";
    else if (event.type === "execution") this.settleCancel(event);
    else if (event.type === "account") this.accountIds.set(event.account, event.id);
    else if (event.type === "fault") this.troubles.push(event);
    else if (event.type === "read-reply" && event.page?.hidden?.length) this.troubles.push(event);
    else if (event.type === "restart") this.restartsAt.push(event.at);
    else if (event.type === "end") this.isOver = true;
    else if (event.type === "deal") this.lastDeal = event.deal;
    else if (event.type === "position") this.readPosition(event.position);
    else if (event.type === "order") {
      this.makers.set(event.order.ticket, event.request);
      if (this.requests.get(event.request ?? 0)?.op === "open") this.readOrder(event.order, event.request as number);
    }
  }

  private readCancel({ request, at, body }: EventOf<"request">): void {
    const order = body.action === "cancel" && this.orders.get(body.order);
    if (order) this.cancelsUnderWay.set(request, { sentAt: at, units: order.units, of: this.exposure(order) });
  }

  private settleCancel({ request, at, result }: EventOf<"execution">): void {
    const cancel = this.cancelsUnderWay.get(request);
    this.cancelsUnderWay.delete(request);
    if (cancel && claimsSuccess(result.retcode)) cancel.of.cancels.push({ ...cancel, doneAt: at });
  }

  private readOrder(order: Order, request: number): void {
    const { ticket, symbol, side, type, price, volume } = order;
    // A market order that the broker has yet to fill is measured as the position that it becomes.
    if (type === "market") return;
    const holding = this.orders.get(ticket) ?? this.open("order", { ticket, symbol, side }, [type, price, volume]);
    if (!this.orders.has(ticket)) holding.requests.push(request);
    this.orders.set(ticket, holding);
    this.resize(holding, isWorking(order) ? unitsOf(order.remaining) : 0, order.state === "cancelled");
  }

  private readPosition(position: Position): void {
    const { identifier, side, openPrice, volume } = position;
    const request = this.makers.get(this.lastDeal?.order ?? 0);
    const units = unitsOf(volume);
    let holding = this.positions.get(identifier);
    if (holding && (holding.side !== side || units < holding.units)) {
      this.cut(holding, holding.side === side ? units : 0, request);
    }
    if (units === 0) return;
    if (holding?.side !== side || holding.gone) holding = this.open("position", position, [openPrice, volume]);
    this.positions.set(identifier, holding);
    if (units > holding.units) {
      if (request !== undefined) holding.requests.push(request);
      this.opposite(holding).closer = undefined;
      this.resize(holding, units, false);
    }
    holding.stoppedAt = position.sl ? (holding.stoppedAt ?? this.endAt) : undefined;
  }

  private cut(holding: Holding, units: number, request: number | undefined): void {
    const { cuts } = holding;
    const closedUnits = holding.units - units;
    cuts.push({ at: this.endAt, closedUnits: (cuts.at(-1)?.closedUnits ?? 0) + closedUnits, request });
    this.exposure(holding).closedUnits += closedUnits;
    this.resize(holding, units, request !== undefined);
    if (request === undefined) return;
    this.closers.add(request);
    if (this.requests.get(request)?.op === "open") this.opposite(holding).closer = request;
  }

  private open(kind: Holding["kind"], of: Pick<Holding, "ticket" | "symbol" | "side">, terms: unknown[]): Holding {
    const { ticket, symbol, side } = of;
    const key = [kind, this.account, symbol, side, this.endAt, ...terms].join();
    const holding: Holding = {
      key,
      kind,
      ticket,
      account: this.account,
      symbol,
      side,
      openedAt: this.endAt,
      requests: [],
      cuts: [],
      units: 0,
    };
    this.holdings.set(key, holding);
    return holding;
  }

  private resize(holding: Holding, units: number, byBot: boolean): void {
    const exposure = this.exposure(holding);
    holding.units = units;
    this.changed.add(exposure);
    if (units > 0) exposure.live.add(holding);
    else {
      exposure.live.delete(holding);
      holding.gone ??= { at: this.endAt, byBot };
    }
  }
}
