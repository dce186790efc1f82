import type { RateLimit } from "../world.ts";

export type Admission =
  | { readonly kind: "admit"; readonly waitMs: number }
  | { readonly kind: "refuse"; readonly retryAfterMs: number }
  | { readonly kind: "ignore" };

interface Memory {
  /** When the last `max` requests were let in, as a ring. */
  readonly admittedAt: number[];
  admitted: number;
  /** From when a client should know that it is over the limit, and until when it stays so. */
  warnedFromAt: number;
  warnedUntilAt: number;
  bannedUntilAt: number;
}

/**
 * A sliding window over trade requests. Requests already on their way when the first one over the limit is
 * answered could not have known. One sent after that, and before there is room again, earns the ban.
 */
export class RateLimiter {
  private readonly memories = new Map<string | undefined, Memory>();

  constructor(private readonly limit: RateLimit) {}

  admit(request: { symbol: string | undefined; sentAt: number; backMs: number }, now: number): Admission {
    const { max, perMs, excess, banMs } = this.limit;
    const memory = this.memoryOf(request.symbol);
    if (now < memory.bannedUntilAt) return this.turnAway(memory.bannedUntilAt - now);
    const slot = memory.admitted % max;
    const roomAt = Math.max(now, (memory.admittedAt[slot] ?? Number.NEGATIVE_INFINITY) + perMs);
    if (roomAt > now) {
      if (now >= memory.warnedUntilAt) {
        memory.warnedFromAt = now + request.backMs;
        memory.warnedUntilAt = roomAt;
      } else if (banMs !== undefined && request.sentAt >= memory.warnedFromAt) {
        memory.bannedUntilAt = Math.max(now + banMs, roomAt);
        return this.turnAway(memory.bannedUntilAt - now);
      }
      if (excess !== "delay") return this.turnAway(roomAt - now);
    }
    memory.admittedAt[slot] = roomAt;
    memory.admitted++;
    return { kind: "admit", waitMs: roomAt - now };
  }

  private turnAway(retryAfterMs: number): Admission {
    return this.limit.excess === "ignore" ? { kind: "ignore" } : { kind: "refuse", retryAfterMs };
  }

  private memoryOf(symbol: string | undefined): Memory {
    const scope = this.limit.scope === "symbol" ? symbol : undefined;
    let memory = this.memories.get(scope);
    if (!memory) {
      memory = { admittedAt: [], admitted: 0, warnedFromAt: 0, warnedUntilAt: 0, bannedUntilAt: 0 };
      this.memories.set(scope, memory);
    }
    return memory;
  }
}
