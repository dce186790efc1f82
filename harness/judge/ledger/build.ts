import type { Failure } from "../../../engine/ports/index.ts";
import type { EventOf, History, HistoryEvent } from "../../../simulator/history.ts";
import type { Claim } from "../../../simulator/signal.ts";
import { SignalTokens } from "../../../simulator/signal-token.ts";
import type { World } from "../../../simulator/world.ts";
import { Account } from "./account.ts";
import { ownersOf, roleOf } from "./attribution.ts";
import { BotKnowledge } from "./bot-knowledge.ts";
import { judgeClaims } from "./claims.ts";
import { Copies } from "./copies.ts";
import { hasLevels, hasOrder, isAchieved, tookEffect } from "./goals.ts";
import { Habits } from "./habits.ts";
import { ImpliedIntents } from "./implied.ts";
import { addIntent, isFinal, lastClaim } from "./intents.ts";
import type { Attempt, Choices, Fork, Intent, Ledger } from "./ledger.ts";
import { outcomeOf } from "./outcome.ts";
import { unitsOf } from "./units.ts";

type Setting = Pick<World, "venue" | "startMs">;

/** The ledger of a history of one account. */
export function buildLedger(history: History, world: Setting, scripted: boolean, choices?: Choices): Ledger {
  const ledger = readHistory(history, world, scripted, choices);
  for (const intent of ledger.intents) judgeClaims(intent);
  return ledger;
}

/** Reads a history once, from first event to last. Its claims are left to be judged. */
export function readHistory(history: History, world: Setting, scripted: boolean, choices?: Choices): Ledger {
  const ledger: Ledger = {
    history,
    venue: world.venue,
    startMs: world.startMs,
    scripted,
    intents: [],
    bySignal: new Map(),
    attempts: [],
    byRequest: new Map(),
    books: new Map(),
    holdings: [],
    excesses: [],
    interferences: [],
    outside: [],
    attribution: { tag: 0, call: 0, pool: 0 },
    forks: new Map(),
    faults: [],
    lives: [0],
    pauses: [],
    searches: [],
    listings: [],
    remarks: [],
    knowledge: { reads: 0, news: 0, hiddenRows: false },
    belief: undefined,
    healAt: undefined,
    endAt: history[history.length - 1]?.at ?? 0,
  };
  const reader = new Reader(ledger, choices);
  for (let seq = 0; seq < history.length; seq++) reader.take(history[seq] as HistoryEvent, seq);
  reader.finish();
  return ledger;
}

class Reader {
  private readonly account: Account;
  private readonly knowledge: BotKnowledge;
  private readonly habits: Habits;
  private readonly tokens = new SignalTokens();
  private readonly openModifies = new Set<Intent>();
  private implied: ImpliedIntents | undefined;
  /** The intent last heard of, with which reads are counted. */
  private current: Intent | undefined;
  private seq = 0;
  private readonly pausedAt = new Map<number | undefined, number>();
  /** By the time at which a copy woke. A request that leaves only then has been using up its timeout since. */
  private readonly frozenFrom = new Map<number, number>();
  private copy: number | undefined;
  /** Set if the run has a second copy. */
  private readonly copies: Copies | undefined;

  constructor(
    private readonly ledger: Ledger,
    private readonly choices: Choices | undefined,
  ) {
    this.account = new Account(ledger);
    this.knowledge = new BotKnowledge(ledger, this.account, () => this.life);
    this.habits = new Habits(ledger);
    this.copies = ledger.history.some(({ copy }) => copy) ? new Copies(ledger) : undefined;
  }

  private get life(): number {
    return this.copies?.lifeOf(this.copy) ?? this.ledger.lives.length - 1;
  }

  finish(): void {
    this.copies?.dropBystandersClaims();
  }

  take(event: HistoryEvent, seq: number): void {
    const { ledger } = this;
    this.seq = seq;
    this.copy = event.copy;
    switch (event.type) {
      case "signal":
        this.onSignal(event);
        break;
      case "request":
        this.onRequest(event);
        break;
      case "reply":
        this.onReply(event);
        break;
      case "execution":
        this.onExecution(event);
        break;
      case "order":
        this.noteMetModifies(event);
        this.account.onOrder(event);
        break;
      case "deal":
        this.account.onDeal(event);
        break;
      case "position":
        this.noteMetModifies(event);
        this.account.onPosition(event);
        break;
      case "read":
        ledger.knowledge.reads++;
        if (this.current) this.current.reads++;
        this.knowledge.onRead(event);
        break;
      case "read-reply": {
        const sentAt = this.knowledge.onReply(event, seq);
        if (event.failure) this.onFailure(event.failure, event.at, sentAt, undefined);
        break;
      }
      case "news":
        this.knowledge.onNews(event, seq);
        break;
      case "fault":
        this.onFault(event);
        break;
      case "claim":
        this.onClaim(event.signal, event.claim, event.at, false);
        break;
      case "return":
        this.onReturn(event.signal);
        break;
      case "exception":
        this.onException(event);
        break;
      case "crash":
        this.knowledge.onCrash(event.copy);
        this.copies?.onDown(event.copy);
        break;
      case "restart":
        ledger.lives.push(event.at);
        this.copies?.onUp(event.copy);
        break;
      case "copy":
        this.onCopy(event);
        break;
      case "outside":
        ledger.outside.push(event);
        this.account.onOutside(event);
        break;
      case "note":
      case "blocked":
      case "died":
        ledger.remarks.push(event);
        break;
      case "belief":
        ledger.belief = event;
        break;
      case "heal":
        ledger.healAt = event.at;
        break;
    }
  }

  private onCopy({ state, copy, at }: EventOf<"copy">): void {
    if (state === "paused") this.pausedAt.set(copy, at);
    else if (state === "woken") this.frozenFrom.set(at, this.pausedAt.get(copy) ?? at);
    else if (state === "started") {
      this.ledger.lives.push(at);
      this.copies?.onUp(copy);
    } else if (state === "stopped" || state === "killed" || state === "gave-way") this.copies?.onDown(copy);
  }

  private onSignal({ signal, delivery, at }: EventOf<"signal">): void {
    let intent = this.ledger.bySignal.get(signal.id);
    if (!intent) {
      intent = addIntent(this.ledger, signal, at, false);
      this.tokens.add(signal.id);
      if (signal.action === "modify") this.openModifies.add(intent);
    }
    if (this.copies) this.copies.addCall(intent, this.copy, 1);
    // One delivery stands in for all the calls that the crash cut short.
    else intent.calls = delivery === "after-crash" ? 1 : intent.calls + 1;
    if (delivery === "after-crash") intent.lastDeliveredAt = at;
    if (delivery === "duplicate" && intent.attempts.some(({ reply }) => !reply)) intent.repeatedInFlight = true;
    this.current = intent;
  }

  /** A bot may find the levels there already, and another signal may change them before it has said so. */
  private noteMetModifies(event: EventOf<"position"> | EventOf<"order">): void {
    const holding = event.type === "position" ? this.account.holding(event.position.ticket) : undefined;
    const record = event.type === "order" ? this.account.orders.get(event.order.ticket) : undefined;
    const levels = holding?.units ? holding.position : record?.rested ? record.order : undefined;
    if (!levels) return;
    const isOf = ({ chain, target }: Intent): boolean =>
      holding ? chain.holdings.includes(holding) : record?.attempt.intent === target;
    for (const intent of this.openModifies) {
      if (intent.wasMet || (intent.calls === 0 && intent.claims.some(isFinal))) this.openModifies.delete(intent);
      else if (isOf(intent) && hasLevels(intent.signal, levels)) intent.wasMet = isAchieved(intent);
    }
  }

  private onRequest(event: EventOf<"request">): void {
    const { ledger } = this;
    const { body } = event;
    const tag = this.tokens.find(body, event.options);
    const holding = "position" in body ? this.account.holding(body.position) : undefined;
    const order = "order" in body ? this.account.orders.get(body.order) : undefined;
    // A close-by names a position of each side, in either order.
    const side = body.action === "close-by" ? undefined : (holding?.side ?? order?.order.side);
    const tagged = tag === undefined ? undefined : ledger.bySignal.get(tag);
    const owners = ownersOf(ledger, event, {
      tagged,
      caller: this.callerOf(event, tagged),
      side,
      maker: holding && !holding.shared ? holding.opener : order?.attempt,
      heldUnits: holding?.units,
      isEverTagged: this.habits.isEverTagged,
    });
    const owner = owners[owners.length > 1 ? this.choose(`request ${event.request}`, owners.length) : 0];
    if (owner) ledger.attribution[owner.rule]++;
    if (owner?.pooled) owner.intent.chain.pool.pooledRequests++;
    const intent = owner?.intent ?? this.imply().of(event, side);
    const volume = "volume" in body ? body.volume : undefined;
    const units = volume === undefined ? (event.op === "close" ? Number.POSITIVE_INFINITY : 0) : unitsOf(volume);
    const attempt: Attempt = {
      event,
      calledAt: event.calledAt ?? event.at,
      seq: this.seq,
      life: this.life,
      role: owner?.role ?? roleOf(event),
      intent,
      pooled: owner?.pooled ?? false,
      units,
      closesAll: event.op === "close" && units >= (holding?.units ?? 0),
      searchesBefore: ledger.searches.length,
      listingsBefore: ledger.listings.length,
      order,
      holding,
      orders: [],
      faults: undefined,
      reply: undefined,
      execution: undefined,
      filled: 0,
      duplicate: false,
      excess: 0,
      excessExposure: 0,
    };
    intent.attempts.push(attempt);
    ledger.attempts.push(attempt);
    ledger.byRequest.set(event.request, attempt);
    this.current = intent;
  }

  private callerOf(event: EventOf<"request">, tagged: Intent | undefined): Intent | undefined {
    const caller = event.origin === undefined ? undefined : this.ledger.bySignal.get(event.origin);
    if (!caller || (caller === tagged && event.op === "open") || !this.habits.mayServeAnother(caller, event))
      return caller;
    return this.choose(`call ${caller.signal.id}`, 2) === 0 ? caller : undefined;
  }

  private choose(fork: Fork, ways: number): number {
    this.ledger.forks.set(fork, ways);
    return Math.min(this.choices?.get(fork) ?? 0, ways - 1);
  }

  private imply(): ImpliedIntents {
    this.implied ??= new ImpliedIntents(this.ledger);
    return this.implied;
  }

  private onReply({ request, answer, at }: EventOf<"reply">): void {
    const attempt = this.ledger.byRequest.get(request);
    if (!attempt) return;
    attempt.reply ??= { at, seq: this.seq, answer, outcome: outcomeOf(answer), afterEscalation: isGivenUp(attempt) };
    if (!answer.ok) this.onFailure(answer.failure, at, attempt.event.at, attempt);
  }

  private onFailure(failure: Failure, at: number, sentAt: number, attempt: Attempt | undefined): void {
    if (failure.kind !== "http" || !failure.retryAfterMs) return;
    const forKey = failure.error === "idempotency_in_flight";
    const { seq, life } = this;
    this.ledger.pauses.push({
      at,
      seq,
      untilAt: at + failure.retryAfterMs,
      life,
      tookMs: at - (this.frozenFrom.get(sentAt) ?? sentAt),
      attempt,
      forKey,
    });
  }

  private onExecution({ request, result, at }: EventOf<"execution">): void {
    const attempt = this.ledger.byRequest.get(request);
    if (!attempt) return;
    attempt.execution ??= { at, seq: this.seq, result, afterEscalation: isGivenUp(attempt) };
    this.account.onExecution(attempt, at);
    const { intent, order } = attempt;
    if (order && attempt.role === "cancel" && tookEffect(attempt)) order.withdrawn = true;
    const amends = attempt.event.body.action === "modify-order" && intent.signal.action === "replace";
    if (amends && tookEffect(attempt)) intent.chain.amended = true;
  }

  private onFault(event: EventOf<"fault">): void {
    this.ledger.faults.push(event);
    const attempt = event.request === undefined ? undefined : this.ledger.byRequest.get(event.request);
    if (attempt) attempt.faults = [...(attempt.faults ?? []), event.kind];
  }

  private onException(event: EventOf<"exception">): void {
    this.ledger.remarks.push(event);
    if (event.signal === undefined) return;
    this.onClaim(event.signal, { status: "unknown", reason: event.message }, event.at, true);
    this.onReturn(event.signal);
  }

  private onClaim(signal: string, claim: Claim, at: number, threw: boolean): void {
    const intent = this.ledger.bySignal.get(signal);
    if (!intent) return;
    if (claim.status === "unknown") intent.escalationSeq = this.seq;
    // A repeated signal gets its old answer, which a later signal that has undone the work does not make false.
    const earlier = lastClaim(intent);
    const isRepeat = earlier?.achieved === true && earlier.claim.status === claim.status;
    intent.claims.push({
      claim,
      threw,
      copy: this.copy,
      at,
      seq: this.seq,
      life: this.life,
      attemptsBefore: intent.attempts.length,
      filled: intent.filled,
      achieved: isRepeat || isAchieved(intent),
      hadOrder: claim.status === "working" && hasOrder(intent),
      truth: "true",
      contradiction: undefined,
    });
  }

  private onReturn(signal: string): void {
    const intent = this.ledger.bySignal.get(signal);
    if (intent && this.copies) this.copies.addCall(intent, this.copy, -1);
    else if (intent) intent.calls--;
  }
}

/** Whether its signal has been escalated since it was sent. */
function isGivenUp({ intent, seq }: Attempt): boolean {
  return intent.escalationSeq > seq;
}
