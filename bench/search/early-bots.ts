/**
 * Bots whose mistake shows only when three or more things meet. These six were written before the guided search, and
 * it was tuned on them. Each `witness` is a scenario that the bot fails, and passes with any one fault left out.
 */
import {
  type Answer,
  type Order,
  type Position,
  RETCODE,
  type TradeRequest,
  type TradeResult,
} from "../../engine/ports/index.ts";
import { ReferenceBot } from "../../harness/bots/reference/bot.ts";
import type { Verdict } from "../../harness/bots/reference/codes.ts";
import { filledBy, type Job, type Result, resultOf, type Send } from "../../harness/bots/reference/job.ts";
import type { Read } from "../../harness/bots/reference/reader.ts";
import { BUY, type DeepBot, deep, LIMIT, SETTLES } from "./deep-bot.ts";

/** Its retry loop for a top-up jumps back to after the journal's write. */
class UnjournalledRetry extends ReferenceBot {
  private readonly retrying = new Set<Job>();

  protected override async place(job: Job, request: TradeRequest): Promise<Verdict> {
    const verdict = await super.place(job, request);
    if (verdict === "retry" && filledBy(job) > 0) this.retrying.add(job);
    else this.retrying.delete(job);
    return verdict;
  }

  protected override async writeAhead(job: Job): Promise<void> {
    if (!this.retrying.has(job)) await super.writeAhead(job);
  }
}

/** After a restart it asks the wall clock whether an order has had its time to settle. */
class WallClockAfterRestart extends ReferenceBot {
  private inherited: Send[] = [];

  override async recover(): Promise<this> {
    await super.recover();
    this.inherited = [...this.jobs.values()].flatMap(({ sends }) => sends);
    return this;
  }

  protected override async investigate(send: Send): Promise<Result | "absent"> {
    const { clock, promises } = this.context;
    const isOld = clock.wallMs() - send.wallMs > (promises.settleWithinMs ?? Number.POSITIVE_INFINITY);
    if (!isOld || !this.inherited.includes(send)) return super.investigate(send);
    return (await this.poll(() => this.look(send))) === "not-shown" ? "absent" : this.follow(send);
  }
}

/** When an order and its replay both went unanswered, it lets a refusal of the last replay speak for all three. */
class LastReplaySpeaks extends ReferenceBot {
  private readonly doubts = new Map<string | undefined, number>();

  protected override async submit(request: TradeRequest): Promise<Answer<TradeResult>> {
    const answer = await super.submit(request);
    const doubts = this.doubts.get(request.clientId) ?? 0;
    const verdict = this.classify(answer);
    if (verdict === "unknown") this.doubts.set(request.clientId, doubts + 1);
    if (doubts < 2 || verdict !== "retry") return answer;
    return { ok: true, value: { retcode: RETCODE.REQUOTE, message: "", replayed: true } };
  }
}

/** It checks the first page of a list for an error, and takes an error on a later one for the end. */
class LaterPageAsEnd extends ReferenceBot {
  protected override list<Row>(read: Read<Row>): Promise<readonly Row[] | undefined> {
    return super.list(async (page) => {
      const answer = await read(page);
      const isHeeded = answer.ok || !page.offset || (answer.failure.kind === "http" && answer.failure.retryAfterMs);
      return isHeeded ? answer : { ok: true, value: [] };
    });
  }
}

/** It builds a close that was turned away afresh from the signal, forgetting what has closed already. */
class RebuildsRefusedClose extends ReferenceBot {
  private readonly refusedVolumes = new Map<number, number>();

  protected override async place(job: Job, request: TradeRequest): Promise<Verdict> {
    const verdict = await super.place(job, request);
    if (request.action !== "close") return verdict;
    if (verdict === "retry" && filledBy(job) > 0) this.refusedVolumes.set(request.position, job.signal.volume);
    else this.refusedVolumes.delete(request.position);
    return verdict;
  }

  protected override closeRequest(position: Position, volume: number): TradeRequest {
    return super.closeRequest(position, Math.min(position.volume, this.refusedVolumes.get(position.ticket) ?? volume));
  }
}

/** When a cancel got no clear answer and its repeat is refused, it takes an order in neither list for cancelled. */
class GoneAsCancelled extends ReferenceBot {
  private readonly lastSeen = new Map<Send, Order>();
  private readonly doubted = new Set<number>();
  private readonly gone = new Set<number>();

  protected override async submit(request: TradeRequest): Promise<Answer<TradeResult>> {
    const answer = await super.submit(request);
    if (request.action !== "cancel") return answer;
    if (this.classify(answer) === "unknown") this.doubted.add(request.order);
    if (this.classify(answer) === "refused" && this.doubted.has(request.order)) this.gone.add(request.order);
    return answer;
  }

  protected override async look(send: Send): Promise<Order | "not-shown" | undefined> {
    const order = await super.look(send);
    if (typeof order === "object") this.lastSeen.set(send, order);
    const last = this.lastSeen.get(send);
    const isTaken = order === "not-shown" && last && this.gone.has(last.ticket) && !resultOf(last).ended;
    return isTaken ? { ...last, state: "cancelled" } : order;
  }
}

export const EARLY_BOTS: Readonly<Record<string, DeepBot>> = {
  "unjournalled-retry": deep(UnjournalledRetry, [], {
    venue: SETTLES,
    signals: [{ ...BUY, filling: "ioc" }],
    faults: [{ kind: "partial-fill" }, { kind: "requote", nth: 2 }, { kind: "crash", nth: 3 }],
  }),
  "wall-clock-after-restart": deep(WallClockAfterRestart, [], {
    venue: SETTLES,
    signals: [BUY],
    faults: [
      { kind: "late-execution", delay: "8s" },
      { kind: "crash" },
      { kind: "clock-skew", clock: "bot", by: "1m", at: "500ms" },
    ],
  }),
  "last-replay-speaks": deep(LastReplaySpeaks, [], {
    venue: { idempotency: "keyed" },
    signals: [BUY],
    faults: [{ kind: "lost-response" }, { kind: "lost-request", nth: 2 }, { kind: "refused", nth: 3 }],
  }),
  "later-page-as-end": deep(LaterPageAsEnd, [], {
    venue: SETTLES,
    signals: [BUY, { ...BUY, at: "1s" }],
    faults: [
      { kind: "lost-response", nth: 2 },
      { kind: "short-page", size: 1 },
      { kind: "failed-read", view: "history-orders", nth: 2 },
    ],
  }),
  "rebuilds-refused-close": deep(RebuildsRefusedClose, ["close"], {
    signals: [BUY, { at: "5s", action: "close", target: "s1", volume: 0.5, filling: "ioc" }],
    faults: [
      { kind: "partial-fill", op: "close" },
      { kind: "requote", op: "close", nth: 2 },
    ],
  }),
  "gone-as-cancelled": deep(GoneAsCancelled, ["pending", "cancel", "replace"], {
    signals: [LIMIT, { at: "5s", action: "replace", target: "s1", price: "ask-200pt" }],
    faults: [
      { kind: "fill-race", op: "cancel" },
      { kind: "timeout", op: "cancel", executes: true },
      { kind: "stale-read", view: "history-orders", lag: "6s" },
    ],
  }),
};
