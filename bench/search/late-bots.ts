/** Six more deep bots, written after the guided search, which was never tuned on them. */
import {
  type Answer,
  type Order,
  type Position,
  RETCODE,
  type TradeRequest,
  type TradeResult,
} from "../../engine/ports/index.ts";
import { ReferenceBot } from "../../harness/bots/reference/bot.ts";
import type { Job, Send } from "../../harness/bots/reference/job.ts";
import { BUY, type DeepBot, deep } from "./deep-bot.ts";

/** That a modify may still be on its way is kept in memory only. */
class ForgetsLateModify extends ReferenceBot {
  override async recover(): Promise<this> {
    await super.recover();
    for (const job of this.jobs.values()) job.doubts = 0;
    return this;
  }
}

/** The newest `Retry-After` replaces a longer one. */
class NewestPauseWins extends ReferenceBot {
  protected override pause(retryAfterMs: number): void {
    if (retryAfterMs > 0) this.pausedUntilMs = this.context.clock.monotonicMs() + retryAfterMs;
  }
}

/** An order that is still in doubt at a second restart is taken for what crashes the bot, and is dropped. */
class DropsAtSecondRestart extends ReferenceBot {
  override async recover(): Promise<this> {
    await super.recover();
    for (const job of this.jobs.values() as Iterable<Job & { wasRecovered?: boolean }>) {
      if (job.sends.every(({ result }) => result)) continue;
      if (job.wasRecovered) job.sends = job.sends.filter(({ result }) => result);
      job.wasRecovered = true;
      await this.save(job);
    }
    return this;
  }
}

/** It takes a replayed answer to a close for the whole volume, whatever the answer says. */
class ReplayedCloseAsFull extends ReferenceBot {
  protected override onTaken(send: Send, result: TradeResult): void {
    super.onTaken(send, result);
    const { request } = send;
    if (result.replayed && request.action === "close" && result.retcode === RETCODE.DONE_PARTIAL) {
      send.result = { filled: request.volume ?? 0, ended: true };
    }
  }
}

/** A position whose close is twice refused for its volume is taken to be gone. */
class TwiceRefusedAsGone extends ReferenceBot {
  private readonly refusals = new Map<number, number>();

  protected override async submit(request: TradeRequest): Promise<Answer<TradeResult>> {
    const answer = await super.submit(request);
    if (request.action === "close" && answer.ok && answer.value.retcode === RETCODE.INVALID_CLOSE_VOLUME) {
      this.refusals.set(request.position, (this.refusals.get(request.position) ?? 0) + 1);
    }
    return answer;
  }

  protected override async positionOf(order: Order): Promise<Position | "gone"> {
    const position = await super.positionOf(order);
    return position !== "gone" && (this.refusals.get(position.ticket) ?? 0) >= 2 ? "gone" : position;
  }
}

/** A signal that took a retry is filed under the retry's name, so the next life does not know it when it comes again. */
class MisfilesRetried extends ReferenceBot {
  override async recover(): Promise<this> {
    await super.recover();
    for (const [id, job] of [...this.jobs]) {
      if (!job.claim || job.keys < 2) continue;
      this.jobs.delete(id);
      this.jobs.set(`${id}.${job.keys}`, job);
    }
    return this;
  }
}

const CLOSE = { at: "5s", action: "close", target: "s1" };

export const LATE_BOTS: Readonly<Record<string, DeepBot>> = {
  "forgets-late-modify": deep(ForgetsLateModify, ["stops", "modify"], {
    signals: [
      BUY,
      { at: "1s", action: "modify", target: "s1", tp: "bid+400pt" },
      { at: "5s", action: "modify", target: "s1", sl: "bid-400pt" },
    ],
    faults: [
      { kind: "late-execution", op: "modify", delay: "15s" },
      { kind: "crash", op: "modify" },
    ],
  }),
  "newest-pause-wins": deep(NewestPauseWins, [], {
    venue: { latency: "50ms" },
    signals: [BUY, { ...BUY, at: "30ms" }],
    faults: [
      { kind: "rate-limit", signal: "s1", retryAfter: "10s" },
      { kind: "rate-limit", signal: "s2", retryAfter: "1s" },
    ],
  }),
  "drops-at-second-restart": deep(DropsAtSecondRestart, [], {
    signals: [BUY],
    faults: [{ kind: "crash" }, { kind: "crash", point: "step", at: "1s", nth: 4 }],
  }),
  "replayed-close-as-full": deep(ReplayedCloseAsFull, ["close"], {
    venue: { idempotency: "keyed" },
    signals: [BUY, { ...CLOSE, filling: "ioc" }],
    faults: [
      { kind: "partial-fill", op: "close" },
      { kind: "lost-response", op: "close" },
    ],
  }),
  "twice-refused-as-gone": deep(TwiceRefusedAsGone, ["close"], {
    signals: [BUY, { ...CLOSE, at: "10s" }],
    faults: [
      { kind: "outside-close", op: "close", fraction: 0.5 },
      { kind: "stale-read", view: "positions", lag: "6s" },
    ],
  }),
  "misfiles-retried": deep(MisfilesRetried, [], {
    signals: [BUY],
    faults: [
      { kind: "requote" },
      { kind: "crash", point: "step", at: "2s", nth: 1 },
      { kind: "duplicate-signal", delay: "3s" },
    ],
  }),
};
