const BEATS = 0;
const POSITION = 1;

/** Memory shared between a task and its watchdog. It can be read while the worker's event loop is stuck. */
export class Pulse {
  private readonly slots: Int32Array;

  constructor(readonly buffer = new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT)) {
    this.slots = new Int32Array(buffer);
  }

  /** 0 until a worker takes the task up. */
  get beats(): number {
    return Atomics.load(this.slots, BEATS);
  }

  /** Which of its runs the task is at, in the task's own numbering. */
  get position(): number {
    return Atomics.load(this.slots, POSITION);
  }

  beat(): void {
    Atomics.add(this.slots, BEATS, 1);
  }

  mark(position: number): void {
    Atomics.store(this.slots, POSITION, position);
    this.beat();
  }
}
