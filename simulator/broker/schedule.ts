import TinyQueue from "tinyqueue";

/** A place in a schedule. Clearing `item` withdraws it. */
export interface Booking<Item> {
  readonly level: number;
  readonly serial: number;
  item: Item | undefined;
}

function compare(a: Booking<unknown>, b: Booking<unknown>): number {
  return a.level - b.level || a.serial - b.serial;
}

export function withdraw(booking: Booking<unknown> | undefined): void {
  if (booking) booking.item = undefined;
}

/** Items that wait for a rising number, a time or a price, to reach their level. Equals go in order of arrival. */
export class Schedule<Item> {
  private queue: TinyQueue<Booking<Item>> | undefined;
  private serial = 0;

  add(level: number, item: Item): Booking<Item> {
    const booking = { level, serial: this.serial++, item };
    this.queue ??= new TinyQueue<Booking<Item>>([], compare);
    this.queue.push(booking);
    return booking;
  }

  /** Infinite if nothing waits. */
  nextLevel(): number {
    const { queue } = this;
    while (queue?.length && queue.peek()?.item === undefined) queue.pop();
    return queue?.peek()?.level ?? Infinity;
  }

  /** Removes and returns the first item whose level has been reached. */
  take(reached: number): Item | undefined {
    return this.nextLevel() <= reached ? this.queue?.pop()?.item : undefined;
  }
}
