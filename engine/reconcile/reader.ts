import type {
  AccountMode,
  Answer,
  Clock,
  Deal,
  Health,
  Order,
  Position,
  Quote,
  SymbolInfo,
  Venue,
} from "../ports/index.ts";
import { type Listing, readPages } from "./pages.ts";

const TIMED_OUT = { ok: false, failure: { kind: "timeout" } } as const;
const BROKEN = { ok: false, failure: { kind: "reset" } } as const;

/** Brokers change stop levels and filling modes around news and session ends. */
const SYMBOL_LIFE_MS = 3_600_000;

export interface ReaderOptions {
  readonly venue: Venue;
  readonly clock: Clock;
  readonly timeoutMs: number;
  /** What is left of the last `Retry-After`. Reads wait for it too, since they count towards a ban. */
  readonly pausedMs: () => number;
  readonly onRetryAfter: (delayMs: number) => void;
}

/** The venue's reads: bounded in time, paged, shared while under way, and cached where they hardly change. */
export class Reader {
  private readonly symbols = new Map<string, { atMs: number; answer: Promise<Answer<SymbolInfo>> }>();
  private positionsUnderWay: Promise<Listing<Position>> | undefined;
  private mode: Promise<AccountMode | undefined> | undefined;
  /** Broker time less monotonic time lies between these. */
  private offset: { readonly leastMs: number; readonly mostMs: number } | undefined;

  constructor(private readonly options: ReaderOptions) {}

  /** The broker's clock now, never later than the truth. Undefined until `health` has answered. */
  brokerTimeMs(): number | undefined {
    return this.offset && Math.floor(this.options.clock.monotonicMs() + this.offset.leastMs);
  }

  /** The most that can have passed since that broker time. */
  brokerAgeMs(thenMs: number): number | undefined {
    return this.offset && this.options.clock.monotonicMs() + this.offset.mostMs - thenMs;
  }

  async health(): Promise<Answer<Health>> {
    const { clock, venue } = this.options;
    const startMs = clock.monotonicMs();
    const answer = await this.read(() => venue.health());
    if (answer.ok && answer.value.healthy) {
      const { serverTimeMs } = answer.value;
      this.offset = { leastMs: serverTimeMs - clock.monotonicMs(), mostMs: serverTimeMs - startMs };
    }
    return answer;
  }

  symbol(name: string): Promise<Answer<SymbolInfo>> {
    const nowMs = this.options.clock.monotonicMs();
    const cached = this.symbols.get(name);
    if (cached && nowMs - cached.atMs < SYMBOL_LIFE_MS) return cached.answer;
    // The broker's clock is read alongside. After a crash, a generation that it did not date could never be replayed.
    const dating = this.health();
    const answer = this.read(() => this.options.venue.symbol(name)).then(async (fresh) => {
      if (fresh.ok && !this.offset) await dating;
      if (fresh.ok) return fresh;
      if (cached) this.symbols.set(name, cached);
      else this.symbols.delete(name);
      return cached?.answer ?? fresh;
    });
    this.symbols.set(name, { atMs: nowMs, answer });
    return answer;
  }

  quote(symbol: string): Promise<Answer<Quote>> {
    return this.read(() => this.options.venue.quote(symbol));
  }

  accountMode(): Promise<AccountMode | undefined> {
    this.mode ??= this.read(() => this.options.venue.account()).then((answer) => {
      if (!answer.ok) this.mode = undefined;
      return answer.ok ? answer.value.mode : undefined;
    });
    return this.mode;
  }

  positions(): Promise<Listing<Position>> {
    this.positionsUnderWay ??= readPages((offset) => this.read(() => this.options.venue.positions({ offset }))).then(
      (listing) => {
        this.positionsUnderWay = undefined;
        return listing;
      },
    );
    return this.positionsUnderWay;
  }

  orders(): Promise<Listing<Order>> {
    return readPages((offset) => this.read(() => this.options.venue.orders({ offset })));
  }

  historyOrders(fromTimeMs: number | undefined): Promise<Listing<Order>> {
    return readPages((offset) => this.read(() => this.options.venue.historyOrders({ fromTimeMs, offset })));
  }

  deals(fromTimeMs: number | undefined): Promise<Listing<Deal>> {
    return readPages((offset) => this.read(() => this.options.venue.deals({ fromTimeMs, offset })));
  }

  private read<Value>(call: () => Promise<Answer<Value>>): Promise<Answer<Value>> {
    const { clock, timeoutMs, pausedMs, onRetryAfter } = this.options;
    return new Promise((resolve) => {
      const waitMs = pausedMs();
      if (waitMs > 0) {
        clock.after(waitMs, () => resolve(this.read(call)));
        return;
      }
      const timer = clock.after(timeoutMs, () => resolve(TIMED_OUT));
      answerOf(call, (answer) => {
        timer.cancel();
        if (!answer.ok && answer.failure.kind === "http" && answer.failure.retryAfterMs) {
          onRetryAfter(answer.failure.retryAfterMs);
        }
        resolve(answer);
      });
    });
  }
}

/** Calls a venue. An adapter that throws has told us nothing, just as a reset connection has not. */
export function answerOf<Value>(call: () => Promise<Answer<Value>>, onAnswer: (answer: Answer<Value>) => void): void {
  try {
    call().then(onAnswer, () => onAnswer(BROKEN));
  } catch {
    onAnswer(BROKEN);
  }
}
