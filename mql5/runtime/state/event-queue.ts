import type { Transaction } from "../../../simulator/terminal/transactions.ts";
import type { ChartChoice } from "../surroundings.ts";
import type { Long } from "../values/long.ts";

const MAX_TRANSACTIONS = 1024;

export type Event =
  | { readonly kind: "tick" | "timer" | "trade" }
  | { readonly kind: "book"; readonly symbol: string }
  | { readonly kind: "transaction"; readonly transaction: Transaction }
  | {
      readonly kind: "chart";
      readonly id: number;
      readonly integer: Long;
      readonly real: number;
      readonly text: string;
    };

/** An Expert Advisor's events, served one at a time in the order of their arrival. */
export class EventQueue {
  /** The `REASON_` for which the program must stop, once it has been told to. The handler under way finishes first. */
  stopReason: number | undefined;
  /** It is to run `OnDeinit` and `OnInit` again, keeping its globals. */
  isReinitializing = false;
  /** The chart that it has asked for, on which it then starts again. */
  nextChart: ChartChoice | undefined;
  /** The symbols whose books it has subscribed to. */
  readonly books = new Set<string>();
  timer: { cancel(): void } | undefined;
  private readonly waiting: Event[] = [];
  private handling: Event | undefined;

  get isEmpty(): boolean {
    return this.waiting.length === 0;
  }

  post(event: Event): void {
    if (this.drops(event)) return;
    const isFull = event.kind === "transaction" && this.count("transaction") >= MAX_TRANSACTIONS;
    if (isFull) this.remove("transaction");
    // OnTrade follows the transactions that it tells of, however many they are.
    if (event.kind === "trade") this.remove("trade");
    this.waiting.push(event);
  }

  /** A tick or timer event is dropped if one is queued or being handled. */
  private drops({ kind }: Event): boolean {
    if (kind === "tick" || kind === "timer") return this.handling?.kind === kind || this.count(kind) > 0;
    return (kind === "book" || kind === "chart") && this.count(kind) >= MAX_TRANSACTIONS;
  }

  private count(kind: Event["kind"]): number {
    let count = 0;
    for (const event of this.waiting) if (event.kind === kind) count++;
    return count;
  }

  private remove(kind: Event["kind"]): void {
    const index = this.waiting.findIndex((event) => event.kind === kind);
    if (index >= 0) this.waiting.splice(index, 1);
  }

  serveNext(handle: (event: Event) => void): undefined {
    this.handling = this.waiting.shift();
    if (this.handling) handle(this.handling);
    this.handling = undefined;
  }

  clear(): void {
    this.waiting.length = 0;
  }
}
