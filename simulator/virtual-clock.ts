import type { Clock, Timer } from "../engine/ports/index.ts";

class Entry implements Timer {
  constructor(
    readonly at: number,
    readonly order: number,
    public callback: (() => void) | undefined,
  ) {}

  cancel(): void {
    this.callback = undefined;
  }
}

function precedes(a: Entry, b: Entry): boolean {
  return a.at < b.at || (a.at === b.at && a.order < b.order);
}

/**
 * A clock that moves only when stepped. Timers fire by time, and in the order they were set among equals.
 * Its heap is written out because every event of every run passes through it.
 */
export class VirtualClock implements Clock {
  private readonly heap: Entry[] = [];
  private now = 0;
  private scheduled = 0;

  constructor(private readonly startMs = 0) {}

  monotonicMs(): number {
    return this.now;
  }

  wallMs(): number {
    return this.startMs + this.now;
  }

  /** Delays are rounded up to whole milliseconds, so that a timer is never early. */
  after(delayMs: number, callback: () => void): Timer {
    const entry = new Entry(this.now + (delayMs > 0 ? Math.ceil(delayMs) : 0), this.scheduled++, callback);
    const { heap } = this;
    let index = heap.length;
    while (index > 0) {
      const parentIndex = (index - 1) >> 1;
      const parent = heap[parentIndex] as Entry;
      if (!precedes(entry, parent)) break;
      heap[index] = parent;
      index = parentIndex;
    }
    heap[index] = entry;
    return entry;
  }

  /** When the next timer is due, or undefined if none is set. */
  nextAt(): number | undefined {
    while (this.heap[0] && !this.heap[0].callback) this.removeFirst();
    return this.heap[0]?.at;
  }

  /** Moves to the next timer and fires it. False if none is set. */
  step(): boolean {
    if (this.nextAt() === undefined) return false;
    const entry = this.removeFirst();
    this.now = entry.at;
    entry.callback?.();
    return true;
  }

  private removeFirst(): Entry {
    const { heap } = this;
    const first = heap[0] as Entry;
    const last = heap.pop() as Entry;
    if (last === first) return first;
    let index = 0;
    for (let child = 1; child < heap.length; child = 2 * index + 1) {
      if (child + 1 < heap.length && precedes(heap[child + 1] as Entry, heap[child] as Entry)) child++;
      if (!precedes(heap[child] as Entry, last)) break;
      heap[index] = heap[child] as Entry;
      index = child;
    }
    heap[index] = last;
    return first;
  }
}
