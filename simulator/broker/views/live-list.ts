import type { Excerpt, Window } from "./window.ts";

interface Version<Row> {
  /** When it happened, and when it may first be seen. */
  readonly at: number;
  readonly showAt: number;
  /** Undefined once the row has left the list. */
  readonly row: Row | undefined;
  readonly previous: Version<Row> | undefined;
  readonly slot: Slot<Row>;
}

interface Slot<Row> {
  readonly ticket: number;
  readonly serial: number;
  latest: Version<Row> | undefined;
}

/**
 * A list whose rows come, change and go: positions, or active orders. An earlier state is the present one with the
 * latest changes undone, so a read costs its page plus the changes since, however long the run has been.
 */
export class LiveList<Row> {
  private readonly slots = new Map<number, Slot<Row>>();
  private readonly changes: Version<Row>[] = [];

  constructor(private readonly transitMs: number) {}

  /** A change `inTransit` shows late, and holds back later changes to its row. */
  put(ticket: number, row: Row | undefined, at: number, inTransit: boolean): void {
    let slot = this.slots.get(ticket);
    if (!slot) {
      slot = { ticket, serial: this.changes.length, latest: undefined };
      this.slots.set(ticket, slot);
    }
    const showAt = Math.max(inTransit ? at + this.transitMs : at, slot.latest?.showAt ?? at);
    slot.latest = { at, showAt, row, previous: slot.latest, slot };
    this.changes.push(slot.latest);
    if (row === undefined) this.slots.delete(ticket);
  }

  tickets(): number[] {
    return [...this.slots.keys()];
  }

  read({ asOf, offset, limit }: Window, withheld: readonly number[]): Excerpt<Row> {
    const seen = this.differences(asOf);
    for (const ticket of withheld) {
      const slot = this.slots.get(ticket);
      if (slot) seen.set(slot, undefined);
    }
    const hidden: number[] = [];
    const departed: Slot<Row>[] = [];
    for (const [slot, row] of seen) {
      if (row === undefined && slot.latest?.row !== undefined) hidden.push(slot.ticket);
      if (row !== undefined && slot.latest?.row === undefined) departed.push(slot);
    }
    const total = this.slots.size - hidden.length + departed.length;
    const rows: Row[] = [];
    let index = 0;
    const show = (slot: Slot<Row>): void => {
      const row = seen.size > 0 && seen.has(slot) ? seen.get(slot) : slot.latest?.row;
      if (row !== undefined && index++ >= offset && rows.length < limit) rows.push(row);
    };
    if (offset < total) {
      departed.sort((a, b) => b.serial - a.serial);
      for (const slot of this.slots.values()) {
        if (rows.length >= limit) break;
        while ((departed.at(-1)?.serial ?? Infinity) < slot.serial) show(departed.pop() as Slot<Row>);
        show(slot);
      }
      for (const slot of departed.reverse()) show(slot);
    }
    return { rows, total, hidden: hidden.sort((a, b) => a - b) };
  }

  /** What each row that has changed since looked like at that moment. */
  private differences(asOf: number): Map<Slot<Row>, Row | undefined> {
    const seen = new Map<Slot<Row>, Row | undefined>();
    for (let index = this.changes.length - 1; index >= 0; index--) {
      const { at, showAt, slot, previous } = this.changes[index] as Version<Row>;
      if (at + this.transitMs <= asOf) break;
      if (showAt > asOf) seen.set(slot, previous?.row);
    }
    return seen;
  }
}
