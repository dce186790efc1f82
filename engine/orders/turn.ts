/** What an intent must get past before each attempt: the back-off, the guards and the throttle. */
import type { EngineContext } from "../context.ts";
import type { Intent } from "../intents/intent.ts";
import type { Ending, Generation } from "../intents/record.ts";
import { fingerprintOf } from "../intents/request.ts";
import { attemptsOf } from "../intents/result.ts";
import { unitsFilledBy } from "../intents/transition.ts";
import { retryDelayMs } from "../policy/retry/backoff.ts";
import { classifyAnswer, describeFailure } from "../policy/retry/classify.ts";
import type { ThrottleOutcome } from "../policy/throttle/contract.ts";
import { type Answer, retcodeName } from "../ports/index.ts";
import { decide } from "./report.ts";

/** However its top-ups and retries add up, an intent sends no more than this, or than `retry.attempts`. */
const MAX_SENDS = 16;

export const WITHDRAWN: Ending = { kind: "cancelled", reason: "it was withdrawn" };
const EXPIRED: Ending = { kind: "expired", reason: "its time to live ran out" };
const CIRCUIT_OPEN: Ending = { kind: "circuit-open", reason: "the circuit breaker is open" };

const HELD_BACK: Readonly<Record<ThrottleOutcome, Ending | undefined>> = {
  granted: undefined,
  "dry-run": { kind: "dry-run", reason: "this is a dry run" },
  "queue-full": { kind: "queue-full", reason: "the queue is full" },
  similar: { kind: "guarded", reason: "an order just like it is already queued" },
  expired: EXPIRED,
  cancelled: WITHDRAWN,
  vetoed: { kind: "guarded", reason: "it was vetoed on release" },
};

export function guarded(reason: string): Ending {
  return { kind: "guarded", reason };
}

export function lastCodeOf({ attempts }: Generation): number | undefined {
  return attempts.at(-1)?.code;
}

/** Ends an intent on its last answer. */
export function endOn(kind: "refused" | "exhausted", generation: Generation): Ending {
  const code = lastCodeOf(generation);
  const said = code === undefined ? "no answer" : `${code} ${retcodeName(code) ?? ""}`.trim();
  return { kind, code, reason: kind === "refused" ? `refused with ${said}` : `out of attempts after ${said}` };
}

/** Attempts at the order or change in hand. A fill, or a move to another subject, starts the count again. */
function triesOf({ record }: Intent): number {
  const last = record.generations.at(-1);
  let tries = 0;
  for (const generation of record.generations) {
    const counts = last && subjectOf(generation) === subjectOf(last) && unitsFilledBy(generation) === 0;
    tries = counts ? tries + generation.attempts.length : 0;
  }
  return tries;
}

/** The ticket of the order or position that a generation acts on, signed to tell the two apart; 0 for an open. */
export function subjectOf({ request }: Generation): number {
  return "order" in request ? request.order : "position" in request ? -request.position : 0;
}

export function triesLeft({ settings }: EngineContext, intent: Intent): number {
  const { attempts } = settings.retry;
  return Math.min(attempts - triesOf(intent), Math.max(attempts, MAX_SENDS) - attemptsOf(intent.record));
}

export function owesBackOff(intent: Intent): boolean {
  return intent.backedOffAt < attemptsOf(intent.record);
}

/** Waits between attempts. News cuts the wait short, so the caller must look at the intent again. */
export async function backOff(context: EngineContext, intent: Intent, reason: string): Promise<void> {
  const { clock, settings, options } = context;
  const delayMs = retryDelayMs(triesOf(intent), settings.retry, options.random) ?? 0;
  decide(context, intent, "retry", { reason, delayMs: Math.max(delayMs, context.throttle.pausedMs) });
  intent.backedOffAt = attemptsOf(intent.record);
  // A refusal that only memory holds would come back from a crash as an unknown.
  context.register.store(intent);
  const untilMs = clock.monotonicMs() + delayMs;
  await context.sync(intent);
  while (clock.monotonicMs() < untilMs && !intent.unsettled && !intent.record.withdrawn) {
    await intent.wait(clock, untilMs - clock.monotonicMs());
  }
}

/** Why no new order may go out for an entry now, if none may. */
export function entryBar(context: EngineContext, intent: Intent): Ending | undefined {
  if (intent.record.withdrawn) return WITHDRAWN;
  const hold = context.holds.reasonAgainst(intent);
  if (hold) return guarded(hold);
  if (intent.record.generations.length > 0 || intent.permit?.probe) return undefined;
  // Asked again on release from the queue, since the breaker may have opened during the wait.
  intent.permit = context.breaker.admit();
  return intent.permit ? undefined : CIRCUIT_OPEN;
}

export interface Turn {
  /** A replay finds out what happened, so it outlives the intent's time to live. */
  readonly replay?: boolean;
  readonly onRelease?: () => boolean;
}

/** What is left of its time to live. Below 0, no new order may go. */
export function lifeLeftMs({ clock, settings }: EngineContext, { record, isEntry, submittedAtMs }: Intent): number {
  const lifeMs = record.request.ttlMs ?? (isEntry ? settings.throttle.ttlMs : undefined);
  return lifeMs === undefined ? Infinity : submittedAtMs + lifeMs - clock.monotonicMs();
}

function barOf(context: EngineContext, intent: Intent, { replay }: Turn): Ending | undefined {
  if (replay) return undefined;
  if (lifeLeftMs(context, intent) < 0) return EXPIRED;
  return intent.record.request.action === "open" && intent.record.withdrawn ? WITHDRAWN : undefined;
}

/** Waits until the broker has been read. An ending means that the intent expired or was withdrawn first. */
export async function awaitRecovery(
  context: EngineContext,
  intent: Intent,
  turn: Turn = {},
): Promise<Ending | undefined> {
  for (;;) {
    // "Expired, and nothing filled" would be untrue of an id whose order the journal has lost.
    const mustWait = turn.replay || (context.recovering && context.orphans.mayBeMore);
    const bar = mustWait ? undefined : barOf(context, intent, turn);
    if (bar || !context.recovering) return bar;
    await intent.wait(context.clock, mustWait ? Infinity : lifeLeftMs(context, intent) + 1);
  }
}

/** Waits for a token. An ending means that the intent was held back instead. */
export async function takeTurn(context: EngineContext, intent: Intent, turn: Turn = {}): Promise<Ending | undefined> {
  const { settings, throttle } = context;
  const { request, symbol, generations } = intent.record;
  const heldBack = context.recovering ? await awaitRecovery(context, intent, turn) : barOf(context, intent, turn);
  if (heldBack) return heldBack;
  const ttlMs = turn.replay ? Infinity : lifeLeftMs(context, intent);
  const isNew = request.action === "open" && generations.length === 0;
  const likeness = isNew && settings.throttle.refuseSimilar ? fingerprintOf("", request) : undefined;
  const { id, priority } = request;
  const { onRelease } = turn;
  const outcome = throttle.acquire({ id, symbol, priority, ttlMs, likeness, essential: !isNew, onRelease });
  if (typeof outcome === "string") return HELD_BACK[outcome];
  decide(context, intent, "queue", { reason: `waiting for a token, with ${throttle.depth} in the queue` });
  context.register.store(intent);
  void context.sync(intent);
  return HELD_BACK[await outcome];
}

/** Repeats a read that an order cannot go without, for as long as an unknown outcome would be given. */
export async function insist<Value extends object>(
  context: EngineContext,
  intent: Intent,
  what: string,
  read: () => Promise<Answer<Value>>,
): Promise<{ readonly value: Value } | Ending> {
  const { clock, settings } = context;
  const untilMs = clock.monotonicMs() + settings.reconcile.escalateAfterMs;
  for (let tries = 1; ; tries++) {
    const answer = await read();
    if (answer.ok) return answer;
    const reason = `could not read ${what}: ${describeFailure(answer.failure)}`;
    if (classifyAnswer(answer) === "final") return guarded(reason);
    if (intent.record.withdrawn) return WITHDRAWN;
    if (tries >= settings.retry.attempts && clock.monotonicMs() >= untilMs) return { kind: "exhausted", reason };
    const delayMs = Math.max(1, retryDelayMs(tries, { ...settings.retry, attempts: Infinity }) ?? 0);
    decide(context, intent, "retry", { reason, delayMs });
    await intent.wait(clock, delayMs);
  }
}
