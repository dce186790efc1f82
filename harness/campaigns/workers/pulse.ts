const BEATS = 0;
const POSITION = 1;
const WISH = 2;
const NOTE_LENGTH = 3;
const HEAD_BYTES = 4 * Int32Array.BYTES_PER_ELEMENT;

/** What the thread that asked for a long task wants of it. */
const WISHES = ["go-on", "report", "stop"] as const;
export type Wish = (typeof WISHES)[number];

/** Memory shared between a task and its watchdog. It can be read while the worker's event loop is stuck. */
export class Pulse {
  private readonly slots: Int32Array;
  private readonly text: Buffer;

  constructor(readonly buffer: SharedArrayBuffer) {
    this.slots = new Int32Array(buffer, 0, HEAD_BYTES / Int32Array.BYTES_PER_ELEMENT);
    this.text = Buffer.from(buffer, HEAD_BYTES);
  }

  static withRoomFor(noteBytes: number): Pulse {
    return new Pulse(new SharedArrayBuffer(HEAD_BYTES + noteBytes));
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

  /** What the task said of that run. */
  get note(): string | undefined {
    return this.text.toString("utf8", 0, Atomics.load(this.slots, NOTE_LENGTH)) || undefined;
  }

  mark(position: number, note = ""): void {
    Atomics.store(this.slots, NOTE_LENGTH, this.text.write(note));
    Atomics.store(this.slots, POSITION, position);
    this.beat();
  }

  /** A wish to stop is final. */
  ask(wish: Wish): void {
    if (wish === "stop") Atomics.store(this.slots, WISH, WISHES.indexOf(wish));
    else Atomics.compareExchange(this.slots, WISH, 0, WISHES.indexOf(wish));
  }

  /** A wish for a report is given once. */
  takeWish(): Wish {
    return WISHES[Atomics.compareExchange(this.slots, WISH, WISHES.indexOf("report"), 0)] ?? "go-on";
  }
}
