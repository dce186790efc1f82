/** A trial fails if the bot ends up worse off than in every twin: told the truth, however late, it would not have. */
import type { Conduct, Direction, Exposure, Holding, Rise } from "./conduct.ts";

export interface Twins {
  readonly runs: readonly Conduct[];
  /** One whose requests take no time. Nothing in it happens when it does in the others, so it speaks only for amounts. */
  readonly hurried?: Conduct;
  /** The distance between their delays. One that lay between two of them could be this much ahead of both. */
  readonly stepMs: number;
  /** The length of the pause that the bot is in at that time, when nothing goes wrong. */
  readonly pauseMsAt: (at: number) => number;
}

/** The bot did something a second time. `first` and `repeat` are the two requests. */
export interface Repetition extends Direction {
  readonly kind: "stacked" | "closed-again";
  readonly at: number;
  readonly first: number;
  readonly repeat: number;
  /** Held or closed, in the trial and in the twin that has the most. */
  readonly units: number;
  readonly twinUnits: number;
  /** It was still ahead at this time, though it had traded no more than a twin. */
  readonly aheadUntil?: number;
}

/** The bot left something undone that every twin had done by `twinsAt`. */
export interface Omission {
  readonly kind: "still-held" | "no-stop";
  readonly at: number;
  readonly holding: Holding;
  readonly twinsAt: number;
}

export type Harm = Repetition | Omission;

/** Of those requests, the latest one and the earlier one that it may repeat, if anything went wrong after that left. */
function pairOf(
  trial: Conduct,
  requests: readonly number[],
  at: number,
): Pick<Repetition, "first" | "repeat"> | undefined {
  const repeat = requests.at(-1);
  const troubles = trial.troubles.filter((trouble) => trouble.at <= at);
  const lastTroubleAt = troubles.at(-1)?.at ?? -Infinity;
  const faulted = requests.slice(0, -1).filter((request) => (trial.requests.get(request)?.at ?? 0) <= lastTroubleAt);
  const first =
    faulted.findLast((request) => troubles.some((trouble) => trouble.request === request)) ?? faulted.at(-1);
  return first === undefined || repeat === undefined ? undefined : { first, repeat };
}

interface Span {
  readonly fromAt: number;
  readonly toAt: number;
}

function mostHeld(run: Conduct, exposure: Exposure, { fromAt, toAt }: Span): number {
  let most = 0;
  for (const { at, heldUnits } of run.exposure(exposure).rises) {
    if (at <= toAt) most = at < fromAt ? heldUnits : Math.max(most, heldUnits);
  }
  return most;
}

/**
 * A twin that has taken on as much has only closed something sooner, and one that has held as much has only traded
 * once less. Neither is a duplicate, so the trial must exceed the twin in both.
 */
function exceeds(rise: Rise, twin: Conduct, exposure: Exposure, span: Span): boolean {
  const { rises } = twin.exposure(exposure);
  const hasTakenAsMuch = rises.some(({ at, takenUnits }) => at <= span.toAt && takenUnits >= rise.takenUnits);
  return !hasTakenAsMuch && mostHeld(twin, exposure, span) < rise.heldUnits;
}

/**
 * No delay makes a bot act sooner, but a restart does: it cuts a pause short. An order that only comes that much sooner
 * is no duplicate, unless the bot then stays ahead and so comes to hold more than it ever would have.
 */
function isOnlySooner(rise: Rise, trial: Conduct, { runs, pauseMsAt }: Twins, exposure: Exposure, span: Span): boolean {
  const restarts = trial.restartsAt.filter((at) => at >= span.fromAt && at <= rise.at);
  const soonerMs = restarts.reduce((sum, at) => sum + pauseMsAt(at), 0);
  if (soonerMs === 0) return false;
  const trialMost = mostHeld(trial, exposure, { ...span, toAt: Infinity });
  return runs.some(
    (twin) =>
      !exceeds(rise, twin, exposure, { ...span, toAt: span.toAt + soonerMs }) &&
      (!trial.isOver || trialMost <= mostHeld(twin, exposure, { ...span, toAt: trial.endAt - soonerMs })),
  );
}

/**
 * A bot cancels an order, gives up waiting for the answer, and places the next; the cancel then lands. It did nothing
 * twice, so the old order does not count. It does if the cancel never lands.
 */
function lessCancelled(rise: Rise, { cancels }: Exposure): Rise {
  const leavingUnits = cancels
    .filter(({ sentAt, doneAt }) => sentAt <= rise.at && rise.at < doneAt)
    .reduce((sum, { units }) => sum + units, 0);
  return { ...rise, heldUnits: rise.heldUnits - leavingUnits, takenUnits: rise.takenUnits - leavingUnits };
}

function withHurried(twins: Twins): Twins {
  return twins.hurried ? { ...twins, runs: [...twins.runs, twins.hurried] } : twins;
}

function* stackings(trial: Conduct, twins: Twins, sinceAt: number): Generator<Repetition> {
  for (const exposure of trial.exposures.values()) {
    for (const measured of exposure.rises) {
      const pair = measured.at >= sinceAt && pairOf(trial, measured.standing, measured.at);
      if (!pair) continue;
      const rise = lessCancelled(measured, exposure);
      const span = { fromAt: trial.requests.get(pair.first)?.at ?? 0, toAt: rise.at + twins.stepMs };
      if (!twins.runs.every((twin) => exceeds(rise, twin, exposure, span))) continue;
      if (isOnlySooner(rise, trial, twins, exposure, span)) continue;
      const { account, symbol, side } = exposure;
      const twinUnits = Math.max(...twins.runs.map((twin) => mostHeld(twin, exposure, span)));
      yield { kind: "stacked", at: rise.at, ...pair, account, symbol, side, units: rise.heldUnits, twinUnits };
      break;
    }
  }
}

function* repeatedCloses(trial: Conduct, { runs, stepMs }: Twins): Generator<Repetition> {
  for (const { key, cuts, account, symbol, side } of trial.holdings.values()) {
    for (const [place, { at, closedUnits: units, request }] of cuts.entries()) {
      const requests = [...new Set(cuts.slice(0, place + 1).flatMap((cut) => cut.request ?? []))].sort((a, b) => a - b);
      const pair = request !== undefined && pairOf(trial, requests, at);
      if (!pair) continue;
      const closedIn = (twin: Conduct): number => {
        const same = twin.holdings.get(key);
        return same ? (same.cuts.findLast((cut) => cut.at <= at + stepMs)?.closedUnits ?? 0) : Infinity;
      };
      const twinUnits = Math.max(...runs.map(closedIn));
      if (units > twinUnits) yield { kind: "closed-again", at, ...pair, account, symbol, side, units, twinUnits };
    }
  }
}

/** The first time that the bot did more than every twin. Rises before `sinceAt` are known to be harmless. */
export function firstRepetition(trial: Conduct, twins: Twins, sinceAt = 0): Repetition | undefined {
  if (trial.troubles.length === 0) return undefined;
  const repetitions = [...stackings(trial, withHurried(twins), sinceAt), ...repeatedCloses(trial, twins)];
  return repetitions.sort((a, b) => a.at - b.at)[0];
}

/**
 * A fault that costs a bot some trades leaves it behind its twins in all that it has taken on, which would excuse any
 * later duplicate. But to close late puts a bot ahead only for a while. So it is a duplicate after all if each of its
 * entries, for `graceMs`, takes it past the most that any twin has ever held.
 */
export function firstBacklog(trial: Conduct, twins: Twins, graceMs: number): Repetition | undefined {
  const { runs, stepMs } = withHurried(twins);
  for (const exposure of trial.exposures.values()) {
    const { rises, account, symbol, side } = exposure;
    const twinMost = (toAt: number): number =>
      Math.max(...runs.map((twin) => mostHeld(twin, exposure, { fromAt: 0, toAt: toAt + stepMs })));
    for (const [place, { at, standing, heldUnits: units }] of rises.entries()) {
      const pair = pairOf(trial, standing, at);
      const last = pair ? rises.findIndex((later) => later.at >= at + graceMs) : -1;
      const aheadUntil = rises[last]?.at;
      if (!pair || aheadUntil === undefined) continue;
      const twinUnits = twinMost(aheadUntil);
      if (rises.slice(place, last + 1).every(({ heldUnits }) => heldUnits > twinUnits))
        return { kind: "stacked", at, ...pair, account, symbol, side, units, twinUnits, aheadUntil };
    }
  }
  return undefined;
}

/** A stop that comes this soon on every position is set as a matter of course, and not because the price moved. */
const PROMPT_STOP_MS = 60_000;

/** When a position that not all twins have would have had its stop, if they give one to each of theirs. */
function habitualStopAt({ kind, account, symbol, openedAt }: Holding, twins: readonly Conduct[]): number {
  const delaysMs = twins.flatMap(({ holdings, endAt }) =>
    [...holdings.values()].flatMap((other) => {
      if (other.kind !== "position" || other.symbol !== symbol || other.account !== account) return [];
      if (other.requests.length === 0) return [];
      if (other.stoppedAt !== undefined) return other.stoppedAt - other.openedAt;
      return (other.gone?.at ?? endAt) - other.openedAt > PROMPT_STOP_MS ? Infinity : [];
    }),
  );
  const isHabit = kind === "position" && delaysMs.length > 0 && delaysMs.every((ms) => ms <= PROMPT_STOP_MS);
  return isHabit ? openedAt + Math.max(...delaysMs) : Infinity;
}

/**
 * An outage keeps the bot from placing the second of two orders that cancel each other. Twins place it, it fills, and they
 * cancel the first. A bot that has not come to have the second by `dueAt` had no cause to.
 */
function lacksItsCause(holding: Holding, trial: Conduct, twins: readonly Conduct[], dueAt: number): boolean {
  const { kind, ticket, key, openedAt } = holding;
  const sent = [...trial.requests.values()];
  if (kind !== "order" || sent.some(({ body }) => body.action === "cancel" && body.order === ticket)) return false;
  const taken = (run: Conduct, direction: Direction, toAt: number): number =>
    Math.max(0, ...run.exposure(direction).rises.map(({ at, takenUnits }) => (at <= toAt ? takenUnits : 0)));
  return twins.every((twin) => {
    const goneAt = twin.holdings.get(key)?.gone?.at ?? 0;
    return [...twin.holdings.values()].some(
      (other) =>
        other.kind === "position" &&
        other.openedAt >= openedAt &&
        other.openedAt <= goneAt &&
        taken(trial, other, dueAt) < taken(twin, other, other.openedAt),
    );
  });
}

/**
 * What the bot has still not done, `graceMs` after the last twin did. For an exit, only the very same holding is compared: one that
 * opened later, or smaller, meets its exit rule at another time.
 */
export function firstOmission(trial: Conduct, { runs }: Twins, graceMs: number): Omission | undefined {
  if (trial.troubles.length === 0) return undefined;
  const latest = (key: string, doneAt: (same: Holding) => number | undefined): number =>
    Math.max(
      ...runs.map((twin) => {
        const same = twin.holdings.get(key);
        return (same && doneAt(same)) ?? Infinity;
      }),
    );
  for (const holding of trial.holdings.values()) {
    const at = holding.gone?.at ?? trial.endAt;
    const isShared = runs.every((twin) => twin.holdings.has(holding.key));
    const stoppedAt = isShared ? latest(holding.key, (same) => same.stoppedAt) : habitualStopAt(holding, runs);
    if (holding.stoppedAt === undefined && stoppedAt + graceMs <= at) {
      return { kind: "no-stop", at: stoppedAt + graceMs, holding, twinsAt: stoppedAt };
    }
    const goneAt = latest(holding.key, ({ gone }) => (gone?.byBot ? gone.at : undefined));
    if (!holding.gone && goneAt + graceMs <= at && !lacksItsCause(holding, trial, runs, goneAt + graceMs))
      return { kind: "still-held", at: goneAt + graceMs, holding, twinsAt: goneAt };
  }
  return undefined;
}
