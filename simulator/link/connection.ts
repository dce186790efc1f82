import type { Answer, HistoryQuery, TradeEvent, TradeRequest, TradeResult } from "../../engine/ports/index.ts";
import type { Connection, Reads, TradeCall } from "../contract.ts";
import type { Crash } from "../faults/crash-points.ts";
import type { Operation } from "../faults/fault.ts";
import type { ReadPlan, TradePlan } from "../faults/plan.ts";
import type { FaultSchedule } from "../faults/schedule.ts";
import type { View } from "../world.ts";
import type { FaultTargets } from "./fault-targets.ts";
import { carryRead } from "./read-trip.ts";
import type { TradeDesk } from "./trade-desk.ts";
import { carryTrade } from "./trade-trip.ts";

/** What the connections of a run share. */
export interface Wire {
  readonly targets: FaultTargets;
  readonly faults: FaultSchedule;
  readonly desk: TradeDesk;
  readonly tradeLatencyMs: () => number;
  readonly readLatencyMs: () => number;
  requests: number;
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

/** The bot's end of the link, for one life. */
export class BotConnection implements Connection {
  private isClosed = false;
  private readonly subscriptions = new Set<() => void>();

  constructor(
    private readonly wire: Wire,
    private readonly onCrash: ((downtimeMs: number) => void) | undefined,
  ) {}

  get open(): boolean {
    return !this.isClosed && !this.wire.targets.timeline.ended;
  }

  trade(call: TradeCall, onAnswer: (answer: Answer<TradeResult>) => void, hasHungUp?: () => boolean): void {
    if (!this.open) return;
    const { wire } = this;
    const { targets, faults, desk } = wire;
    const { timeline } = targets;
    // Copies, so that a bot which reuses its request object changes neither the history nor a request under way.
    const body = { ...call.body };
    const options = call.options && { ...call.options };
    const { origin, calledFrom, client } = call;
    if (!Object.hasOwn(OPERATION_OF, body?.action)) {
      const actions = Object.keys(OPERATION_OF).join(", ");
      throw new TypeError(`A trade's action is ${JSON.stringify(body?.action)}. Use one of: ${actions}.`);
    }
    const op = OPERATION_OF[body.action];
    const symbol = targets.broker.symbolOf(body);
    const target = { op, symbol, signal: faults.signalOf(body, options, origin), calledFrom };
    if (!this.survives("before sending", faults.crashes.beforeSend(target))) return;

    const request = ++wire.requests;
    const sentAt = timeline.now();
    timeline.history.push({ at: sentAt, type: "request", request, op, body, options, symbol, origin, calledFrom });
    const outMs = wire.tradeLatencyMs();
    const plan: TradePlan = { request, targets, body, options, symbol, sentAt, backMs: wire.tradeLatencyMs() };
    faults.planTrade(plan, target);
    const crash = faults.crashes.onceSent(target);
    if (crash) targets.twin?.spare();
    targets.twin?.rewrite(plan);
    let isAnswered = false;
    const deliver = (given: Answer<TradeResult>): void => {
      if (isAnswered) return;
      isAnswered = true;
      // The bot never got to act on this answer, so the history must not say that it knew.
      if (!this.survives("as the reply arrived", crash?.point === "after-reply" ? crash : undefined, request)) return;
      if (hasHungUp?.()) return;
      const answer = client ? client.tell(given) : given;
      timeline.history.push({ at: timeline.now(), type: "reply", request, answer });
      onAnswer(answer);
    };
    carryTrade(plan, { desk, faults, outMs }, deliver);
    if (client) timeline.after(client.patienceMs + twinWaitMs(plan), () => deliver(TIMED_OUT));
    this.survives("after sending", crash?.point === "after-send" ? crash : undefined, request);
  }

  read<Name extends keyof Reads>(
    name: Name,
    given: Reads[Name][0],
    onAnswer: (answer: Answer<Reads[Name][1]>) => void,
    hasHungUp?: () => boolean,
  ): void {
    if (!this.open) return;
    const { wire } = this;
    const { timeline } = wire.targets;
    const query: Reads[keyof Reads][0] = given && { ...given };
    const symbol = query && "symbol" in query ? query.symbol : undefined;
    const sentAt = timeline.now();
    const plan: ReadPlan = { request: wire.requests + 1, lists: {} };
    const lists = LISTS_OF[name];
    for (const view of lists ?? []) {
      plan.lists[view] = {};
      timeline.history.push({ at: sentAt, type: "read", request: ++wire.requests, view, query: query as HistoryQuery });
    }
    if (!lists) timeline.history.push({ at: sentAt, type: "read", request: ++wire.requests, view: name, symbol });
    wire.faults.planRead(plan, { op: "read", symbol });
    const trip = { outMs: wire.readLatencyMs(), backMs: wire.readLatencyMs() };
    carryRead(wire.targets, { name, query, symbol, plan }, trip, ({ answer, pages }) => {
      if (!this.survives("as a read was answered") || hasHungUp?.()) return;
      const at = timeline.now();
      for (let index = 0; index < (lists?.length ?? 1); index++) {
        const request = plan.request + index;
        if (answer.ok) timeline.history.push({ at, type: "read-reply", request, page: pages?.[index] });
        else timeline.history.push({ at, type: "read-reply", request, failure: answer.failure });
      }
      onAnswer(answer as Answer<Reads[Name][1]>);
    });
  }

  subscribe(listener: (event: TradeEvent) => void): () => void {
    if (!this.open) return () => {};
    const leave = this.wire.targets.stream.subscribe({
      listener,
      survives: () => this.survives("as an event arrived"),
    });
    this.subscriptions.add(leave);
    return () => {
      this.subscriptions.delete(leave);
      leave();
    };
  }

  step(kind: keyof typeof STEP_NAMES): void {
    if (!this.open) return;
    this.survives(STEP_NAMES[kind], kind === "before-sync" ? this.wire.faults.crashes.beforeSync() : undefined);
  }

  close(): void {
    this.isClosed = true;
    for (const leave of this.subscriptions) leave();
    this.subscriptions.clear();
  }

  /** Passes one step of the run. False if the bot is dead, or dies here. */
  private survives(moment: string, aimed?: Crash, request?: number): boolean {
    if (!this.open) return false;
    const atStep = this.wire.faults.crashes.step();
    const crash = aimed ?? atStep;
    const { timeline, twin } = this.wire.targets;
    if (!crash || !this.onCrash || timeline.healed) return true;
    if (twin) {
      // One that was aimed at a request under way has held up that request's answer already.
      if (request === undefined || !aimed) twin.spare();
      return true;
    }
    crash.by.fire(`killed ${moment}`, request);
    timeline.history.push({ at: timeline.now(), type: "crash", downtimeMs: crash.downtimeMs });
    this.close();
    this.onCrash(crash.downtimeMs);
    return false;
  }
}
