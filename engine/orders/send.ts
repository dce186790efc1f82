/** One attempt: journal it, send it, and take in its answer whenever that comes. */

import { assert } from "../assert.ts";
import type { EngineContext } from "../context.ts";
import { reached } from "../coverage.ts";
import type { Intent, LiveGeneration } from "../intents/intent.ts";
import { digest, keyOf, tagOf } from "../intents/marks.ts";
import type { Attempt, Ending, Generation } from "../intents/record.ts";
import { attemptsOf } from "../intents/result.ts";
import { filledUnitsOf, isInFlight, learn, placesOrder, statusOf, unitsFilledBy } from "../intents/transition.ts";
import { classifyAnswer, codeOf, describeAnswer } from "../policy/retry/classify.ts";
import { type Answer, type TradeRequest, type TradeResult, toUnits } from "../ports/index.ts";
import { answerOf } from "../reconcile/reader.ts";
import { adoptOrphans } from "./adopt.ts";
import { guarded } from "./turn.ts";

const TIMED_OUT = { ok: false, failure: { kind: "timeout" } } as const;
const UNJOURNALLED = guarded("the journal cannot be written, so nothing was sent");

export type Draft = Pick<Generation, "request" | "controller" | "inherited" | "isBlind">;

/** The comment for the intent's next order. */
export function nextTag(intent: Intent): string {
  return tagOf(intent.id, intent.generations.length + 1);
}

/**
 * Sends a request under a new generation, unless `stillWanted` has turned false by the time it is journalled.
 * The caller must have established that one of the four rules allows it.
 */
export function sendNew(
  context: EngineContext,
  intent: Intent,
  draft: Draft,
  stillWanted: () => boolean,
): Promise<Ending | undefined> {
  const { clock, reader } = context;
  const { request, controller, inherited, isBlind } = draft;
  if (request.action === "open" || request.action === "close") {
    if (adoptOrphans(context, intent)) return Promise.resolve(undefined);
    assert(!intent.unsettled, "no volume is sent while an earlier order of the same intent is unsettled");
    const leftUnits = (intent.record.wantedUnits ?? 0) - filledUnitsOf(intent.record);
    assert(toUnits(request.volume ?? 0) <= leftUnits, "an order is for no more than its intent still wants");
  }
  const generation: Generation = {
    request: withoutBlanks(request),
    controller,
    inherited,
    isBlind,
    afterTicket: context.orphans.forgottenTicket,
    attempts: [],
    orders: [],
    wallMs: clock.wallMs(),
    brokerTimeMs: reader.brokerTimeMs(),
  };
  const nowMs = clock.monotonicMs();
  const ordinal = intent.record.generations.push(generation);
  const live: LiveGeneration = { intent, generation, ordinal, firstSentAtMs: nowMs, lastSentAtMs: nowMs };
  intent.generations.push(live);
  return send(context, live, stillWanted);
}

/** The body as the journal will give it back, so that a replay after a restart is the same in every way. */
function withoutBlanks(request: TradeRequest): TradeRequest {
  const body: Partial<Record<keyof TradeRequest, unknown>> = {};
  for (const name of Object.keys(request) as (keyof TradeRequest)[]) {
    if (request[name] !== undefined) body[name] = request[name];
  }
  return body as TradeRequest;
}

/** Sends a generation's body under its key. An ending means that it could not be journalled. */
export async function send(
  context: EngineContext,
  live: LiveGeneration,
  stillWanted: () => boolean,
): Promise<Ending | undefined> {
  const { clock, options, settings } = context;
  const { intent, generation } = live;
  const attempt: Attempt = { outcome: "sent" };
  generation.attempts.push(attempt);
  context.controllers.noteAttempt(live);
  context.register.store(intent);
  context.storeThrottle();
  const durable = await context.sync(intent);
  // From here to the send there is no wait, so nothing can overtake these checks.
  if (!durable || clock.stopped || context.throttle.pausedMs > 0 || intent.record.ending || !stillWanted()) {
    retract(context, live);
    if (clock.stopped || intent.record.ending) await new Promise(() => {});
    return durable ? undefined : UNJOURNALLED;
  }
  assert(!context.recovering, "nothing is sent until the broker has been read");
  context.matcher.track(live);
  live.lastSentAtMs = clock.monotonicMs();
  const { request } = intent.record;
  const number = attemptsOf(intent.record);
  const key = keyOf(intent.id, live.ordinal);
  const startMs = clock.wallMs();
  const actor = request.strategy ?? options.actor ?? "fillproof";
  const reason = `${request.action}, attempt ${number}${generation.attempts.length > 1 ? " (replay)" : ""}`;
  const conclude = (answer: Answer<TradeResult> | undefined): void => {
    if (!clock.stopped) absorb(context, live, { attempt, number, key, startMs }, answer);
  };
  // An answer that comes after the timeout is still the venue's word.
  answerOf(() => options.venue.trade(generation.request, { key, actor, reason }), conclude);
  const untilMs = live.lastSentAtMs + settings.requestTimeoutMs;
  while (isInFlight(generation)) {
    const leftMs = untilMs - clock.monotonicMs();
    if (leftMs <= 0) conclude(TIMED_OUT);
    else if (isOvertaken(live)) conclude(undefined);
    else await intent.wait(clock, leftMs);
  }
  return undefined;
}

/** An order that ended unfilled does not overtake its reply, which may yet say "requote, try again". */
function isOvertaken({ generation }: LiveGeneration): boolean {
  if (!placesOrder(generation)) return false;
  if (statusOf(generation) === "over") return unitsFilledBy(generation) > 0;
  return (
    generation.request.action === "open" &&
    generation.request.type !== "market" &&
    generation.orders.some(({ rested }) => rested)
  );
}

function retract(context: EngineContext, live: LiveGeneration): void {
  const { intent, generation } = live;
  reached("a journalled attempt is taken back");
  generation.attempts.pop();
  context.controllers.noteAttempt(live);
  if (generation.attempts.length === 0) {
    intent.generations.pop();
    intent.record.generations.pop();
  }
  if (context.clock.stopped) return;
  context.register.store(intent);
  void context.sync(intent);
}

interface Sending {
  readonly attempt: Attempt;
  readonly number: number;
  readonly key: string;
  readonly startMs: number;
}

/** With no answer, news of the order has come first. */
function absorb(
  context: EngineContext,
  live: LiveGeneration,
  sending: Sending,
  answer: Answer<TradeResult> | undefined,
): void {
  const { intent, generation } = live;
  const { attempt, number, key, startMs } = sending;
  const late = attempt.outcome !== "sent";
  const overtaken = generation.orders.length > 0;
  const result = answer?.ok ? answer.value : undefined;
  const verdict = answer ? classifyAnswer(answer, context.settings) : "unknown";
  if (answer) attempt.code = codeOf(answer);
  learn(generation, { type: "answer", attempt, verdict, result });
  if (result?.order && placesOrder(generation)) context.matcher.bind(live, result.order);
  if (result?.bid && result.ask && verdict === "retry") intent.requote = { bid: result.bid, ask: result.ask };
  if (answer && verdict !== "accepted" && !late) context.throttle.recordFailure();
  if (answer && !answer.ok && answer.failure.kind === "http" && answer.failure.retryAfterMs) {
    context.register.store(intent);
    context.pause(answer.failure.retryAfterMs);
  }
  // The attempt has had its event, and a reply that only confirms a known order is not worth another.
  if (context.options.onEvent && !(late && overtaken && verdict === "accepted")) {
    context.emit(
      intent,
      {
        type: "attempt",
        attempt: number,
        key,
        payloadHash: digest(JSON.stringify(generation.request)),
        startMs,
        finishMs: context.clock.wallMs(),
        transport: answer ? (answer.ok ? "reply" : answer.failure.kind) : "overtaken",
        verdict: answer ? verdict : "accepted",
        code: attempt.code,
        tickets: {
          order: result?.order ?? generation.orders[0]?.ticket,
          deal: result?.deal,
          position: result?.position,
        },
      },
      answer ? `${describeAnswer(answer)}${late ? ", late" : ""}` : "news of the order came before its reply",
    );
  }
  context.heard(live);
}
