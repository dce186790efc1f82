/** The bundled order engine as a bot: signals become intents, results become claims, and events become notes. */

import { OrderEngine } from "../../engine/engine.ts";
import type { EngineEvent } from "../../engine/events.ts";
import { DERIVED_SUFFIXES, REAPPLY_SUFFIX, reapplyId } from "../../engine/intents/marks.ts";
import type { IntentRequest } from "../../engine/intents/request.ts";
import type { IntentResult } from "../../engine/intents/result.ts";
import { UNTRADED_ACCOUNT } from "../../engine/options.ts";
import type { Venue } from "../../engine/ports/index.ts";
import type { Note } from "../../simulator/history.ts";
import type { Claim, Signal } from "../../simulator/signal.ts";
import { type Bot, type BotContext, CAPABILITIES } from "../run/bot.ts";

export const supports = CAPABILITIES;

export default function engineBot(context: BotContext): Promise<Bot> {
  return startEngineBot(context, context.venue);
}

/** The engine's own follow-up intents, which answer to no signal. */
const DERIVED_ID = new RegExp(`(?:#\\d+)?(?:${DERIVED_SUFFIXES.join("|")})+$`);

export async function startEngineBot(context: BotContext, venue: Venue): Promise<Bot> {
  const { clock, journal, random, promises } = context;
  // As `SqliteJournal.open` with `waitMs` does: a second copy waits until the first has ended.
  await context.lock();
  const alerted = new Set<string>();
  /** A modify that is applied again has no signal of its own, so its escalation is that of the first while it stands. */
  const claimFor = (signal: string, result: IntentResult): Claim => {
    for (let count = 1; ; count++) {
      const reapply = engine.intent(reapplyId(signal, count));
      if (!reapply || reapply.escalation) return claimOf(reapply ?? result);
    }
  };
  const passOn = (signal: string, result: IntentResult): void => {
    if (result.escalation) alerted.add(result.id);
    else if (!alerted.delete(result.id)) return;
    context.claim(signal, result.escalation ? claimOf(result) : claimFor(signal, engine.intent(signal) ?? result));
  };
  const onEvent = (event: EngineEvent): void => {
    const signal = event.intent?.replace(DERIVED_ID, "");
    if (event.type === "result" && signal === event.intent) {
      if (!event.first) context.claim(event.result.id, claimFor(event.result.id, event.result));
      // A claim says as much, and a note besides would double the length of every timeline.
      if (event.result.attempts > 0) return;
    }
    if (event.type === "result" && signal && event.result.id.endsWith(REAPPLY_SUFFIX)) passOn(signal, event.result);
    context.note(noteOf(event, signal, engine));
  };
  // A run's journal is never lost, and the engine syncs it before each send.
  const options = { venue, clock, journal, random, promises, config: context.engine, onEvent };
  const engine = await OrderEngine.start({ ...options, [UNTRADED_ACCOUNT]: (await journal.load()).size === 0 });
  return {
    onSignal(signal) {
      return engine.submit(intentOf(signal)).then((result) => claimFor(signal.id, result));
    },
    async positions() {
      await engine.refreshFills();
      return engine.positions();
    },
    stop: () => engine.stop(),
  };
}

function intentOf(signal: Signal): IntentRequest {
  const { id, action, type, symbol, side, volume, target = "", price, sl, tp, filling, priority, ttlMs } = signal;
  const slippagePoints = signal.slippage;
  switch (action) {
    case "buy":
    case "sell":
      return {
        action: "open",
        id,
        symbol,
        side,
        type,
        volume,
        price,
        sl,
        tp,
        slippagePoints,
        filling,
        priority,
        ttlMs,
      };
    case "replace":
      return { action, id, target, type, volume, price, sl, tp, slippagePoints, filling, priority, ttlMs };
    case "close":
      return { action, id, target, volume, slippagePoints, filling, priority, ttlMs };
    case "modify":
      return { action, id, target, price, sl, tp, priority, ttlMs };
    case "cancel":
      return { action, id, target, priority, ttlMs };
  }
}

function claimOf({ outcome, filled, attempts, reason, escalation }: IntentResult): Claim {
  if (escalation) return { status: "unknown", reason: reason ? `${escalation}: ${reason}` : escalation };
  switch (outcome) {
    case "unknown":
    case "superseded":
      return { status: "unknown", reason };
    case "filled":
    case "working":
      return { status: outcome, filled };
    case "partial":
    case "done":
    case "cancelled":
      return { status: outcome, filled, reason };
    default:
      return { status: attempts > 0 ? "rejected" : "not-sent", reason };
  }
}

function noteOf(event: EngineEvent, signal: string | undefined, { breaker, throttle }: OrderEngine): Note {
  const gauges = {
    breaker:
      event.type === "breaker" ? event.status.state : breaker.state === "closed" ? ("closed" as const) : undefined,
    tokens: Math.round(throttle.tokens * 100) / 100,
    queueDepth: throttle.depth,
  };
  return { message: headline(event), signal, reason: event.reason, evidence: event.evidence, gauges, detail: event };
}

function headline(event: EngineEvent): string {
  switch (event.type) {
    case "attempt":
      return `attempt ${event.attempt}: ${event.verdict}`;
    case "decision":
      return event.delayMs === undefined ? event.decision : `${event.decision} in ${event.delayMs} ms`;
    case "result":
      return `${event.intent}: ${event.result.outcome}`;
    case "fill":
      return "fill booked";
    case "alert":
      return `alert: ${event.alert}`;
    case "breaker":
      return `breaker ${event.status.state}`;
  }
}
