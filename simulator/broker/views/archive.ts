import type { HistoryQuery } from "../../../engine/ports/index.ts";
import { partitionPoint } from "../../market/partition-point.ts";
import type { Excerpt, Window } from "./window.ts";

/** A row with what it can be looked up by. */
export interface Filing<Row> {
  readonly row: Row;
  /** When it happened, and when it may first be seen. */
  readonly at: number;
  readonly showAt: number;
  readonly timeMs: number;
  readonly order: number;
  readonly positionId: number;
}

function matches(filing: Filing<unknown>, query: HistoryQuery): boolean {
  return (
    filing.timeMs >= (query.fromTimeMs ?? -Infinity) &&
    filing.timeMs < (query.toTimeMs ?? Infinity) &&
    filing.order === (query.order ?? filing.order) &&
    filing.positionId === (query.positionId ?? filing.positionId)
  );
}

/** Filings by one key. It catches up when asked, since most runs never ask. */
class Index<Row> {
  private readonly byValue = new Map<number, Filing<Row>[]>();
  private indexed = 0;

  constructor(private readonly key: "order" | "positionId") {}

  find(filings: readonly Filing<Row>[], value: number): readonly Filing<Row>[] {
    for (; this.indexed < filings.length; this.indexed++) {
      const filing = filings[this.indexed] as Filing<Row>;
      const others = this.byValue.get(filing[this.key]);
      if (others) others.push(filing);
      else this.byValue.set(filing[this.key], [filing]);
    }
    return this.byValue.get(value) ?? [];
  }
}

/** A list that only grows: ended orders, or deals. */
export class Archive<Row extends { readonly ticket: number }> {
  private readonly filings: Filing<Row>[] = [];
  private byOrder: Index<Row> | undefined;
  private byPosition: Index<Row> | undefined;
  /** False once the broker's clock has been set back across a filing. */
  private inTimeOrder = true;

  constructor(private readonly transitMs: number) {}

  add(filing: Filing<Row>): void {
    if (filing.timeMs < (this.filings.at(-1)?.timeMs ?? -Infinity)) this.inTimeOrder = false;
    this.filings.push(filing);
  }

  /** `invented` rows are shown after the true ones. */
  read(query: HistoryQuery, { asOf, offset, limit }: Window, invented: readonly Filing<Row>[]): Excerpt<Row> {
    const { filings, first, end } = this.select(query);
    let settled = end;
    while (settled > first && (filings[settled - 1] as Filing<Row>).at + this.transitMs > asOf) settled--;
    const recent: Filing<Row>[] = [];
    const hidden: number[] = [];
    for (const filing of filings.slice(settled, end)) {
      if (filing.showAt <= asOf) recent.push(filing);
      else hidden.push(filing.row.ticket);
    }
    for (const filing of invented) if (matches(filing, query)) recent.push(filing);
    const total = settled - first + recent.length;
    const rows: Row[] = [];
    for (let index = first + offset; index < first + total && rows.length < limit; index++) {
      rows.push(((index < settled ? filings[index] : recent[index - settled]) as Filing<Row>).row);
    }
    return { rows, total, hidden };
  }

  private select(query: HistoryQuery): { filings: readonly Filing<Row>[]; first: number; end: number } {
    let filings: readonly Filing<Row>[] = this.filings;
    if (query.order !== undefined) {
      this.byOrder ??= new Index("order");
      filings = this.byOrder.find(filings, query.order);
    } else if (query.positionId !== undefined) {
      this.byPosition ??= new Index("positionId");
      filings = this.byPosition.find(filings, query.positionId);
    }
    if (query.order !== undefined || !this.inTimeOrder) {
      filings = filings.filter((filing) => matches(filing, query));
      return { filings, first: 0, end: filings.length };
    }
    const first = partitionPoint(filings, ({ timeMs }) => timeMs < (query.fromTimeMs ?? -Infinity));
    const end = partitionPoint(filings, ({ timeMs }) => timeMs < (query.toTimeMs ?? Infinity));
    return { filings, first, end: Math.max(first, end) };
  }
}
