import {
  type Answer,
  type Order,
  RETCODE,
  sleep,
  type TradeRequest,
  type TradeResult,
} from "../../../engine/ports/index.ts";
import { type Verdict, verdictOf } from "./codes.ts";
import { hasEnded, type Job, type Result, resultOf, type Send } from "./job.ts";
import { Reader } from "./reader.ts";

const MAX_REPLAYS = 2;
/** Tries start afresh in each life, so without this a bot that keeps crashing would never stop sending. */
const MAX_REQUESTS = 20;
export const MAX_TRIES = 4;
export const BACK_OFF_MS = 500;

/** Counts one more request, if the signal has any left. */
function spend(job: Job): boolean {
  return ++job.requests <= MAX_REQUESTS;
}

/** The reference bot's second layer: getting one order to the broker at most once, and learning what came of it. */
export class Sender extends Reader {
  protected readonly jobs = new Map<string, Job>();
  /** When the broker last took a request for each job. */
  protected readonly advancedAtMs = new Map<Job, number>();
  /** When each order last left, on the monotonic clock. For one sent before a crash, the wait starts over. */
  private readonly leftAtMs = new Map<Send, number>();
  private readonly startedAtMs = this.context.clock.monotonicMs();
  private magic = 0;

  async recover(): Promise<this> {
    for (const [key, value] of await this.context.journal.load()) {
      if (key === "magic") this.magic = value as number;
      else this.jobs.set((value as Job).signal.id, value as Job);
    }
    return this;
  }

  protected save(job: Job): Promise<void> {
    const { journal } = this.context;
    journal.put("magic", this.magic);
    journal.put(`job:${job.signal.id}`, job);
    return journal.sync();
  }

  /** Runs before an order leaves, so that a crash cannot hide it from the next life. */
  protected writeAhead(job: Job): Promise<void> {
    return this.save(job);
  }

  protected classify(answer: Answer<TradeResult>): Verdict {
    return verdictOf(answer);
  }

  protected tag(job: Job, request: TradeRequest): TradeRequest {
    const { id } = job.signal;
    return { ...request, comment: id, clientId: `${id}.${job.keys++}` };
  }

  protected keyOf(request: TradeRequest): string | undefined {
    return request.clientId;
  }

  protected submit(request: TradeRequest): Promise<Answer<TradeResult>> {
    return this.call(this.context.venue.trade(request, { key: this.keyOf(request) }));
  }

  /** Rule 2: a keyed venue answers a repeat with the first one's result, for as long as it keeps the key. */
  protected mayReplay(ageMs: number): boolean {
    const { idempotency, keyTtlMs = 0 } = this.context.promises;
    return idempotency === "keyed" && ageMs < keyTtlMs / 2;
  }

  /** Sends an order, and returns once it is known what became of it. */
  protected async place(job: Job, request: TradeRequest): Promise<Verdict> {
    const { clock } = this.context;
    if (!spend(job)) return "refused";
    const send: Send = { request: { ...this.tag(job, request), magic: ++this.magic }, wallMs: clock.wallMs() };
    job.sends.push(send);
    await this.writeAhead(job);
    const answer = await this.deliver(job, send);
    const verdict = answer ? this.classify(answer) : "unknown";
    if (verdict === "retry" || verdict === "refused") job.sends.pop();
    if (verdict === "taken" && answer?.ok) {
      this.advancedAtMs.set(job, clock.monotonicMs());
      this.onTaken(send, answer.value);
    }
    await this.settle(job);
    return verdict;
  }

  /** The answer that speaks for every time the order was sent, if there is one. */
  private async deliver(job: Job, send: Send): Promise<Answer<TradeResult> | undefined> {
    const { clock } = this.context;
    await this.waitOutPause();
    const firstMs = clock.monotonicMs();
    const mayReplay = (): boolean => this.mayReplay(clock.monotonicMs() - firstMs);
    for (let replays = 0; ; replays++) {
      this.leftAtMs.set(send, clock.monotonicMs());
      const answer = await this.submit(send.request);
      const verdict = this.classify(answer);
      // A replay that is turned away says nothing of the first, unless the refusal is the stored result.
      const speaksForAll = replays === 0 || verdict === "taken" || (answer.ok && answer.value.replayed);
      if (verdict !== "unknown" && speaksForAll) return answer;
      if (replays === MAX_REPLAYS) return undefined;
      await sleep(clock, BACK_OFF_MS);
      if (!mayReplay() || !spend(job)) return undefined;
      await this.writeAhead(job);
      await this.waitOutPause();
      if (!mayReplay()) return undefined;
    }
  }

  protected onTaken(send: Send, { retcode, volume }: TradeResult): void {
    const { request } = send;
    const isMarket = request.action !== "open" || request.type === "market";
    send.taken = retcode !== RETCODE.NO_CHANGES;
    if (retcode === RETCODE.DONE && isMarket && volume !== undefined) send.result = { filled: volume, ended: true };
    // A keyed venue says so of a close whose position had gone: there is no order to find.
    if (retcode === RETCODE.NO_CHANGES) send.result = { filled: 0, ended: true };
  }

  /** Finds out what became of each of the job's orders, and strikes off those that never arrived. */
  protected async settle(job: Job): Promise<void> {
    for (const send of job.sends.filter(({ result }) => !result)) {
      const result = await (send.taken ? this.follow(send) : this.investigate(send));
      if (result === "absent") job.sends = job.sends.filter((other) => other !== send);
      else send.result = result;
    }
  }

  /** Rule 3: "not found" proves nothing until the time within which the venue promises to settle has passed. */
  protected async investigate(send: Send): Promise<Result | "absent"> {
    const { clock, promises } = this.context;
    if (promises.settleWithinMs === undefined) return this.follow(send);
    await sleep(clock, (this.leftAtMs.get(send) ?? this.startedAtMs) + promises.settleWithinMs - clock.monotonicMs());
    const order = await this.poll(() => this.look(send));
    if (order === "not-shown") return "absent";
    const result = resultOf(order);
    return result.ended ? result : this.follow(send);
  }

  /** Rule 4: the volume filled comes from the order's own record, once it has ended or has come to rest. */
  protected async follow(send: Send): Promise<Result> {
    const rests = ({ type, state }: Order): boolean => type !== "market" && state !== "started";
    return resultOf(await this.record(send, (order) => hasEnded(order) || rests(order)));
  }

  /** Sends a cancel or modify, which is harmless to repeat. A refusal is certain only if no earlier try is in doubt. */
  protected async insist(job: Job, request: TradeRequest): Promise<Verdict> {
    let doubt = false;
    for (let tried = 0; tried < MAX_TRIES; tried++) {
      if (tried > 0) await sleep(this.context.clock, BACK_OFF_MS * 2 ** tried);
      if (!spend(job)) return "unknown";
      const tagged = this.tag(job, request);
      const doubts = job.doubts ?? 0;
      job.doubts = doubts + 1;
      await this.writeAhead(job);
      await this.waitOutPause();
      const verdict = this.classify(await this.submit(tagged));
      if (verdict !== "unknown") job.doubts = doubts;
      if (verdict === "taken") {
        this.advancedAtMs.set(job, this.context.clock.monotonicMs());
        return verdict;
      }
      if (verdict === "refused") break;
      doubt ||= verdict === "unknown";
    }
    return doubt ? "unknown" : "refused";
  }
}
