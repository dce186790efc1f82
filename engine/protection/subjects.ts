import type { EngineContext } from "../context.ts";
import type { Intent } from "../intents/intent.ts";
import type { ModifyIntent } from "../intents/request.ts";
import { isAccepted, isDenied, statusOf } from "../intents/transition.ts";
import { wasAccepted } from "../orders/amend.ts";
import { findHoldings, type Holding, mayHoldUnseen, workingGeneration } from "../orders/target.ts";
import { termsAt, termsBefore } from "../orders/terms.ts";
import { subjectOf } from "../orders/turn.ts";
import { onGrid } from "../policy/guards/symbol-rules.ts";
import { RETCODE, type TradeRequest } from "../ports/index.ts";
import { isShared } from "./shared-stops.ts";

/** An order or a position that a modify is to change. */
export interface Subject {
  /** As `subjectOf` gives it for a generation. */
  readonly key: number;
  /** Undefined while its ticket is not known. */
  readonly request: TradeRequest | undefined;
  /** Whether the broker shows the wanted values; undefined if what it shows does not tell. */
  readonly matches: boolean | undefined;
  readonly setsStop: boolean;
  /** It is to get a stop-loss, and has none now. */
  readonly naked: boolean;
  /** An attempt that went through may have taken its stop-loss off. */
  readonly wiped?: boolean;
}

export interface Levels {
  readonly price?: number;
  readonly sl?: number;
  readonly tp?: number;
}

const LEVELS = ["price", "sl", "tp"] as const;

/** Whether they apply to positions too. */
export function hasStops({ sl, tp }: Levels): boolean {
  return sl !== undefined || tp !== undefined;
}

/** Reads what a modify applies to now. An order can become a position between one attempt and the next. */
export async function findSubjects(context: EngineContext, intent: Intent, request: ModifyIntent): Promise<Subject[]> {
  const digits = intent.chain.entries.find(({ record }) => record.digits !== undefined)?.record.digits;
  const wanted = onGrid(withTakenOver(intent, request), digits);
  const subjects: Subject[] = [];
  const terms = onGrid(termsAt(intent), digits);
  const before = workingGeneration(intent);
  const look =
    before && intent.generations.length > 0 ? await context.reconciler.look({ generations: [before] }) : undefined;
  const holdings = hasStops(wanted) ? await findHoldings(context, intent) : [];
  const setsStop = Boolean(wanted.sl);
  // An order that filled during the reads is still listed, so that its position is not passed over.
  const live = before && (statusOf(before.generation) === "working" || !look) ? before : undefined;
  const order = live?.generation.orders.find(({ end }) => !end) ?? live?.generation.orders[0];
  if (live?.generation.request.action === "open" && live.generation.request.type !== "market" && order) {
    const { price = 0, sl, tp, expiryTimeMs } = terms;
    const request = order.end
      ? undefined
      : ({ action: "modify-order", order: order.ticket, price, sl, tp, expiryTimeMs } as const);
    const shown = look?.active.get(order.ticket);
    const matches = shows(context.matcher.working.get(order.ticket), wanted) || (shown && shows(shown, wanted));
    subjects.push({
      key: order.ticket,
      request,
      matches,
      setsStop,
      naked: setsStop && !(context.matcher.working.get(order.ticket) ?? live.generation.request).sl,
    });
  }
  for (const holding of holdings) {
    const subject = await positionSubject(context, intent, holding, { wanted, terms });
    // Positions go first: they are at risk now.
    if (subject) subjects.unshift(subject);
  }
  return subjects.map((subject) =>
    mayBeOld(intent, subject, wanted, digits) ? { ...subject, matches: undefined } : subject,
  );
}

async function positionSubject(
  context: EngineContext,
  intent: Intent,
  { ticket, positionId, shown }: Holding,
  { wanted, terms }: { readonly wanted: Levels; readonly terms: Levels },
): Promise<Subject | undefined> {
  const key = -(ticket ?? positionId);
  const setsStop = Boolean(wanted.sl);
  const generations = intent.record.generations.filter((generation) => subjectOf(generation) === key);
  if (
    generations.some(
      (generation) => statusOf(generation) === "void" && generation.attempts.at(-1)?.code === RETCODE.POSITION_CLOSED,
    )
  ) {
    const reopened = { key, request: undefined, matches: false, setsStop, naked: setsStop };
    return mayHoldUnseen(context, intent, positionId) ? reopened : undefined;
  }
  // MT5 removes a stop that a modify leaves out. A lagging list must not bring back an older one.
  const { side } = intent.record;
  const { modified } = termsBefore(intent);
  const knownSl = (context.stops.toKeep(-key, side) ?? context.stops.toKeep(positionId, side) ?? terms).sl;
  const sl = wanted.sl ?? (modified.sl ? knownSl : shown?.sl || knownSl);
  const tp = wanted.tp ?? (modified.tp ? terms.tp : (shown?.tp ?? terms.tp));
  const request = ticket === undefined ? undefined : ({ action: "modify-position", position: ticket, sl, tp } as const);
  // Another intent's stop may have reached the position just ahead of an attempt that carried none.
  const sent = generations.filter((generation) => !isDenied(generation));
  const since = sent.slice(sent.findLastIndex(({ request }) => !("sl" in request && request.sl)) + 1);
  if (sl && since.length < sent.length && !since.some(isAccepted)) {
    const matches = since.length > 0 && shows(shown, { sl, tp: wanted.tp });
    return { key, request, matches, setsStop: true, naked: true, wiped: true };
  }
  // A lagging list goes on showing a stop that has been taken off.
  const removed = setsStop && Boolean(shown?.sl) && (await mayBeRemoved(context, intent, -key));
  const matches = shown && shows(shown, { sl: wanted.sl, tp: wanted.tp }) && (!removed || undefined);
  return { key, request, matches, setsStop, naked: removed || (setsStop && !shown?.sl) };
}

async function mayBeRemoved(context: EngineContext, { record }: Intent, position: number): Promise<boolean> {
  const { stops } = context;
  return (
    stops.get(position, record.side) === 0 || (stops.hasBareFillSince(position, record) && (await isShared(context)))
  );
}

/** A stop is moved, and then moved back by a request that is lost. A lagging list shows the wanted value all the same. */
function mayBeOld(
  { chain, place, generations }: Intent,
  subject: Subject,
  wanted: Levels,
  digits: number | undefined,
): boolean {
  const sent = generations.filter(({ generation }) => subjectOf(generation) === subject.key);
  if (!subject.matches || sent.length === 0 || wasAccepted(sent)) return false;
  const earlier = chain.members.slice(0, place).map(({ record }) => onGrid(record.request as Levels, digits));
  return LEVELS.every((name) => !wanted[name] || earlier.some((levels) => levels[name] === wanted[name]));
}

/** A modify's own values, over those of earlier ones that it stopped before they were known to have taken. */
export function withTakenOver({ chain, place }: Intent, request: ModifyIntent): Levels {
  let { price, sl, tp } = request;
  for (let at = place - 1; at > 0; at--) {
    const record = chain.members[at]?.record;
    if (record?.request.action !== "modify") continue;
    if (!record.withdrawn) break;
    price ??= record.request.price;
    sl ??= record.request.sl;
    tp ??= record.request.tp;
  }
  return { price, sl, tp };
}

function shows(shown: Levels | undefined, wanted: Levels): boolean {
  const same = (name: keyof Levels): boolean =>
    wanted[name] === undefined || Math.abs((shown?.[name] ?? 0) - wanted[name]) < 1e-9;
  return shown !== undefined && LEVELS.every(same);
}
