import { TAG_LENGTH, untag } from "../intents/marks.ts";
import type { Generation } from "../intents/record.ts";
import { learn, type News } from "../intents/transition.ts";
import type { Deal, Journal, OpenRequest, Order } from "../ports/index.ts";

export const ORPHAN_PREFIX = "orphan/";
export const FORGOTTEN_KEY = "forgotten-ticket";
export const DOUBT_KEY = "may-lack-orders";

/** An order that bears an engine's tag and that the journal has no request for. */
export interface Orphan {
  readonly ticket: number;
  readonly tag: string;
  /** In broker time. */
  readonly timeMs: number;
  /** As far as its records tell. Its volume is `UNKNOWN_VOLUME` until the order's own record has been seen. */
  generation: Generation & { readonly request: OpenRequest };
}

/** More lots than any order has, so that no fill makes it look complete. */
export const UNKNOWN_VOLUME = 1e6;

/**
 * The broker is the second record: what it shows of ids that the journal has lost. They are journalled in their turn,
 * as later reads of history do not go so far back.
 */
export class Orphans {
  /** By the digest of their intent's id. */
  private readonly byDigest = new Map<string, Orphan[]>();
  /** The latest order that has been pruned. Tickets only rise, so an unknown one up to it is no news. */
  forgottenTicket: number | undefined;
  /** The journal is new or has proved to be behind, and no start has yet read the broker to the end since. */
  mayBeMore = false;

  constructor(
    private readonly journal: Pick<Journal, "put" | "remove">,
    private readonly onFound: (orphan: Orphan) => void,
  ) {}

  get isEmpty(): boolean {
    return this.byDigest.size === 0;
  }

  all(): Orphan[] {
    return [...this.byDigest.values()].flat();
  }

  restore(orphan: Orphan): void {
    const { digest = "" } = untag(orphan.tag) ?? {};
    this.byDigest.set(digest, [...this.of(digest), orphan]);
  }

  of(digest: string): readonly Orphan[] {
    return this.byDigest.get(digest) ?? [];
  }

  /** Call for a record that no generation accounts for. */
  see(ticket: number, record: Order | Deal, news: News): void {
    const tag = record.comment?.slice(0, TAG_LENGTH) ?? "";
    const marks = record.reason === "expert" ? untag(tag) : undefined;
    if (!marks) return;
    const known = this.of(marks.digest).find((orphan) => orphan.ticket === ticket);
    if (!known && ticket <= (this.forgottenTicket ?? 0)) return;
    const timeMs = "timeMs" in record ? record.timeMs : record.setupTimeMs;
    const request = requestOf(record, tag);
    const orphan = known ?? {
      ticket,
      tag,
      timeMs,
      generation: { request, attempts: [{ outcome: "yes" }], orders: [], wallMs: 0, brokerTimeMs: timeMs },
    };
    const tellsMore = "state" in record && orphan.generation.request.volume === UNKNOWN_VOLUME;
    if (tellsMore) orphan.generation = { ...orphan.generation, request };
    if (learn(orphan.generation, news) || tellsMore) this.journal.put(ORPHAN_PREFIX + ticket, orphan);
    if (known) return;
    this.restore(orphan);
    this.onFound(orphan);
  }

  remove(orphan: Orphan): void {
    const { digest = "" } = untag(orphan.tag) ?? {};
    const rest = this.of(digest).filter((other) => other !== orphan);
    if (rest.length > 0) this.byDigest.set(digest, rest);
    else this.byDigest.delete(digest);
    this.journal.remove(ORPHAN_PREFIX + orphan.ticket);
  }

  /** Call for each order that is pruned. */
  forget(ticket: number): void {
    if (ticket <= (this.forgottenTicket ?? 0)) return;
    this.forgottenTicket = ticket;
    this.journal.put(FORGOTTEN_KEY, ticket);
  }

  /** It is journalled, or a crash during the wait for more would let the next life send at once. */
  expectMore(mayBeMore: boolean): void {
    if (mayBeMore === this.mayBeMore) return;
    this.mayBeMore = mayBeMore;
    if (mayBeMore) this.journal.put(DOUBT_KEY, true);
    else this.journal.remove(DOUBT_KEY);
  }
}

function requestOf(record: Order | Deal, comment: string): OpenRequest {
  const { symbol, side, magic } = record;
  const known = { action: "open", symbol, side, magic, comment, type: "market", volume: UNKNOWN_VOLUME } as const;
  if (!("state" in record) || record.type === "close-by") return known;
  const { type, volume, price, stopLimit, sl, tp, expiryTimeMs } = record;
  return { ...known, type, volume, price, stopLimit, sl: sl || undefined, tp: tp || undefined, expiryTimeMs };
}
