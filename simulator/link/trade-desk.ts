import { type Answer, RETCODE, type TradeResult } from "../../engine/ports/index.ts";
import { certaintyOfCode, isWorking } from "../certainty.ts";
import { seconds } from "../faults/decisions.ts";
import type { TradePlan } from "../faults/plan.ts";
import { type Dealt, deal, resultOf } from "./dealing.ts";
import type { FaultTargets } from "./fault-targets.ts";
import { DUPLICATE_ORDER, type KeyEntry, KeyStore, keyOf } from "./keys.ts";
import { NOT_CONNECTED, type Outage } from "./outages.ts";
import { RateLimiter } from "./rate-limiter.ts";

/** Undefined is silence. */
export type Respond = (answer: Answer<TradeResult> | undefined, newsDueAt?: number) => void;

/** Never reaches the bot: the link's fault puts its own failure in place of whatever the venue answers. */
const STILL_WAITING = { ok: false, failure: { kind: "timeout" } } as const;

function outageAnswer({ as }: Outage): Answer<TradeResult> | undefined {
  if (as === "silence") return undefined;
  if (as === "no-connection-code") return { ok: true, value: resultOf(RETCODE.CONNECTION) };
  return { ok: false, failure: as === "refused" ? { kind: "refused" } : NOT_CONNECTED };
}

/** The venue's side of a trade, in order: the terminal's link, the rate limit, the key, then the broker. */
export class TradeDesk {
  private readonly limiter: RateLimiter | undefined;
  private readonly keys: KeyStore | undefined;
  /** On an `open-orders` venue, the latest order under each id. */
  private readonly orderById: Map<string, number> | undefined;

  constructor(private readonly targets: FaultTargets) {
    const { rateLimit, idempotency, keyTtlMs } = targets.venue;
    this.limiter = rateLimit && new RateLimiter(rateLimit);
    if (idempotency === "keyed") this.keys = new KeyStore(keyTtlMs);
    if (idempotency === "open-orders") this.orderById = new Map();
  }

  /** `respond` is called exactly once. */
  take(plan: TradePlan, respond: Respond): void {
    if (this.meetsOutage(plan, respond)) return;
    const { timeline } = this.targets;
    const admission = this.limiter?.admit(plan, timeline.now());
    if (admission?.kind === "ignore") respond(undefined);
    else if (admission?.kind === "refuse") {
      respond({ ok: false, failure: { kind: "http", status: 429, retryAfterMs: admission.retryAfterMs } });
    } else if (admission && admission.waitMs > 0) {
      timeline.after(admission.waitMs, () => this.meetsOutage(plan, respond) || this.checkKey(plan, respond));
    } else this.checkKey(plan, respond);
  }

  private meetsOutage(plan: TradePlan, respond: Respond): boolean {
    const outage = this.targets.outages.current();
    if (!outage) return false;
    outage.by.fire(outage.detail, plan.request);
    respond(outageAnswer(outage));
    return true;
  }

  private checkKey(plan: TradePlan, respond: Respond): void {
    const key = keyOf(plan.body, plan.options);
    if (!this.keys || key === undefined) {
      this.forward(plan, undefined, respond);
      return;
    }
    const now = this.targets.timeline.now();
    const repeat = this.keys.repeat(key, plan, now);
    if (repeat) respond(repeat);
    else this.forward(plan, this.keys.open(key, plan, now), respond);
  }

  private forward(plan: TradePlan, entry: KeyEntry | undefined, respond: Respond): void {
    const { late, answer, request } = plan;
    if (!late || late.ms === 0) {
      this.settle(plan, entry, respond, undefined);
      return;
    }
    const { timeline, outages } = this.targets;
    late.by.fire(`held for ${seconds(late.ms)} before the broker`, request);
    // A failure does not wait for the broker: the bot hears "timeout", looks, finds nothing, and then it executes.
    const failsFirst = answer?.executes === true;
    if (failsFirst && answer.from === "broker") {
      answer.by.fire(answer.detail, request);
      respond({ ok: true, value: resultOf(answer.retcode) });
    } else if (failsFirst) respond(STILL_WAITING);
    const { lastRestart } = outages;
    timeline.after(late.ms, () => {
      const restart = outages.lastRestart === lastRestart ? undefined : outages.lastRestart;
      const cutOffBy = (restart ?? outages.current())?.by;
      if (!failsFirst || restart) cutOffBy?.fire("the order was under way, and its outcome is lost", request);
      this.settle(plan, entry, failsFirst ? undefined : respond, cutOffBy && (restart ? "restart" : "disconnect"));
    });
  }

  private settle(
    plan: TradePlan,
    entry: KeyEntry | undefined,
    respond: Respond | undefined,
    cutOff: "restart" | "disconnect" | undefined,
  ): void {
    const id = this.orderById && createsOrder(plan) ? keyOf(plan.body, plan.options) : undefined;
    if (id !== undefined && this.isOpenOrder(id)) {
      respond?.(DUPLICATE_ORDER);
      return;
    }
    const dealt = deal(plan);
    const { truth, script } = dealt;
    if (id !== undefined && truth?.order) this.orderById?.set(id, truth.order);
    const said = cutOff ? resultOf(RETCODE.CONNECTION) : this.tell(dealt, entry);
    if (entry) {
      // A stored unknown is checked against the terminal on each repeat; a restarted terminal no longer knows.
      const isForgotten = cutOff === "restart" || script?.terminal === "forgets";
      entry.result = certaintyOfCode(said.retcode) === "unknown" && truth && !isForgotten ? truth : said;
    }
    respond?.({ ok: true, value: said }, dealt.newsDueAt);
  }

  private tell({ said, truth, script }: Dealt, entry: KeyEntry | undefined): TradeResult {
    return entry && truth && script?.terminal === "knows" ? truth : said;
  }

  private isOpenOrder(id: string): boolean {
    const ticket = this.orderById?.get(id);
    return ticket !== undefined && isWorking(this.targets.broker.order(ticket));
  }
}

function createsOrder({ body }: TradePlan): boolean {
  return body.action === "open" || body.action.startsWith("close");
}
