import { type Order, type Position, sleep, type TradeRequest } from "../../../engine/ports/index.ts";
import type { Claim, Signal } from "../../../simulator/signal.ts";
import type { Bot } from "../../run/bot.ts";
import type { Verdict } from "./codes.ts";
import { closedOf, filledBy, hasEnded, isOrderOf, type Job, minus, netOf, resultOf, type Send } from "./job.ts";
import { BACK_OFF_MS, MAX_TRIES, Sender } from "./sender.ts";

const ESCALATE_AFTER_MS = 10_000;
const DEFAULT_SLIPPAGE_POINTS = 10;
const MAY_BE_UNDONE: Claim = { status: "unknown", reason: "an earlier change may still arrive and undo its levels" };

type Levels = Pick<Signal, "price" | "sl" | "tp">;

function isModify({ signal }: Job): boolean {
  return signal.action === "modify";
}

function namesStop({ signal }: Job): boolean {
  return signal.sl !== undefined || signal.tp !== undefined;
}

function lastAsked(jobs: readonly Job[]): Levels {
  const level = (name: keyof Levels): number | undefined =>
    jobs.findLast(({ signal, claim }) => signal[name] !== undefined && claim?.status !== "rejected")?.signal[name];
  return { price: level("price"), sl: level("sl"), tp: level("tp") };
}

/**
 * A correct bot that shares no code with the engine. Each step is a method, so that a flawed bot can replace one.
 * A call stays pending until its outcome is known: after a crash it comes again, and carries on from the journal.
 */
export class ReferenceBot extends Sender implements Bot {
  private readonly calls = new Map<string, Promise<Claim>>();
  /** By the first signal of a chain, the last call that acts on it. */
  private readonly turns = new Map<Job, Promise<unknown>>();

  override async recover(): Promise<this> {
    await this.context.lock();
    this.context.venue.subscribe((event) => {
      if (event.type === "order" && hasEnded(event.order)) this.onEnded(event.order);
    });
    return super.recover();
  }

  /** The same id again joins the first call. */
  onSignal(signal: Signal): Promise<Claim | undefined> {
    const call = this.calls.get(signal.id) ?? this.start(signal);
    this.calls.set(signal.id, call);
    return call;
  }

  async positions(): Promise<Record<string, number>> {
    return netOf(await this.poll(() => this.list((page) => this.context.venue.positions(page))));
  }

  protected escalate({ id }: Signal): void {
    this.context.claim(id, { status: "unknown", reason: "the broker has not shown what became of it" });
  }

  /** Reports the end of a resting order. Events can be lost, so nothing but this report waits for one. */
  private onEnded(order: Order): void {
    const job = this.jobs.get(order.comment ?? "");
    const send = job?.sends.find((one) => isOrderOf(one, order));
    if (send && job?.claim?.status === "working") this.report(job, send, order);
  }

  private report(job: Job, send: Send, order: Order): void {
    send.result = resultOf(order);
    job.claim = { status: order.state === "filled" ? "filled" : "cancelled", filled: send.result.filled };
    this.context.claim(job.signal.id, job.claim);
  }

  private async start(signal: Signal): Promise<Claim> {
    const job = this.jobs.get(signal.id) ?? { signal, sends: [], keys: 0, requests: 0 };
    this.jobs.set(signal.id, job);
    if (job.claim) return job.claim;
    const disarm = this.escalateIfStalled(job);
    const root = this.rootOf(job);
    // A modify sets both stops of a position that others may share, so it takes turns with all that name one.
    const rivals = this.neighboursOf(job).filter(
      (other) => namesStop(job) && namesStop(other) && (isModify(job) || isModify(other)),
    );
    const earlier = [this.turns.get(root), ...rivals.map((other) => this.calls.get(other.signal.id))];
    const turn = Promise.all(earlier).then(() => this.carryOut(job));
    this.turns.set(root, turn);
    job.claim = await turn;
    disarm();
    await this.save(job);
    return job.claim;
  }

  private escalateIfStalled(job: Job): () => void {
    const { clock } = this.context;
    const check = (): void => {
      const leftMs = (this.advancedAtMs.get(job) ?? Number.NEGATIVE_INFINITY) + ESCALATE_AFTER_MS - clock.monotonicMs();
      if (leftMs > 0) alarm = clock.after(leftMs, check);
      else this.escalate(job.signal);
    };
    let alarm = clock.after(ESCALATE_AFTER_MS, check);
    return () => alarm.cancel();
  }

  private rootOf(job: Job): Job {
    const target = this.jobs.get(job.signal.target ?? "");
    return target ? this.rootOf(target) : job;
  }

  /** The other signals that opened volume in this one's chain. */
  private linksOf(job: Job): Job[] {
    return this.chainOf(job).filter(({ signal }) => ["buy", "sell", "replace"].includes(signal.action));
  }

  private chainOf(job: Job): Job[] {
    const root = this.rootOf(job);
    return [...this.jobs.values()].filter((other) => other !== job && other.claim && this.rootOf(other) === root);
  }

  private async carryOut(job: Job): Promise<Claim> {
    const { action, volume } = job.signal;
    await this.settle(job);
    if (action === "buy" || action === "sell") return this.open(job, volume);
    if (action === "modify") return this.modify(job);
    await this.withdraw(job);
    if (action === "cancel") return { status: "done" };
    if (action === "close") return this.close(job);
    return this.open(job, this.replacementVolume(volume, filledBy(...this.linksOf(job))));
  }

  protected replacementVolume(total: number, filledBefore: number): number {
    return minus(total, filledBefore);
  }

  protected remainder(wanted: number, filled: number): number {
    return minus(wanted, filled);
  }

  protected async openRequest(signal: Signal, volume: number): Promise<TradeRequest> {
    const { symbol, side, type, sl, tp, filling, slippage = DEFAULT_SLIPPAGE_POINTS } = signal;
    const request = { action: "open", symbol, side, type, volume, sl, tp, filling } as const;
    if (type !== "market") return { ...request, price: signal.price };
    const quote = await this.poll(async () => {
      const answer = await this.call(this.context.venue.quote(symbol));
      return answer.ok
        ? answer.value
        : answer.failure.kind === "http" && answer.failure.status === 404
          ? null
          : undefined;
    });
    return { ...request, price: side === "buy" ? quote?.ask : quote?.bid, deviationPoints: slippage };
  }

  protected closeRequest({ ticket, currentPrice }: Position, volume: number): TradeRequest {
    return { action: "close", position: ticket, volume, price: currentPrice, deviationPoints: DEFAULT_SLIPPAGE_POINTS };
  }

  /** Tries until the volume is filled, an order rests or fills nothing, or the broker's no is final. */
  protected async open(job: Job, wanted: number): Promise<Claim> {
    const isMarket = job.signal.type === "market";
    const mayGoOn = (): boolean => job.sends.every(({ result }) => isMarket && result?.filled);
    for (let tries = 0; tries < MAX_TRIES && filledBy(job) < wanted && mayGoOn(); tries++) {
      const request = await this.openRequest(job.signal, this.remainder(wanted, filledBy(job)));
      const verdict = await this.place(job, request);
      if (verdict === "refused") break;
      if (verdict === "retry") await sleep(this.context.clock, BACK_OFF_MS * 2 ** tries);
    }
    const filled = filledBy(job);
    if (job.sends.some(({ result }) => !result?.ended)) return { status: "working", filled };
    if (namesStop(job) && filled > 0 && this.mayBeUndone(job)) return MAY_BE_UNDONE;
    return { status: filled >= wanted ? "filled" : filled > 0 ? "partial" : "rejected", filled };
  }

  /** Cancels what is working in the chain, and waits for its last record: it may have filled as the cancel arrived. */
  private async withdraw(job: Job): Promise<void> {
    for (const link of this.linksOf(job)) {
      for (const send of link.sends.filter(({ result }) => !result?.ended)) {
        const order = await this.record(send, () => true);
        if (!hasEnded(order)) await this.insist(job, { action: "cancel", order: order.ticket });
        this.report(link, send, await this.record(send, hasEnded));
        await this.save(link);
      }
    }
  }

  /** The chain's orders that are working or have filled anything. */
  private sendsOf(job: Job): Send[] {
    return this.linksOf(job).flatMap(({ sends }) => sends.filter(({ result }) => !result?.ended || result.filled));
  }

  /** On a netting account the position holds other signals' volume too, so it closes no more than the chain filled. */
  private async close(job: Job): Promise<Claim> {
    const { volume, target = "" } = job.signal;
    const closes = this.chainOf(job).filter(({ signal }) => signal.action === "close");
    const held = minus(filledBy(...this.linksOf(job)), filledBy(...closes));
    const wanted = volume === this.jobs.get(target)?.signal.volume ? held : Math.min(volume, held);
    let tries = 0;
    for (const send of this.sendsOf(job)) {
      const order = await this.record(send, hasEnded);
      while (filledBy(job) < wanted) {
        const position = await this.positionOf(order);
        if (position === "gone") break;
        if (tries >= MAX_TRIES) return { status: filledBy(job) > 0 ? "partial" : "rejected", filled: filledBy(job) };
        const part = await this.partOf(order);
        const own = part === undefined ? position.volume : minus(part, closedOf(position, [...closes, job]));
        const lots = Math.min(minus(wanted, filledBy(job)), position.volume, own);
        if (lots <= 0) break;
        const verdict = await this.place(job, this.closeRequest(position, lots));
        tries = verdict === "refused" ? MAX_TRIES : tries + 1;
        if (verdict === "retry") await sleep(this.context.clock, BACK_OFF_MS * 2 ** tries);
      }
    }
    return { status: "done", filled: filledBy(job) };
  }

  /** A stop that a modify leaves out is removed, so the ones to keep come from the journal, which is never late. */
  private async modify(job: Job): Promise<Claim> {
    const isResumed = job.keys > 0;
    const { signal } = job;
    const levels = lastAsked([...this.chainOf(job), job]);
    const verdicts: Verdict[] = [];
    for (const send of this.sendsOf(job)) {
      const order = await this.modifyOrder(job, send, levels, verdicts);
      const position = namesStop(job) && resultOf(order).filled > 0 ? await this.positionOf(order) : "gone";
      if (position === "gone") continue;
      const { sl = position.sl, tp = position.tp } = lastAsked(await this.sharersOf(job, position));
      verdicts.push(await this.insist(job, { action: "modify-position", position: position.ticket, sl, tp }));
    }
    if (verdicts.length > 0 && this.mayBeUndone(job)) return MAY_BE_UNDONE;
    if (verdicts.every((verdict) => verdict === "taken")) return { status: "done" };
    if (isResumed || job.doubts || verdicts.some((verdict) => verdict !== "refused")) return { status: "unknown" };
    return signal.sl ? this.stopRefused() : { status: "rejected" };
  }

  /** A modify sets every level, so one that is held up on its way puts the old ones back as it lands. */
  private mayBeUndone(job: Job): boolean {
    return this.neighboursOf(job).some((other) => isModify(other) && other.claim && other.doubts);
  }

  /** The other signals in its symbol, with which it shares a position if the account nets. */
  private neighboursOf(job: Job): Job[] {
    return [...this.jobs.values()].filter((other) => other !== job && other.signal.symbol === job.signal.symbol);
  }

  /** The signals that have a say in a position's stops: this chain's, and on a netting account others' too. */
  private async sharersOf(job: Job, { identifier, side }: Position): Promise<Job[]> {
    const sharers = new Set([job, ...this.chainOf(job)]);
    for (const other of this.neighboursOf(job)) {
      if (sharers.has(other) || !other.claim || !namesStop(other) || other.signal.side !== side) continue;
      for (const send of isModify(other) ? this.sendsOf(other) : other.sends) {
        const order = await this.record(send, (shown) => hasEnded(shown) || !send.result?.ended);
        if (order.positionId === identifier) sharers.add(other);
      }
    }
    return [...this.jobs.values()].filter((other) => sharers.has(other));
  }

  /** Returns a record from after the change, since whatever filled before it has the old stops. */
  private async modifyOrder(job: Job, send: Send, levels: Levels, verdicts: Verdict[]): Promise<Order> {
    const before = await this.record(send, (order) => hasEnded(order) || !send.result?.ended);
    if (hasEnded(before)) return before;
    const { price = before.price, sl, tp } = levels;
    const verdict = await this.insist(job, { action: "modify-order", order: before.ticket, price, sl, tp });
    const isChanged = (order: Order): boolean =>
      order.price === price && (order.sl ?? 0) === (sl ?? 0) && (order.tp ?? 0) === (tp ?? 0);
    const after = await this.record(send, (order) => verdict !== "taken" || hasEnded(order) || isChanged(order));
    if (!hasEnded(after) || verdict === "taken") verdicts.push(verdict);
    return after;
  }

  /** Someone must hear of a position that is left without its stop. */
  protected stopRefused(): Claim {
    return { status: "unknown", reason: "the broker refused the stop" };
  }
}
