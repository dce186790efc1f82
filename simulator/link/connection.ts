import type { Answer, HistoryQuery, TradeEvent, TradeRequest, TradeResult } from "../../engine/ports/index.ts";
import type { Connection, Reads, TradeCall } from "../contract.ts";
import type { Target } from "../faults/armed-fault.ts";
import type { Crash } from "../faults/crash-points.ts";
import type { Operation } from "../faults/fault.ts";
import type { ReadPlan, TradePlan } from "../faults/plan.ts";
import type { FaultSchedule } from "../faults/schedule.ts";
import type { Log } from "../history.ts";
import type { View } from "../world.ts";
import type { BotLife } from "./bot-life.ts";
import type { FaultTargets } from "./fault-targets.ts";
import type { Served } from "./read-desk.ts";
import { carryRead } from "./read-trip.ts";
import type { TradeDesk } from "./trade-desk.ts";
import { carryTrade } from "./trade-trip.ts";

/** What the connections to one account share. */
export interface Wire {
  readonly targets: FaultTargets;
  readonly faults: FaultSchedule;
  readonly desk: TradeDesk;
  readonly tradeLatencyMs: () => number;
  readonly readLatencyMs: () => number;
  /** The wire of the account that a bot means by that id, which is opened if it is new. */
  readonly toAccount: (id: string) => Wire;
}

const OPERATION_OF: Readonly<Record<TradeRequest["action"], Exclude<Operation, "read">>> = {
  open: "open",
  close: "close",
  "close-by": "close",
  "close-symbol": "close",
  "modify-position": "modify",
  "modify-order": "modify",
  cancel: "cancel",
};

const LISTS_OF: Readonly<Partial<Record<keyof Reads, readonly View[]>>> = {
  positions: ["positions"],
  orders: ["orders"],
  "history-orders": ["history-orders"],
  deals: ["deals"],
  snapshot: ["positions", "orders"],
};

const STEP_NAMES = {
  "before-sync": "before a sync",
  "after-sync": "after a sync",
  signal: "as a signal arrived",
  read: "as a read was answered",
};

const TIMED_OUT = { ok: false, failure: { kind: "timeout" } } as const;

/** In a twin the truth is waited for, however late it is. */
function twinWaitMs({ answerNotBeforeAt, sentAt, late }: TradePlan): number {
  return answerNotBeforeAt === undefined ? 0 : answerNotBeforeAt - sentAt + (late?.ms ?? 0);
}

/** The bot's end of the link to one account, for one life. */
export class BotConnection implements Connection {
  readonly log: Log;

  constructor(
    readonly wire: Wire,
    private readonly life: BotLife,
    private readonly siblings = new Map<Wire, BotConnection>(),
  ) {
    this.log = wire.targets.timeline.logOf({ copy: life.copy, account: wire.targets.mark });
    siblings.set(wire, this);
  }

  get open(): boolean {
    return this.life.open;
  }

  get isPaused(): boolean {
    return this.life.isPaused;
  }

  /** Who makes its calls, as faults are aimed. */
  get actor(): Pick<Target, "account" | "copy"> {
    return { account: this.wire.targets.id, copy: this.life.copy };
  }

  whenAwake(act: () => void): void {
    this.life.whenAwake(act);
  }

  account(id: string): BotConnection {
    if (!this.open) return this;
    const wire = this.wire.toAccount(id);
    return this.siblings.get(wire) ?? new BotConnection(wire, this.life, this.siblings);
  }

  trade(call: TradeCall, onAnswer: (answer: Answer<TradeResult>) => void, hasHungUp?: () => boolean): void {
    if (!this.open) return;
    const { life } = this;
    const { targets, faults } = this.wire;
    // Copies, so that a bot which reuses its request object changes neither the history nor a request under way.
    const body = { ...call.body };
    const options = call.options && { ...call.options };
    const { origin, calledFrom } = call;
    if (!Object.hasOwn(OPERATION_OF, body?.action)) {
      const actions = Object.keys(OPERATION_OF).join(", ");
      throw new TypeError(`A trade's action is ${JSON.stringify(body?.action)}. Use one of: ${actions}.`);
    }
    const op = OPERATION_OF[body.action];
    const symbol = targets.broker.symbolOf(body);
    const signal = faults.signalOf(body, options, origin);
    const target = { op, symbol, signal, calledFrom, account: targets.id, copy: life.copy };
    if (!this.survives("before sending", faults.crashes.beforeSend(target))) return;
    faults.pauseAt("before-send", target, life);
    const copied = { body, options, origin, calledFrom, client: call.client, calledAt: targets.timeline.now() };
    const send = (): void => this.send(copied, target, onAnswer, hasHungUp);
    if (life.isPaused) life.whenAwake(send);
    else send();
  }

  private send(
    { body, options, origin, calledFrom, client, calledAt }: TradeCall & { readonly calledAt: number },
    target: Target & { readonly op: Exclude<Operation, "read"> },
    onAnswer: (answer: Answer<TradeResult>) => void,
    hasHungUp: (() => boolean) | undefined,
  ): void {
    const { wire, life, log } = this;
    const { targets, faults, desk } = wire;
    const { timeline } = targets;
    const { op, symbol } = target;
    const request = ++timeline.requests;
    const sentAt = timeline.now();
    const event = { at: sentAt, type: "request", request, op, body, options, symbol, origin, calledFrom } as const;
    log.push(life.hasPaused && calledAt < sentAt ? { ...event, calledAt } : event);
    const outMs = wire.tradeLatencyMs();
    const plan: TradePlan = { request, targets, body, options, symbol, sentAt, backMs: wire.tradeLatencyMs() };
    faults.planTrade(plan, target);
    const crash = faults.crashes.onceSent(target);
    if (crash) targets.twin?.spare();
    targets.twin?.rewrite(plan);
    let isAnswered = false;
    const deliver = (given: Answer<TradeResult>): void => {
      if (isAnswered) return;
      if (life.isPaused) {
        life.whenAwake(() => deliver(given));
        return;
      }
      isAnswered = true;
      // The bot never got to act on this answer, so the history must not say that it knew.
      if (!this.survives("as the reply arrived", crash?.point === "after-reply" ? crash : undefined, request)) return;
      if (hasHungUp?.()) return;
      const answer = client ? client.tell(given) : given;
      log.push({ at: timeline.now(), type: "reply", request, answer });
      onAnswer(answer);
    };
    carryTrade(plan, { desk, faults, outMs }, deliver);
    if (client) timeline.after(client.patienceMs + twinWaitMs(plan), () => deliver(TIMED_OUT));
    const isAlive = this.survives("after sending", crash?.point === "after-send" ? crash : undefined, request);
    if (isAlive) faults.pauseAt("after-send", target, life, request);
  }

  read<Name extends keyof Reads>(
    name: Name,
    given: Reads[Name][0],
    onAnswer: (answer: Answer<Reads[Name][1]>) => void,
    hasHungUp?: () => boolean,
  ): void {
    if (!this.open) return;
    const { wire, life, log } = this;
    const { timeline } = wire.targets;
    const query: Reads[keyof Reads][0] = given && { ...given };
    const symbol = query && "symbol" in query ? query.symbol : undefined;
    const sentAt = timeline.now();
    const plan: ReadPlan = { request: timeline.requests + 1, lists: {} };
    const lists = LISTS_OF[name];
    for (const view of lists ?? []) {
      plan.lists[view] = {};
      log.push({ at: sentAt, type: "read", request: ++timeline.requests, view, query: query as HistoryQuery });
    }
    if (!lists) log.push({ at: sentAt, type: "read", request: ++timeline.requests, view: name, symbol });
    wire.faults.planRead(plan, { op: "read", symbol, account: wire.targets.id, copy: life.copy });
    const trip = { outMs: wire.readLatencyMs(), backMs: wire.readLatencyMs() };
    const deliver = (served: Served): void => {
      if (life.isPaused) {
        life.whenAwake(() => deliver(served));
        return;
      }
      const { answer, pages } = served;
      if (!this.survives("as a read was answered") || hasHungUp?.()) return;
      const at = timeline.now();
      for (let index = 0; index < (lists?.length ?? 1); index++) {
        const request = plan.request + index;
        if (answer.ok) log.push({ at, type: "read-reply", request, page: pages?.[index] });
        else log.push({ at, type: "read-reply", request, failure: answer.failure });
      }
      onAnswer(answer as Answer<Reads[Name][1]>);
    };
    carryRead(wire.targets, { name, query, symbol, plan }, trip, deliver);
  }

  subscribe(listener: (event: TradeEvent) => void): () => void {
    if (!this.open) return () => {};
    const { life } = this;
    const leave = this.wire.targets.stream.subscribe({
      listener: (event) => life.whenAwake(() => listener(event)),
      survives: () => life.isPaused || this.survives("as an event arrived"),
    });
    life.subscriptions.add(leave);
    return () => {
      life.subscriptions.delete(leave);
      leave();
    };
  }

  step(kind: keyof typeof STEP_NAMES): void {
    if (!this.open) return;
    this.survives(
      STEP_NAMES[kind],
      kind === "before-sync" ? this.wire.faults.crashes.beforeSync(this.life.copy) : undefined,
    );
  }

  close(): void {
    this.life.close();
  }

  /** Passes one step of the run. False if the bot is dead, or dies here. */
  private survives(moment: string, aimed?: Crash, request?: number): boolean {
    if (!this.open) return false;
    const { copy, onCrash } = this.life;
    const atStep = this.wire.faults.crashes.step(copy);
    const crash = aimed ?? atStep;
    const { timeline, twin } = this.wire.targets;
    if (!crash || !onCrash || timeline.healed) return true;
    if (twin) {
      // One that was aimed at a request under way has held up that request's answer already.
      if (request === undefined || !aimed) twin.spare();
      return true;
    }
    crash.by.fire(`killed ${moment}`, request);
    this.life.crash(crash.downtimeMs);
    return false;
  }
}
