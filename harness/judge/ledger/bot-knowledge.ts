import type { HistoryQuery } from "../../../engine/ports/index.ts";
import type { EventOf, PageShown } from "../../../simulator/history.ts";
import type { Account } from "./account.ts";
import type { Ledger, OrderRecord } from "./ledger.ts";
import { isTerminal } from "./outcome.ts";
import { unitsOf } from "./units.ts";

interface OpenRead {
  readonly event: EventOf<"read">;
  /** When the latest whole reading of the active orders had begun, as this read was sent. */
  readonly activeReadAt: number;
}

/** By the number of rows read so far, the latest moment at which a reading that got that far began. */
type Progress = Map<number, number>;

/** Follows what reads and events showed the bot. */
export class BotKnowledge {
  private readonly open = new Map<number, OpenRead>();
  private activeProgress: Progress | undefined;
  private endedProgress: Progress | undefined;
  private activeReadAt = -1;
  private readingCopy: number | undefined;

  constructor(
    private readonly ledger: Ledger,
    private readonly account: Account,
    /** Of the copy whose event is being read. */
    private readonly life: () => number,
  ) {}

  onRead(event: EventOf<"read">): void {
    this.readingCopy = event.copy;
    this.open.set(event.request, { event, activeReadAt: this.activeReadAt });
  }

  /** Returns when the read was sent. */
  onReply({ request, page, at }: EventOf<"read-reply">, seq: number): number {
    const read = this.open.get(request);
    this.open.delete(request);
    if (read && page) this.onPage(read, page, at, seq);
    return read?.event.at ?? at;
  }

  onNews({ event, at }: EventOf<"news">, seq: number): void {
    this.ledger.knowledge.news++;
    if (event.type === "deal") see(this.account.orders.get(event.deal.order), at);
    if (event.type !== "order") return;
    const { order } = event;
    const record = this.account.orders.get(order.ticket);
    if (!record) return;
    record.seenAt ??= at;
    record.listedSeq ??= seq;
    if (isTerminal(order))
      record.seenEnded ??= { seq, filled: unitsOf(order.volume) - unitsOf(order.remaining), in: "an event" };
  }

  /** What a dead bot had half read is of no use to the next. */
  onCrash(copy: number | undefined): void {
    if (copy !== this.readingCopy) return;
    this.activeProgress = undefined;
    this.endedProgress = undefined;
    this.activeReadAt = -1;
  }

  private onPage(read: OpenRead, page: PageShown, at: number, seq: number): void {
    const { view, query, at: sentAt } = read.event;
    this.ledger.listings.push({ sentAt, at });
    if (page.hidden?.length) this.ledger.knowledge.hiddenRows = true;
    for (const ticket of page.tickets) {
      if (view === "deals") see(this.account.ordersByDeal.get(ticket), at);
      else if (view === "positions") this.seePosition(ticket, page, at);
      else {
        const record = this.account.orders.get(ticket);
        if (!record) continue;
        record.seenAt ??= at;
        record.listedSeq ??= seq;
        if (view === "history-orders") record.seenEnded ??= { seq, filled: record.filled, in: "a list" };
      }
    }
    if (view === "orders") {
      this.activeProgress ??= new Map();
      this.activeReadAt = Math.max(this.activeReadAt, advance(this.activeProgress, query, page, sentAt));
    } else if (view === "history-orders") this.onEndedPage(read, page, at);
  }

  private seePosition(ticket: number, page: PageShown, at: number): void {
    const holding = this.account.holding(ticket);
    if (!holding?.unseen.length) return;
    holding.unseen = holding.unseen.filter((record) => {
      const shown = (record.attempt.execution?.at ?? Number.POSITIVE_INFINITY) <= page.asOf;
      if (shown) see(record, at);
      return !shown;
    });
  }

  private onEndedPage({ event, activeReadAt }: OpenRead, page: PageShown, at: number): void {
    const { query } = event;
    if (query?.order !== undefined || query?.positionId !== undefined) return;
    const { startMs, venue, searches } = this.ledger;
    const brokerStartMs = startMs + venue.timeZoneMs;
    if (query?.toTimeMs !== undefined && query.toTimeMs - brokerStartMs < activeReadAt) return;
    this.endedProgress ??= new Map();
    const beganAt = advance(this.endedProgress, query, page, activeReadAt);
    if (beganAt < 0) return;
    const coversFromAt = (query?.fromTimeMs ?? Number.NEGATIVE_INFINITY) - brokerStartMs;
    searches.push({ beganAt, endedAt: at, life: this.life(), coversFromAt });
  }
}

function see(record: OrderRecord | undefined, at: number): void {
  if (record) record.seenAt ??= at;
}

/** Adds a page. If that completes a reading of the list, returns when the reading began; if not, -1. */
function advance(progress: Progress, query: HistoryQuery | undefined, page: PageShown, sentAt: number): number {
  const offset = query?.offset ?? 0;
  let beganAt = offset === 0 ? sentAt : (progress.get(offset) ?? -1);
  // Pages that overlap, as a careful bot asks for them.
  if (offset > 0) beganAt = Math.max(beganAt, progress.get(offset + 1) ?? -1);
  if (beganAt < 0 && offset > 0) {
    for (const [rows, at] of progress) if (rows > offset) beganAt = Math.max(beganAt, at);
  }
  const rows = offset + page.tickets.length;
  progress.set(rows, Math.max(beganAt, progress.get(rows) ?? -1));
  return rows >= page.total ? beganAt : -1;
}
